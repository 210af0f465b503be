import type { Point, Steering } from '@mobwise/world-core';
import type { Bot } from 'mineflayer';
import { isInWater } from './afloat';

/** A key gives a full push or none, so a push is rounded to the nearer. */
const LEAST_PUSH = 0.5;
/** Nearer than this to the place ahead, in blocks, its bearing swings about too much to look along. */
const LEAST_LOOK = 0.5;
const EIGHTH_TURN = Math.PI / 4;

/** In mineflayer's terms: 0 is north, and it grows anticlockwise. */
function yawOf(x: number, z: number): number {
  return Math.atan2(-x, -z);
}

/** The shorter way round, from -π to π. */
function turnBetween(from: number, to: number): number {
  return Math.atan2(Math.sin(to - from), Math.cos(to - from));
}

/**
 * Turns a push into keys and a gaze. The keys push in eight directions, so the bot holds those that let it look most
 * nearly where it is going, and turns by the little that is left. It brakes with `back`, and does not spin round.
 */
export class Keys {
  private isHolding = false;

  constructor(private readonly bot: Bot) {}

  press(steering: Steering, ahead: Point | undefined): void {
    const { bot } = this;
    if (Math.hypot(steering.x, steering.z) < LEAST_PUSH) {
      this.hold(steering, undefined);
      return;
    }
    const push = yawOf(steering.x, steering.z);
    // A sprinting jump lunges along the gaze, whichever keys are down.
    const lunges = steering.sprint && steering.jump;
    const eighths = lunges ? 0 : Math.round(turnBetween(this.bearingOf(ahead), push) / EIGHTH_TURN);
    void bot.look(bot.entity.yaw + turnBetween(bot.entity.yaw, push - eighths * EIGHTH_TURN), 0, true);
    this.hold(steering, eighths);
  }

  /** For a tick on which the gaze is needed elsewhere. The push is up to a sixteenth of a turn off. */
  pressWithoutTurning(steering: Steering): void {
    const eighths = Math.round(turnBetween(this.bot.entity.yaw, yawOf(steering.x, steering.z)) / EIGHTH_TURN);
    this.hold(steering, Math.hypot(steering.x, steering.z) < LEAST_PUSH ? undefined : eighths);
  }

  /** Releases every key, unless they have been released already and may be the user's. */
  release(): void {
    if (!this.isHolding) return;
    this.setSneak(false);
    this.bot.clearControlStates();
    this.isHolding = false;
  }

  private bearingOf(ahead: Point | undefined): number {
    const { position, yaw } = this.bot.entity;
    if (ahead === undefined) return yaw;
    const [dx, dz] = [ahead.x - position.x, ahead.z - position.z];
    return Math.hypot(dx, dz) < LEAST_LOOK ? yaw : yawOf(dx, dz);
  }

  /** `eighths` is the push's direction in eighths of a turn left of the gaze, from -4 to 4; undefined for no push. */
  private hold({ jump, sprint, sneak }: Steering, eighths: number | undefined): void {
    const { bot } = this;
    this.isHolding = true;
    const forward = eighths !== undefined && Math.abs(eighths) <= 1;
    const sideways = eighths === undefined ? 0 : eighths % 4;
    bot.setControlState('forward', forward);
    bot.setControlState('back', eighths !== undefined && Math.abs(eighths) >= 3);
    bot.setControlState('left', sideways > 0);
    bot.setControlState('right', sideways < 0);
    bot.setControlState('jump', jump);
    // A server takes a sprint in water for a dive, which mineflayer's physics knows nothing of.
    bot.setControlState('sprint', sprint && forward && !isInWater(bot));
    this.setSneak(sneak);
  }

  /** From 1.21.3 to 1.21.5 the server learns of a sneak from a packet that mineflayer has already stopped sending. */
  private setSneak(sneak: boolean): void {
    const { bot } = this;
    const isUntold = bot.registry.isNewerOrEqualTo('1.21.3') && bot.registry.isOlderThan('1.21.6');
    if (isUntold && bot.getControlState('sneak') !== sneak) {
      const actionId = sneak ? 'start_sneaking' : 'stop_sneaking';
      bot._client.write('entity_action', { entityId: bot.entity.id, actionId, jumpBoost: 0 });
    }
    bot.setControlState('sneak', sneak);
  }
}

import type { CortexRuntime } from '@mobwise/cortex-runtime';
import type { Brain } from '@mobwise/mobs';
import type { Activity, Inspection } from '@mobwise/protocol';
import type { Entity, Point } from '@mobwise/world-core';
import type { Instance } from '../core/instance';
import { Mob, type MobOptions } from '../core/mob';
import type { MobType } from '../core/mob-type';
import { TICKS_PER_SECOND } from '../core/tick-loop';
import { activityOf, type GuardActivity, type Guard as GuardAgent, guardBrain } from './guard-brain';
import { inspectGuard } from './inspect-guard';
import { Intruder } from './intruder';
import type { Leg, PatrolRoutes } from './patrol-routes';

/** A round of posts. Leg `i` leads from post `i` to the next, and the last leads back to the first. */
export interface Patrol {
  readonly posts: readonly Point[];
  readonly legs: readonly Leg[];
}

export interface GuardOptions extends MobOptions {
  readonly kind: MobType;
  readonly patrol: Patrol;
  readonly firstPost: number;
  readonly routes: PatrolRoutes;
}

const SHOWN_AS: Readonly<Record<GuardActivity, Activity>> = {
  patrol: 'patrol',
  chase: 'chase',
  attack: 'chase',
  investigate: 'search',
  return: 'return',
  idle: 'idle',
};
/** A guard thinks on every other tick, as the game's mobs and the ready brains do. */
const THINK_TICKS = 2;
const ROLL_CALL_TICKS = 5 * TICKS_PER_SECOND;
const MAX_MISSED_ROLL_CALLS = 12;

const brains = new Map<number, Brain>();

function brainFor(sight: number): Brain {
  // Its actions need the members that a `Guard` adds to a mob, and only guards are given it.
  if (!brains.has(sight))
    brains.set(sight, { name: 'guard', intervalTicks: THINK_TICKS, ...guardBrain(sight) } as unknown as Brain);
  return brains.get(sight)!;
}

/** Joins the brain in `guard-brain.ts`, which knows nothing of this server, to a body and to the plan cache. */
export class Guard extends Mob implements GuardAgent {
  declare readonly mind: Mob['mind'] & CortexRuntime<GuardAgent>;
  readonly posts: readonly Point[];
  readonly firstPost: number;

  private readonly legs: readonly Leg[];
  private readonly routes: PatrolRoutes;
  private missedRollCalls = 0;

  constructor(instance: Instance, { patrol, firstPost, routes, ...options }: GuardOptions) {
    super(instance, { ...options, type: 'guard', brain: brainFor(options.kind.sight) });
    this.posts = patrol.posts;
    this.legs = patrol.legs;
    this.firstPost = firstPost;
    this.routes = routes;
  }

  get activity(): Activity {
    // Every frame reads this of every guard, and `active` is far cheaper than `state`.
    const { controller } = this;
    return !controller.active && controller.state === 'STUCK' ? 'stuck' : SHOWN_AS[activityOf(this.mind)];
  }

  replayLeg(from: number, to: number): boolean {
    return to === (from + 1) % this.posts.length && this.routes.replay(this, this.legs[from]!);
  }

  override strike(target: Entity): void {
    if (target instanceof Intruder) target.arrest();
  }

  inspect(): Inspection {
    return { name: this.name, navigation: this.controller.state, ...inspectGuard(this, this.mind, this.followRange) };
  }

  override think(ticks: number): void {
    super.think(ticks);
    if ((this.level.tick + this.id) % ROLL_CALL_TICKS < ticks) this.answerRollCall();
  }

  /** A chase can end at the foot of a cliff. A guard who has long had no way back is put where it started. */
  private answerRollCall(): void {
    const activity = activityOf(this.mind);
    if (activity === 'patrol') this.missedRollCalls = 0;
    else if (activity === 'idle' || (activity === 'return' && this.controller.state !== 'FOLLOWING')) {
      this.missedRollCalls++;
    }
    if (this.missedRollCalls < MAX_MISSED_ROLL_CALLS) return;
    this.missedRollCalls = 0;
    this.respawn();
    this.mind.interrupt();
  }
}

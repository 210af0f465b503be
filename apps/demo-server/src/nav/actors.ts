import { Goals } from '@mobwise/nav-core';
import type { Activity, Inspection } from '@mobwise/protocol';
import type { Point } from '@mobwise/world-core';
import type { Reply } from '../core/commands';
import { explainStop } from '../core/explain-stop';
import type { Instance } from '../core/instance';
import { Mob, type MobOptions } from '../core/mob';
import { TICKS_PER_SECOND } from '../core/tick-loop';
import { distance } from '../world/ground';

/** Goes round a list of places for ever, and says how its first trip ended. */
export class Walker extends Mob {
  private next = 0;
  private setOffAt: number | undefined;
  private restsUntil = 0;

  constructor(
    instance: Instance,
    options: MobOptions,
    private readonly places: readonly Point[],
    private readonly restTicks: number,
    private report?: Reply,
  ) {
    super(instance, options);
  }

  get activity(): Activity {
    if (this.controller.active) return 'travel';
    return this.isThwarted ? 'stuck' : 'idle';
  }

  inspect(): Inspection {
    const { name, controller } = this;
    const reason = this.isThwarted ? explainStop(controller.routeStop) : 'Going from one marker to the next.';
    return { name, reason, branch: ['travel'], navigation: controller.state, blackboard: [] };
  }

  override think(): void {
    const { controller, level } = this;
    if (controller.active || level.tick < this.restsUntil) return;
    if (this.setOffAt === undefined) {
      this.setOff(this.places[this.next]!);
      this.setOffAt = level.tick;
      return;
    }
    this.report?.(`${this.name}: ${this.outcome(level.tick - this.setOffAt)}`);
    this.report = undefined;
    if (!this.isThwarted) this.next = (this.next + 1) % this.places.length;
    this.restsUntil = level.tick + (this.isThwarted ? TICKS_PER_SECOND : this.restTicks);
    this.setOffAt = undefined;
  }

  protected setOff(place: Point): void {
    this.controller.moveTo(place);
  }

  private get isThwarted(): boolean {
    const { active, state } = this.controller;
    return !active && state !== 'COMPLETED' && state !== 'IDLE';
  }

  private outcome(ticks: number): string {
    const { state, routeStop } = this.controller;
    if (state === 'COMPLETED') return `arrived in ${(ticks / TICKS_PER_SECOND).toFixed(1)} s.`;
    return `did not arrive (${state}, ${routeStop}). ${explainStop(routeStop)}`;
  }
}

/** Near enough to its target, in blocks. */
const REACH = 1.5;

/** Runs after an entity. A crowd of these needs no code of its own: routes to one place share a field by themselves. */
export class Pursuer extends Mob {
  private aimedAt: Point | undefined;

  /** It looks at its target every `interval` ticks. The id staggers that, so that a crowd does not all look at once. */
  constructor(
    instance: Instance,
    options: MobOptions,
    private readonly quarry: Mob,
    private readonly interval: number,
  ) {
    super(instance, options);
  }

  get activity(): Activity {
    return 'chase';
  }

  inspect(): Inspection {
    const { name, quarry, controller, aimedAt } = this;
    const reason = 'It asks for a new route whenever its target has moved a block.';
    const blackboard = [{ key: 'target', value: quarry.name }];
    return { name, reason, branch: ['pursue'], navigation: controller.state, blackboard, lastSeen: aimedAt };
  }

  override think(ticks: number): void {
    if ((this.level.tick + this.id) % this.interval >= ticks) return;
    const { position } = this.quarry;
    if (this.aimedAt !== undefined && distance(this.aimedAt, position) < 1) return;
    this.aimedAt = { x: position.x, y: position.y, z: position.z };
    this.controller.moveTo(Goals.near(position, REACH));
  }
}

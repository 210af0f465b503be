import { Goals } from '@mobwise/nav-core';
import type { Activity, Inspection } from '@mobwise/protocol';
import type { Point } from '@mobwise/world-core';
import { INTRUDER } from '../config/mob-types';
import { explainStop } from '../core/explain-stop';
import type { Instance } from '../core/instance';
import { Mob } from '../core/mob';
import { TICKS_PER_SECOND } from '../core/tick-loop';
import type { Random } from '../random';
import { distance } from '../world/ground';

/** What it may be up to, why, and for how many seconds at most. */
const MOODS = {
  hiding: { seconds: 4, reason: 'Catching its breath before it tries again.' },
  prowling: { seconds: 20, reason: 'Walking up to a guard, to be noticed.' },
  fleeing: { seconds: 15, reason: 'A guard is after it, so it is running for a far post.' },
  released: { seconds: 10, reason: 'It was caught and sent away. Guards ignore it for a few seconds.' },
  lost: { seconds: 20, reason: 'It cannot reach the guard, so it is going back to where it started.' },
  led: { seconds: 60, reason: 'Walking to where you sent it.' },
  barred: { seconds: 20, reason: 'It has no way to where you sent it, so it is going as near as it can.' },
  steered: { seconds: 1, reason: 'You are steering it.' },
  waiting: { seconds: 10, reason: 'Waiting for you. Left alone, it will roam again.' },
} as const;
type Mood = keyof typeof MOODS;

const GUARDS = ['guard'];
/** In blocks. */
const RANGE = { panic: 7, prowl: 40, escape: 36 };
const SPRINT = 1.3;
/** Ticks between its decisions. */
const REFLEX = 5;

const isChasing = (guard: Mob): boolean => guard.activity === 'chase';

/** Gives the guards someone to chase: it walks up to one, runs, rests and tries another, unless a user takes over. */
export class Intruder extends Mob {
  private mood: Mood = 'hiding';
  private moodEnds = MOODS.hiding.seconds * TICKS_PER_SECOND;
  private quarry: Mob | undefined;
  private push = { x: 0, z: 0, jump: false };

  /** `haunts` are places that it can run to. */
  constructor(
    private readonly instance: Instance,
    position: Point,
    private readonly haunts: readonly Point[],
    private readonly random: Random,
  ) {
    super(instance, { name: 'Intruder', kind: INTRUDER, position });
    // Unnoticed at first, so that even in the smallest world the show opens with a patrol.
    this.alive = false;
    // It and the guards around it think on every tick, whether or not a page is watching.
    instance.level.viewers.add(this.position);
  }

  get activity(): Activity {
    return this.mood === 'steered' || this.controller.active ? 'travel' : 'idle';
  }

  inspect(): Inspection {
    const { name, mood, controller } = this;
    return { name, reason: MOODS[mood].reason, branch: [mood], navigation: controller.state, blackboard: [] };
  }

  lead(to: Point): void {
    this.enter('led');
    this.controller.moveTo(to);
  }

  /** Pushes it by hand, for a second at most. */
  shove(x: number, z: number, jump: boolean): void {
    const length = Math.max(1, Math.hypot(x, z));
    this.push = { x: x / length, z: z / length, jump };
    this.controller.cancel();
    this.enter('steered');
  }

  /** A guard has reached it. That ends the chase, unless a user is in charge. */
  arrest(): void {
    if (this.isUnderOrders || this.mood === 'waiting') return;
    this.enter('released');
    this.runAway();
  }

  override think(): void {
    if (this.level.tick >= this.moodEnds) this.moveOn();
    else if (this.level.tick % REFLEX === 0) this.react();
  }

  override steer(): void {
    if (this.mood === 'steered') Object.assign(this.body.steering, this.push, { sprint: true });
    else super.steer();
  }

  private get isUnderOrders(): boolean {
    return this.mood === 'led' || this.mood === 'barred' || this.mood === 'steered';
  }

  private react(): void {
    const { mood, controller, quarry } = this;
    if ((mood === 'prowling' || mood === 'hiding') && this.guardsWithin(RANGE.panic).some(isChasing)) {
      this.enter('fleeing');
      this.runAway();
    } else if (mood === 'prowling' && this.level.tick % TICKS_PER_SECOND === 0) {
      if (controller.targetUnreachable || controller.state === 'STUCK') this.goBack();
      else if (quarry === undefined && !controller.active) this.prowl();
      else if (quarry !== undefined) controller.moveTo(Goals.near(quarry.position, 2));
    } else if (mood === 'led' && this.isThwarted) this.reportBarred();
    else if ((mood === 'fleeing' || mood === 'led' || mood === 'barred') && !controller.active) this.moveOn();
    else if (mood === 'lost' && controller.state === 'COMPLETED') this.prowl();
  }

  private get isThwarted(): boolean {
    const { targetUnreachable, active, state } = this.controller;
    return targetUnreachable || (!active && state !== 'COMPLETED');
  }

  private reportBarred(): void {
    const { state, routeStop } = this.controller;
    const cause = state === 'STUCK' ? 'It got stuck on the way.' : explainStop(routeStop);
    this.instance.events.emit('notice', { text: `The intruder cannot get there. ${cause}` });
    this.enter('barred');
  }

  private moveOn(): void {
    // A pit or a cliff must not end the show for good.
    if (this.mood === 'lost' && !this.controller.active) this.respawn();
    if (this.isUnderOrders) this.enter('waiting');
    else if (this.mood === 'fleeing') this.enter('hiding');
    else this.prowl();
  }

  private enter(mood: Mood): void {
    if (this.mood === 'steered') Object.assign(this.body.steering, { x: 0, z: 0, jump: false, sprint: false });
    this.mood = mood;
    this.moodEnds = this.level.tick + MOODS[mood].seconds * TICKS_PER_SECOND;
    this.alive = mood !== 'released';
    this.controller.pace = mood === 'prowling' ? 1 : SPRINT;
  }

  private prowl(): void {
    this.enter('prowling');
    const near = this.guardsWithin(RANGE.prowl);
    this.quarry = this.random.pick(near.length > 0 ? near : this.guardsWithin(Number.POSITIVE_INFINITY));
    this.controller.moveTo(this.quarry ? Goals.near(this.quarry.position, 2) : this.random.pick(this.haunts));
  }

  private goBack(): void {
    this.enter('lost');
    this.controller.moveTo(this.spawnPoint);
  }

  /** Makes for a post that is a good run away, and on the far side from the guard. */
  private runAway(): void {
    const threat = this.guardsWithin(RANGE.panic)[0]?.position ?? this.position;
    const merit = (post: Point): number =>
      4 * (distance(post, threat) - distance(post, this.position)) -
      Math.abs(distance(post, this.position) - RANGE.escape);
    const choices = this.haunts.filter(() => this.random.chance(0.5));
    this.controller.moveTo(choices.reduce((a, b) => (merit(b) > merit(a) ? b : a), this.random.pick(this.haunts)));
  }

  private guardsWithin(range: number): Mob[] {
    return this.instance.mobsWithin(this.position, range, GUARDS);
  }
}

import type { CortexRuntime } from '@mobwise/cortex-runtime';
import type { Activity, Inspection } from '@mobwise/protocol';
import type { Entity, Point } from '@mobwise/world-core';
import type { Instance } from '../core/instance';
import { Mob, type MobOptions } from '../core/mob';
import { TICKS_PER_SECOND } from '../core/tick-loop';
import { activityOf, createGuardBrain, type GuardActivity, type Guard as GuardAgent } from './guard-brain';
import { inspectGuard } from './inspect-guard';
import { Intruder } from './intruder';
import type { Leg, PatrolRoutes } from './patrol-routes';

/** A round of posts. Leg `i` leads from post `i` to the next, and the last leads back to the first. */
export interface Patrol {
  readonly posts: readonly Point[];
  readonly legs: readonly Leg[];
}

export interface GuardOptions extends MobOptions {
  readonly patrol: Patrol;
  readonly firstPost: number;
  readonly routes: PatrolRoutes;
  readonly seed: number;
}

const SHOWN_AS: Readonly<Record<GuardActivity, Activity>> = {
  patrol: 'patrol',
  chase: 'chase',
  attack: 'chase',
  investigate: 'search',
  return: 'return',
  idle: 'idle',
};
const ROLL_CALL_TICKS = 5 * TICKS_PER_SECOND;
const MAX_MISSED_ROLL_CALLS = 12;

/** Joins the brain in `guard-brain.ts`, which knows nothing of this server, to a body and to the plan cache. */
export class Guard extends Mob implements GuardAgent {
  readonly posts: readonly Point[];
  readonly firstPost: number;

  private readonly legs: readonly Leg[];
  private readonly routes: PatrolRoutes;
  private readonly sight: number;
  private readonly brain: CortexRuntime<GuardAgent>;
  private missedRollCalls = 0;

  constructor(level: Instance, options: GuardOptions) {
    super(level, { ...options, type: 'guard' });
    this.posts = options.patrol.posts;
    this.legs = options.patrol.legs;
    this.firstPost = options.firstPost;
    this.routes = options.routes;
    this.sight = options.kind.sight;
    this.brain = createGuardBrain(this, {
      mover: this.controller,
      sight: this.sight,
      seed: options.seed,
      onError: (error) => console.error(`${this.name} has stopped thinking:`, error),
    });
  }

  get activity(): Activity {
    // Every frame reads this of every guard, and `active` is far cheaper than `state`.
    const { controller } = this;
    return !controller.active && controller.state === 'STUCK' ? 'stuck' : SHOWN_AS[activityOf(this.brain)];
  }

  replayLeg(from: number, to: number): boolean {
    return to === (from + 1) % this.posts.length && this.routes.replay(this, this.legs[from]!);
  }

  strike(target: Entity): void {
    if (target instanceof Intruder) target.arrest();
  }

  inspect(): Inspection {
    return { name: this.name, navigation: this.controller.state, ...inspectGuard(this, this.brain, this.sight) };
  }

  protected think(): void {
    this.brain.tick();
    if ((this.level.tick + this.id) % ROLL_CALL_TICKS === 0) this.answerRollCall();
  }

  /** A chase can end at the foot of a cliff. A guard who has long had no way back is put where it started. */
  private answerRollCall(): void {
    const activity = activityOf(this.brain);
    if (activity === 'patrol') this.missedRollCalls = 0;
    else if (activity === 'idle' || (activity === 'return' && this.controller.state !== 'FOLLOWING')) {
      this.missedRollCalls++;
    }
    if (this.missedRollCalls < MAX_MISSED_ROLL_CALLS) return;
    this.missedRollCalls = 0;
    this.respawn();
    this.brain.interrupt();
  }
}

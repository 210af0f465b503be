import { inspect } from 'node:util';
import type { CortexRuntime } from '@mobwise/cortex-runtime';
import { CommonBlackboardKeys } from '@mobwise/cortex-sensing';
import type { Activity, Inspection } from '@mobwise/protocol';
import { type Entity, type Point, raycast } from '@mobwise/world-core';
import type { Instance } from '../core/instance';
import { Mob, type MobOptions } from '../core/mob';
import { TICKS_PER_SECOND } from '../core/tick-loop';
import { activityOf, createGuardBrain, type GuardActivity, type Guard as GuardAgent } from './guard-brain';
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
/** The share of its height at which an entity has its eyes. */
const EYE_LEVEL = 0.85;
const ROLL_CALL_TICKS = 5 * TICKS_PER_SECOND;
const MAX_MISSED_ROLL_CALLS = 12;

const eyesOf = ({ position: { x, y, z }, box }: Entity): Point => ({ x, y: y + box.height * EYE_LEVEL, z });

function describe(value: unknown): string {
  if (value instanceof Mob) return value.name;
  if (typeof value !== 'object' || value === null) return String(value);
  const { x, y, z } = value as Partial<Point>;
  return x === undefined ? inspect(value, { depth: 0 }) : [x, y, z].map((part) => part!.toFixed(2)).join(', ');
}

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
    const { brain } = this;
    const { blackboard } = brain;
    return {
      name: this.name,
      reason: brain.explain(),
      branch: brain.branch,
      navigation: this.controller.state,
      blackboard: [...blackboard.entries()].map(([key, value]) => ({ key, value: describe(value) })),
      sight: this.sightLine(),
      senseRange: this.sight,
      lastSeen: blackboard.get(CommonBlackboardKeys.LAST_SEEN_POS),
      predicted: blackboard.get(CommonBlackboardKeys.PREDICTED_POS),
    };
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

  /** To its target, or else to an intruder who is near enough to be seen but for what is in the way. */
  private sightLine(): Inspection['sight'] {
    const target =
      this.brain.blackboard.get(CommonBlackboardKeys.TARGET) ??
      this.level.entities.within(this.position, this.sight, [], ['intruder'])[0];
    if (target === undefined) return undefined;
    const [from, to] = [eyesOf(this), eyesOf(target)];
    const hit = raycast(this.level.world, from, to);
    return { from, to: hit?.point ?? to, clear: hit === undefined };
  }
}

import type { Agent } from '@mobwise/cortex-sensing';
import type { Point } from '@mobwise/world-core';
import { distanceSquared, requireFunction, requirePoint, requireTicks } from '@mobwise/world-core/internal';
import { ActionOutcome, type FailureReason } from '../core/action';
import { BehaviourKeys } from '../core/behaviour-keys';
import type { Mind } from '../core/mind';
import { nameOfCell } from '../core/words';
import { isUnderWay, Trip } from './trip';
import { WalkingAction, type WalkingOptions } from './walking-action';

export interface PatrolOptions<A extends Agent = Agent> extends WalkingOptions {
  /** Visited in order, round and round. A function gives each agent its own, and is asked before every leg. */
  readonly posts: readonly Point[] | ((agent: A) => readonly Point[]);
  /** The index of the post that an agent makes for first. Default: the nearest. */
  readonly firstPost?: (agent: A) => number | undefined;
  /** How long it waits at each post. Default 0. */
  readonly pauseTicks?: number;
  /**
   * Asked before each leg that begins at a post, with the indices of its two ends. Return true if you have put the
   * mover on a stored plan for it. Otherwise the patrol has the mover find a way.
   */
  readonly replayLeg?: (agent: A, from: number, to: number) => boolean;
}

interface Patrolling {
  post: number;
  /** Undefined while it waits at the post. */
  trip: Trip | undefined;
  leavesAt: number;
  isReturning: boolean;
  /** Posts in a row that it could not reach. */
  misses: number;
}

/** A patrol that can reach only one post waits there this long before it tries the others again. */
const CUT_OFF_REST_TICKS = 100;

function indexOfNearest(posts: readonly Point[], position: Point): number {
  const distances = posts.map((post) => distanceSquared(post, position));
  return Math.max(distances.indexOf(Math.min(...distances)), 0);
}

/**
 * Walks a round of posts. After an interruption it returns to the post that it was making for. It
 * skips a post that it cannot reach, and fails only when it can reach none. Priority 6.
 */
export class PatrolAction<A extends Agent = Agent> extends WalkingAction<A, Patrolling> {
  private readonly postsOf: (agent: A) => readonly Point[];
  private readonly firstPost: PatrolOptions<A>['firstPost'];
  private readonly pauseTicks: number;
  private readonly replayLeg: PatrolOptions<A>['replayLeg'];

  constructor(options: PatrolOptions<A>) {
    super(options, 'patrol', 6);
    const { posts, firstPost, replayLeg } = options;
    if (typeof posts !== 'function') {
      if (!Array.isArray(posts) || posts.length === 0)
        throw new TypeError('posts must be a function, or at least one point');
      for (const [index, post] of posts.entries()) requirePoint(post, `posts[${index}]`);
    }
    this.postsOf = typeof posts === 'function' ? posts : () => posts;
    this.firstPost = firstPost && requireFunction('firstPost', firstPost);
    this.pauseTicks = requireTicks('pauseTicks', options.pauseTicks ?? 0, 0);
    this.replayLeg = replayLeg && requireFunction('replayLeg', replayLeg);
  }

  protected applies({ agent }: Mind<A>): boolean {
    return this.postsOf(agent).length > 0;
  }

  protected begin(mind: Mind<A>): Patrolling {
    const posts = this.postsOf(mind.agent);
    const interruptedPost = mind.blackboard.get(BehaviourKeys.PATROL_POST);
    const wanted = interruptedPost ?? this.firstPost?.(mind.agent) ?? indexOfNearest(posts, mind.agent.position);
    const post = wanted % posts.length;
    const isReturning = interruptedPost !== undefined;
    mind.blackboard.set(BehaviourKeys.PATROL_POST, post);
    mind.blackboard.set(BehaviourKeys.RETURNING, isReturning || undefined);
    return { post, trip: Trip.begin(mind, posts[post]!), leavesAt: 0, isReturning, misses: 0 };
  }

  tick(mind: Mind<A>, patrolling: Patrolling): ActionOutcome {
    if (isUnderWay(mind)) return ActionOutcome.RUNNING;
    if (patrolling.trip !== undefined) {
      const outcome = patrolling.trip.check(mind);
      if (outcome.status === 'RUNNING') return outcome;
      if (outcome.reason !== undefined) return this.skipPost(mind, patrolling, outcome.reason);
      this.arrive(mind, patrolling);
    }
    if (mind.age < patrolling.leavesAt) return ActionOutcome.RUNNING;
    const posts = this.postsOf(mind.agent);
    if (posts.length === 0) return ActionOutcome.failed('PRECONDITION');
    if (posts.length > 1) this.beginLeg(mind, patrolling, posts);
    return ActionOutcome.RUNNING;
  }

  protected override finish({ blackboard }: Mind<A>): void {
    blackboard.remove(BehaviourKeys.RETURNING);
  }

  protected inWords({ post, trip, isReturning }: Patrolling): string {
    if (trip === undefined) return `standing watch at post ${post + 1}`;
    return `${isReturning ? 'returning' : 'patrolling'} to post ${post + 1} at ${nameOfCell(trip.goal)}`;
  }

  private arrive(mind: Mind<A>, patrolling: Patrolling): void {
    patrolling.trip = undefined;
    const isCutOff = patrolling.misses > 0 && patrolling.misses === this.postsOf(mind.agent).length - 1;
    patrolling.leavesAt = mind.age + this.pauseTicks + (isCutOff ? CUT_OFF_REST_TICKS : 0);
    patrolling.isReturning = false;
    patrolling.misses = 0;
    mind.blackboard.remove(BehaviourKeys.RETURNING);
  }

  private skipPost(mind: Mind<A>, patrolling: Patrolling, reason: FailureReason): ActionOutcome {
    const posts = this.postsOf(mind.agent);
    if (++patrolling.misses >= posts.length) return ActionOutcome.failed(reason);
    this.beginLeg(mind, patrolling, posts);
    return ActionOutcome.blocked(reason);
  }

  private beginLeg(mind: Mind<A>, patrolling: Patrolling, posts: readonly Point[]): void {
    const from = patrolling.post;
    const to = (from + 1) % posts.length;
    const isAtPost = patrolling.misses === 0 && from < posts.length;
    const isReplayed = isAtPost && this.replayLeg?.(mind.agent, from, to);
    patrolling.post = to;
    patrolling.trip = isReplayed ? new Trip(posts[to]!) : Trip.begin(mind, posts[to]!);
    mind.blackboard.set(BehaviourKeys.PATROL_POST, to);
  }
}

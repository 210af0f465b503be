import type { Agent } from '@mobwise/cortex-sensing';
import type { Entity, Point } from '@mobwise/world-core';
import { requireFunction, requirePoint, requirePositive } from '@mobwise/world-core/internal';
import { ActionOutcome } from '../core/action';
import type { Mind } from '../core/mind';
import { isWithin } from '../core/whereabouts';
import { nameOfEntity } from '../core/words';
import { type PlaceFinder, placeFinder, type StandableOption } from './places';
import { Pursuit } from './pursuit';
import { WalkingAction, type WalkingOptions } from './walking-action';

export interface FollowOptions<A extends Agent = Agent> extends WalkingOptions, StandableOption<A> {
  /** Whom to follow, if anyone. */
  readonly leader: (mind: Mind<A>) => Entity | undefined;
  /**
   * Its place, in blocks from the leader: x to the leader's left, y up and z ahead. A function gives each agent its
   * own. The leader faces its `facing`, or else the way it last moved, or else +z. Default: 2 behind.
   */
  readonly offset?: Point | ((agent: A) => Point);
  /** It stands still once it is this near to its place, in blocks, and sets off when it is twice as far. Default 1. */
  readonly radius?: number;
}

interface Following {
  leader: Entity;
  readonly pursuit: Pursuit;
  /** The way that the leader faces, as a unit vector. */
  readonly heading: { x: number; z: number };
  /** Where the leader was when `place` was worked out. */
  leaderWasAt: Point | undefined;
  place: Point;
  surveyAt: number;
}

const BEHIND: Point = { x: 0, y: 0, z: -2 };
const SURVEY_TICKS = 5;
/** A leader who has moved less than this between two surveys, in blocks, has not turned. */
const LEAST_STRIDE = 0.1;

/** Keeps to a place beside a leader, and succeeds when there is no leader. Priority 9. */
export class FollowAction<A extends Agent = Agent> extends WalkingAction<A, Following> {
  private readonly leaderOf: (mind: Mind<A>) => Entity | undefined;
  private readonly offsetOf: (agent: A) => Point;
  private readonly radius: number;
  private readonly findPlace: PlaceFinder<A>;

  constructor(options: FollowOptions<A>) {
    super(options, 'follow', 9);
    const { offset = BEHIND } = options;
    if (typeof offset !== 'function') requirePoint(offset, 'offset');
    this.leaderOf = requireFunction('leader', options.leader);
    this.offsetOf = typeof offset === 'function' ? offset : () => offset;
    this.radius = requirePositive('radius', options.radius ?? 1);
    this.findPlace = placeFinder(options);
  }

  protected applies(mind: Mind<A>): boolean {
    return this.leaderOf(mind)?.alive === true;
  }

  protected begin(mind: Mind<A>): Following {
    const leader = this.leaderOf(mind)!;
    const pursuit = new Pursuit(SURVEY_TICKS);
    return { leader, pursuit, heading: { x: 0, z: 1 }, leaderWasAt: undefined, place: leader.position, surveyAt: 0 };
  }

  tick(mind: Mind<A>, following: Following): ActionOutcome {
    const leader = this.leaderOf(mind);
    if (!leader?.alive) return ActionOutcome.SUCCESS;
    following.leader = leader;
    if (mind.age >= following.surveyAt) this.survey(mind, following);
    const { pursuit, place } = following;
    if (isWithin(mind.agent.position, place, pursuit.isMoving ? this.radius : 2 * this.radius)) pursuit.stop(mind);
    else if (pursuit.headFor(mind, place) === 'STUCK') return ActionOutcome.failed('STUCK');
    return ActionOutcome.RUNNING;
  }

  protected inWords({ leader, pursuit }: Following): string {
    return `${pursuit.isMoving ? 'following' : 'waiting beside'} ${nameOfEntity(leader)}`;
  }

  /** Works out the agent's place. If nothing can stand there, it makes for the leader instead. */
  private survey({ agent, age }: Mind<A>, following: Following): void {
    const { leader, heading, leaderWasAt = leader.position } = following;
    const { x, y, z } = leader.position;
    const way = (leader as Partial<Agent>).facing ?? { x: x - leaderWasAt.x, z: z - leaderWasAt.z };
    const length = Math.hypot(way.x, way.z);
    if (length >= LEAST_STRIDE) Object.assign(heading, { x: way.x / length, z: way.z / length });
    const offset = this.offsetOf(agent);
    const wanted = {
      x: x + offset.x * heading.z + offset.z * heading.x,
      y: y + offset.y,
      z: z - offset.x * heading.x + offset.z * heading.z,
    };
    following.leaderWasAt = { x, y, z };
    following.place = this.findPlace(agent, wanted) ?? following.leaderWasAt;
    following.surveyAt = age + SURVEY_TICKS;
  }
}

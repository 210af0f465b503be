import type { Goal, NavigationPlan, PathNode, PathStop } from '@mobwise/nav-core';
import { goalFault, isPointGoal } from '@mobwise/nav-core/internal';
import type { Steerable } from '@mobwise/world-core';
import { distance, Vector } from '@mobwise/world-core/internal';
import type { Routing } from '../routing/route-line';
import { CrowdMember } from '../traffic/crowd-member';
import type { Traffic } from '../traffic/traffic';
import {
  type ControllerEvents,
  type ControllerState,
  type EndReason,
  EventQueue,
  type NavigationOutcome,
  outcomeOf,
} from './events';
import { Journey } from './journey';
import { canTravel, requirePace, type Settings } from './options';
import { testOf } from './target';

/** A plan may start this far from the mob, in blocks, or the mob's width if that is more. */
const START_TOLERANCE = 1.5;
/** A mob this near to a point, or half its width if that is more, is there. */
const ARRIVAL_RANGE = 0.5;
/** A mob that is asked back to the goal it arrived at is still there, unless it has been moved this far. */
const STAY_RANGE = 0.75;

const EVENT_OF = {
  COMPLETED: 'completed',
  PARTIAL: 'partial',
  STUCK: 'stuck',
  FAILED: 'failed',
  CANCELLED: 'cancelled',
} as const;

/** Finds routes for one entity and steers it along them. Get one from `NavigationSystem.controller`. */
export class NavigationController {
  private readonly events = new EventQueue();
  private readonly journey: Journey;
  private readonly member: CrowdMember;
  /** How the last navigation ended; undefined before the first and during one. */
  private outcome: NavigationOutcome | undefined = undefined;
  private underway = false;
  private unreachable = false;
  /** Whether the navigation began out of range of its goal. */
  private travelled = false;
  private closed = false;
  /** Where the mob was when the last navigation ended. */
  private readonly endedAt = new Vector();
  /** The versions of the target that were last arrived at, and last reported as unreachable. */
  private arrivedVersion = -1;
  private reportedVersion = -1;
  private settle: ((outcome: NavigationOutcome) => void) | undefined = undefined;

  /** @internal */
  constructor(
    private readonly mob: Steerable,
    private readonly settings: Settings,
    private readonly routing: Routing,
    traffic: Traffic,
    private readonly onClose: () => void,
  ) {
    this.member = new CrowdMember(traffic.crowd, mob);
    this.journey = new Journey(mob, settings, routing.openLine(), this.member, traffic.edits, {
      events: this.events,
      judgedReachable: (reachable) => this.judge(reachable),
      ended: (reason, message) => this.end(reason, message),
    });
  }

  get state(): ControllerState {
    const { journey } = this;
    if (!this.underway) return this.outcome?.state ?? 'IDLE';
    if (journey.follower.hasRoute) return journey.partial ? 'PARTIAL' : 'FOLLOWING';
    return this.unreachable ? 'PARTIAL' : 'COMPUTING';
  }

  /** Whether a navigation is under way. It tells a mob that is walking a partial route from one at its end. */
  get active(): boolean {
    return this.underway;
  }

  /** Why the last navigation ended; undefined while one is under way. */
  get reason(): EndReason | undefined {
    return this.outcome?.reason;
  }

  /** What ended the search behind the present route: NOT_SEARCHED for a plan. */
  get routeStop(): PathStop {
    return this.journey.routeStop;
  }

  /** Whether a search has proved that no route leads to the present goal. */
  get targetUnreachable(): boolean {
    return this.unreachable;
  }

  get goal(): Goal | undefined {
    return this.journey.target.snapshot();
  }

  /** The route being walked; empty if there is none. It is replaced, never changed. */
  get route(): readonly PathNode[] {
    return this.journey.follower.nodes;
  }

  /** The node of `route` that the mob is heading for. */
  get routeIndex(): number {
    return this.journey.follower.index;
  }

  /** The share of the entity's speed to travel at, from 0.05 to 1.3. Above 1 it sprints where it can. */
  get pace(): number {
    return this.journey.follower.pace;
  }

  set pace(pace: number) {
    this.journey.follower.pace = requirePace(pace);
  }

  /**
   * Sets the goal. It is cheap to call every tick: the mob keeps to its route until a new one comes, and a goal in the
   * same cell costs no search. A goal that is not valid ends as FAILED. A closed controller ignores the call.
   */
  moveTo(goal: Goal): void {
    if (this.closed) return;
    this.aimAt(goal);
    this.events.flush();
  }

  /** `moveTo`, with a promise that always resolves, with why the navigation ended. Aborting the signal cancels it. */
  goto(goal: Goal, { signal }: { readonly signal?: AbortSignal } = {}): Promise<NavigationOutcome> {
    if (this.closed || signal?.aborted) return Promise.resolve(outcomeOf(this.closed ? 'CLOSED' : 'CANCELLED'));
    const abort = (): void => this.cancel();
    signal?.addEventListener('abort', abort, { once: true });
    this.resolve(outcomeOf('REPLACED'));
    this.aimAt(goal);
    const promise = new Promise<NavigationOutcome>((resolve) => {
      this.settle = (outcome) => {
        signal?.removeEventListener('abort', abort);
        resolve(outcome);
      };
    });
    if (!this.underway) this.resolve(this.outcome!);
    this.events.flush();
    return promise;
  }

  /**
   * Walks a plan with no search. False, with nothing changed, if the plan has no route, is for another box or mode, or
   * is stale: more than 1.5 blocks, or the mob's width, from where the mob is.
   */
  follow(plan: NavigationPlan): boolean {
    const { journey, mob } = this;
    if (!Array.isArray(plan?.nodes) || plan.box === undefined) throw new TypeError('plan must be a NavigationPlan');
    const fits = plan.box.width === mob.box.width && plan.box.height === mob.box.height;
    const hasRoute = (plan.found || plan.status === 'PARTIAL') && plan.nodes.length > 0;
    if (this.closed || !fits || !hasRoute || !canTravel(mob.mode, plan.mode)) return false;
    const tolerance = Math.max(START_TOLERANCE, mob.box.width);
    if (!(distance(plan.nodes[0]!, mob.position) <= tolerance)) {
      this.routing.counters.stalePlan();
      return false;
    }
    this.setTarget(plan.nodes.at(-1)!);
    this.begin();
    journey.replay(plan);
    return true;
  }

  /** Searches again for the present goal, as after a change that the controller cannot see. */
  replan(): void {
    if (this.closed || this.journey.target.goal === undefined) return;
    if (!this.underway) this.begin();
    this.journey.replan('REQUESTED');
  }

  /** Stops the mob and forgets its goal. The controller can be used again. */
  cancel(): void {
    this.stop('CANCELLED');
    this.events.flush();
  }

  /** Call once a tick, before the host moves the entity. It writes the entity's `steering`. */
  tick(): void {
    if (this.closed) return;
    if (this.mob.alive === false || this.routing.closed) {
      this.shutDown(this.routing.closed ? 'CLOSED' : 'REMOVED');
      return;
    }
    const { journey } = this;
    const { follower } = journey;
    journey.ticks++;
    follower.sense();
    if (!this.underway && journey.edits.mayBeFreed) this.begin();
    if (this.underway) {
      if (this.hasArrivedEarly()) this.end('ARRIVED');
      else journey.tick();
    }
    if (!follower.hasRoute && !this.closed) follower.rest();
    this.events.flush();
  }

  /** Calls the listener on the ticking thread, after the state has changed. Returns a function that stops it. */
  on<Type extends keyof ControllerEvents>(type: Type, listener: (event: ControllerEvents[Type]) => void): () => void {
    return this.events.on(type, listener);
  }

  /** Cancels any navigation and lets go of the entity. Closing again does nothing. */
  close(): void {
    if (!this.closed) this.shutDown('CLOSED');
  }

  [Symbol.dispose](): void {
    this.close();
  }

  private aimAt(goal: Goal): void {
    const { journey, outcome } = this;
    if (journey.target.absorbs(goal)) {
      // A blocked mob is woken by an edit; asking again would only repeat the search.
      const isBlocked = outcome?.state === 'PARTIAL' && outcome.reason !== 'PLAN_ENDED' && this.hasStayed();
      if (this.underway || isBlocked) return;
    } else {
      const fault = goalFault('goal', goal, this.mob.world);
      if (fault !== undefined) {
        this.resolve(outcomeOf('REPLACED'));
        this.forgetTarget();
        this.end('INVALID_REQUEST', fault);
        return;
      }
      this.setTarget(goal);
    }
    if (!this.underway) this.begin();
    journey.replan('NEW_TARGET');
  }

  private setTarget(goal: Goal): void {
    if (this.settle !== undefined) this.resolve(outcomeOf('REPLACED'));
    this.journey.target.set(goal);
    this.unreachable = false;
  }

  private forgetTarget(): void {
    this.journey.target.clear();
    this.journey.edits.stopWaitingForFreedom();
    this.unreachable = false;
  }

  private begin(): void {
    this.travelled = !this.isAtGoal();
    this.underway = true;
    this.outcome = undefined;
    this.journey.begin();
  }

  /** Whether the goal is met before the end of a route: it has come to the mob, or the mob began there. */
  private hasArrivedEarly(): boolean {
    const { journey } = this;
    if (journey.requests.wish === undefined) return false;
    // A new body has yet to feel the ground.
    return (journey.follower.drive.supported || this.mob.velocity.y === 0) && this.isAtGoal();
  }

  private isAtGoal(): boolean {
    const { goal, version } = this.journey.target;
    const { position, box } = this.mob;
    if (this.arrivedVersion === version && this.hasStayed()) return true;
    if (!isPointGoal(goal!)) return testOf(goal!, this.mob).isMet(position);
    const range = Math.max(ARRIVAL_RANGE, box.width / 2, this.settings.limits.reachRange);
    return (goal.x - position.x) ** 2 + (goal.y - position.y) ** 2 + (goal.z - position.z) ** 2 <= range * range;
  }

  private hasStayed(): boolean {
    return distance(this.endedAt, this.mob.position) <= STAY_RANGE;
  }

  private judge(reachable: boolean): void {
    const { target } = this.journey;
    this.unreachable = !reachable;
    if (reachable || this.reportedVersion === target.version) return;
    this.reportedVersion = target.version;
    this.routing.counters.unreachableTarget();
    this.events.add('targetUnreachable', { goal: target.snapshot()! });
  }

  private end(reason: EndReason, message?: string): void {
    const { journey } = this;
    const outcome = outcomeOf(reason, message);
    const event = EVENT_OF[outcome.state];
    const stayed = this.arrivedVersion === journey.target.version && !this.travelled;
    if (!stayed) this.endedAt.copy(this.mob.position);
    this.arrivedVersion = reason === 'ARRIVED' ? journey.target.version : -1;
    this.outcome = outcome;
    this.underway = false;
    journey.halt();
    if (event !== 'partial') this.routing.counters.outcome(event, this.travelled);
    this.travelled = false;
    this.resolve(outcome);
    this.events.add(event, outcome);
  }

  private resolve(outcome: NavigationOutcome): void {
    this.settle?.(outcome);
    this.settle = undefined;
  }

  private stop(reason: EndReason): void {
    this.forgetTarget();
    if (this.underway) this.end(reason);
    else this.journey.halt();
    this.journey.requests.release();
  }

  private shutDown(reason: EndReason): void {
    this.closed = true;
    this.stop(reason);
    this.member.leave();
    this.mob.steering.release();
    this.onClose();
    this.events.flush();
  }
}

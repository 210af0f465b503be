import type { Goal, NavigationPlan, PathNode, PathResult, PathStop } from '@mobwise/nav-core';
import { goalFault, hasEdits } from '@mobwise/nav-core/internal';
import type { BoundingBox, Steerable } from '@mobwise/world-core';
import type { CrowdGrid } from '../crowd/crowd-grid';
import { CrowdMember } from '../crowd/crowd-member';
import type { Cruise } from '../following/cruise';
import { PathFollower } from '../following/path-follower';
import { joinPlan } from '../following/path-joining';
import type { ReplanReason } from '../requests/path-query';
import { PathRequestSlot } from '../requests/path-request-slot';
import type { RequestRouter } from '../requests/request-router';
import { type ControllerSettings, plansAlike } from '../settings';
import type { EditIndex } from './edit-index';
import { EventQueue } from './events';
import {
  IDLE,
  isActive,
  LOSE_ROUTE,
  type NavigationEvent,
  type NavigationState,
  OUTDATE_ROUTE,
  transition,
} from './navigation-state';
import { countOutcome, type EndReason, EVENT_OF, type NavigationOutcome, outcomeOf } from './outcome';
import { PathInvalidation } from './path-invalidation';
import { PathRequester } from './path-requester';
import { StallDetector } from './stall-detector';
import { StuckRecovery } from './stuck-recovery';
import { Target } from './target';

/** What the controllers of one system share in one world. */
export interface Surroundings {
  readonly router: RequestRouter;
  readonly crowd: CrowdGrid;
  readonly edits: EditIndex;
}

/**
 * One mob's navigation: its state, and all that goes with each change of state. The facade calls it for the host, and
 * the steps in `tick/` for searches, edits and the follower. The follower has a route exactly while it is FOLLOWING.
 */
export class NavigationStateMachine {
  state: NavigationState = IDLE;
  ticks = 0;
  /** Ticks on which the mob has tried to move, since it was last checked for a stall. */
  movingTicks = 0;
  /** Ticks in a row on which the mob's position or velocity has been no number. */
  invalidTicks = 0;
  /** The mob's box as of the last tick. */
  box: BoundingBox;
  routeStop: PathStop = 'NOT_SEARCHED';
  /** Resolves the promise of the `goto` that is under way, if there is one. */
  onSettled: ((outcome: NavigationOutcome) => void) | undefined = undefined;
  readonly events: EventQueue = new EventQueue();
  readonly follower: PathFollower;
  /** The follower's, kept here too so that a cruising mob's tick need not read the follower. */
  readonly cruise: Cruise;
  readonly target: Target;
  readonly member: CrowdMember;
  readonly slot: PathRequestSlot;
  readonly requester: PathRequester;
  readonly invalidation: PathInvalidation;
  readonly stalls: StallDetector;
  readonly recovery: StuckRecovery = new StuckRecovery();

  /** What the last search said if it had too few blocks to place. */
  private shortage: string | undefined = undefined;
  private readonly router: RequestRouter;

  constructor(
    readonly mob: Steerable,
    public settings: ControllerSettings,
    { router, crowd, edits }: Surroundings,
  ) {
    this.router = router;
    this.box = mob.box;
    this.slot = new PathRequestSlot(router);
    this.member = new CrowdMember(crowd, mob);
    this.follower = new PathFollower(mob, settings, this.member, this.events);
    this.cruise = this.follower.cruise;
    this.target = new Target(this.follower.motor, settings.limits.reachRange);
    this.requester = new PathRequester(this.slot, settings, this.follower, this.target, this.recovery, this.events);
    this.invalidation = new PathInvalidation(edits, this.follower);
    this.stalls = new StallDetector(this.follower);
  }

  moveTo(goal: Goal): void {
    const { target } = this;
    if (target.absorbs(goal)) {
      // An edit wakes a blocked mob. Asking again would only repeat the search.
      if (isActive(this.state) || target.isBlocked) return;
    } else {
      const fault = goalFault('goal', goal, this.mob.world);
      this.retarget(fault === undefined ? goal : undefined);
      if (fault !== undefined) {
        this.end('INVALID_REQUEST', fault);
        return;
      }
    }
    this.replan('NEW_TARGET');
  }

  /** Walks a plan that starts near by, along `nodes`. */
  follow(plan: NavigationPlan, nodes: readonly PathNode[]): void {
    this.retarget(plan.nodes.at(-1)!);
    this.begin();
    this.slot.cancel();
    this.follower.exact = this.settings.exact || plan.exact;
    if (plan.nodes.some(hasEdits)) this.follower.interactions.allowEdits(this.settings);
    joinPlan(this.follower, nodes);
    this.routeStop = 'NOT_SEARCHED';
    this.takeRoute(!plan.found, plan.found ? 'ARRIVED' : 'PLAN_ENDED');
  }

  /** Marks that a new search is needed, and begins a navigation if none is under way. The mob keeps to its route. */
  replan(reason: ReplanReason): void {
    if (!isActive(this.state)) this.begin();
    this.cruise.stop();
    this.slot.want(reason);
    this.invalidation.stopWaitingForFreedom();
  }

  configure(settings: ControllerSettings): void {
    const changesRoutes = !plansAlike(this.settings, settings);
    this.settings = settings;
    this.cruise.stop();
    this.follower.configure(settings);
    this.requester.configure(settings);
    if (changesRoutes) this.reconsider();
  }

  /** Stops the mob, and forgets its goal. */
  cancel(): void {
    this.forgetTarget();
    if (isActive(this.state)) this.end('CANCELLED');
  }

  close(reason: 'CLOSED' | 'REMOVED'): void {
    this.forgetTarget();
    if (isActive(this.state)) this.end(reason);
    this.send({ type: 'CLOSE' });
    this.member.leave();
    this.mob.steering.release();
    this.events.close();
  }

  /** Settles the promise of `goto`, if one is waiting. */
  settle(outcome: NavigationOutcome): void {
    const { onSettled } = this;
    this.onSettled = undefined;
    onSettled?.(outcome);
  }

  /** Searches again after a change to what the mob can do, if it is travelling or blocked. */
  reconsider(): void {
    this.target.configure(this.settings.limits.reachRange);
    if (isActive(this.state) || this.invalidation.isWaitingForFreedom) this.replan('REQUESTED');
  }

  end(reason: EndReason, message?: string): void {
    const outcome = outcomeOf(reason, reason === 'UNREACHABLE' || reason === 'GAVE_UP' ? this.shortage : message);
    const travelled = isActive(this.state) && this.state.travelled;
    this.slot.cancel();
    this.dropRoute();
    this.send({ type: 'END', outcome });
    this.target.noteEnding(reason, travelled);
    countOutcome(this.router.counters, outcome, travelled);
    this.settle(outcome);
    this.events.add(EVENT_OF[outcome.state], outcome);
  }

  /** Notes that the follower has been put on a new route. `ending` is undefined if another must follow it. */
  takeRoute(isPartial: boolean, ending: EndReason | undefined): void {
    this.send({ type: 'TAKE_ROUTE', isPartial, ending });
    this.invalidation.watchRoute();
  }

  dropRoute(): void {
    if (this.follower.hasRoute) this.follower.drop();
    this.send(LOSE_ROUTE);
    this.invalidation.watchRoute();
    this.slot.promote();
  }

  /** Cuts the route short of any edit that has touched it, and asks for another. */
  applyEdits(): void {
    if (!this.invalidation.cutRoute()) return;
    if (this.follower.hasRoute) this.send(OUTDATE_ROUTE);
    else this.dropRoute();
    this.requester.policy.endCooldown();
    this.replan('BLOCK_CHANGE');
  }

  /** Tells the host of a search that has come back with a route, whole or partial. */
  noteAnswer({ status, stop, nodes, cost, visited, blocksNeeded, reason }: PathResult): void {
    this.routeStop = stop;
    this.shortage = reason;
    this.events.add('route', { status, stop, nodes, cost, visited, ...(blocksNeeded && { blocksNeeded }) });
  }

  /** Records whether the goal is proved out of reach, and tells the host the first time that it is. */
  noteProof(isUnreachable: boolean): void {
    if (!this.target.noteProof(isUnreachable)) return;
    this.router.counters.unreachableTarget();
    this.events.add('targetUnreachable', { goal: this.target.snapshot()! });
  }

  private send(event: NavigationEvent): void {
    this.cruise.stop();
    this.state = transition(this.state, event);
  }

  private retarget(goal: Goal | undefined): void {
    if (this.onSettled !== undefined) this.settle(outcomeOf('REPLACED'));
    this.target.set(goal);
    this.invalidation.stopWaitingForFreedom();
    this.send(OUTDATE_ROUTE);
  }

  private forgetTarget(): void {
    this.target.set(undefined);
    this.invalidation.stopWaitingForFreedom();
    this.slot.release();
  }

  private begin(): void {
    this.send({ type: 'BEGIN', travelled: !this.target.isReached });
    this.requester.longRange.reset();
    this.recovery.reset();
    this.stalls.reset();
  }
}

import type { Goal, NavigationPlan, PathNode, PathResult, PathStop } from '@mobwise/nav-core';
import { goalFault, hasEdits, proofReachOf } from '@mobwise/nav-core/internal';
import type { Point, Steerable } from '@mobwise/world-core';
import type { CrowdGrid } from '../crowd/crowd-grid';
import { CrowdMember } from '../crowd/crowd-member';
import { PathFollower } from '../following/path-follower';
import { joinAnswer, joinNearby, joinPlan, withExactEnd } from '../following/path-joining';
import type { ReplanReason } from '../requests/path-query';
import type { RequestRouter } from '../requests/request-router';
import { type ControllerSettings, plansAlike } from '../settings';
import type { EditIndex } from './edit-index';
import { EventQueue } from './events';
import type { Verdict } from './long-range/long-range-strategy';
import { MobMonitor } from './mob-monitor';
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
import { type Setback, StuckRecovery } from './stuck-recovery';
import { Target } from './target';

/** An edit within this many blocks of a stuck mob's box may free it. */
const STUCK_RANGE = 4;

/** What the controllers of one system share in one world. */
export interface Surroundings {
  readonly router: RequestRouter;
  readonly crowd: CrowdGrid;
  readonly edits: EditIndex;
}

/**
 * Gets one mob to its target. It feeds what the host, the searches, the edits and the follower report into
 * `transition`, and does what each change of state calls for. The follower has a route exactly while it is FOLLOWING.
 */
export class NavigationStateMachine {
  state: NavigationState = IDLE;
  routeStop: PathStop = 'NOT_SEARCHED';
  /** Resolves the promise of the `goto` that is under way, if there is one. */
  onSettled: ((outcome: NavigationOutcome) => void) | undefined = undefined;
  readonly events: EventQueue = new EventQueue();
  readonly follower: PathFollower;
  readonly target: Target;

  private ticks = 0;
  /** What the last search said if it had too few blocks to place. */
  private shortage: string | undefined = undefined;
  private readonly monitor: MobMonitor;
  private readonly member: CrowdMember;
  private readonly requester: PathRequester;
  private readonly invalidation: PathInvalidation;
  private readonly stalls: StallDetector;
  private readonly recovery = new StuckRecovery();
  private readonly router: RequestRouter;

  constructor(
    private readonly mob: Steerable,
    public settings: ControllerSettings,
    { router, crowd, edits }: Surroundings,
  ) {
    this.router = router;
    this.monitor = new MobMonitor(mob);
    this.member = new CrowdMember(crowd, mob);
    this.follower = new PathFollower(mob, settings, this.member, this.events);
    this.target = new Target(this.follower.motor, settings.limits.reachRange);
    this.requester = new PathRequester(router, settings, this.follower, this.target, this.recovery, this.events);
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
    this.requester.slot.cancel();
    this.follower.exact = this.settings.exact || plan.exact;
    if (plan.nodes.some(hasEdits)) this.follower.interactions.allowEdits(this.settings);
    joinPlan(this.follower, nodes);
    this.routeStop = 'NOT_SEARCHED';
    this.takeRoute(!plan.found, plan.found ? 'ARRIVED' : 'PLAN_ENDED');
  }

  /** Marks that a new search is needed, and begins a navigation if none is under way. The mob keeps to its route. */
  replan(reason: ReplanReason): void {
    if (!isActive(this.state)) this.begin();
    this.requester.slot.want(reason);
    this.invalidation.stopWaitingForFreedom();
  }

  configure(settings: ControllerSettings): void {
    const changesRoutes = !plansAlike(this.settings, settings);
    this.settings = settings;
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

  tick(): void {
    const { follower, invalidation, requester } = this;
    this.ticks++;
    if (!this.checkMob()) return;
    follower.sense();
    if (invalidation.mayBeFreed) this.replan('BLOCK_CHANGE');
    if (isActive(this.state)) this.applyEdits();
    if (requester.slot.isPending) this.plan();
    if (this.state.kind === 'FOLLOWING') this.walk();
    if (!follower.hasRoute && this.state.kind !== 'CLOSED') follower.rest();
  }

  private send(event: NavigationEvent): void {
    this.state = transition(this.state, event);
  }

  /** Returns false if the mob cannot be steered on this tick. */
  private checkMob(): boolean {
    const condition = this.monitor.check();
    if (condition === 'SOUND') return true;
    if (condition === 'RESIZED') {
      this.member.resize();
      this.reconsider();
    }
    this.stalls.reset();
    if (condition === 'RESIZED' || condition === 'RECOVERED') return true;
    this.mob.steering.release();
    if (condition === 'LOST' && isActive(this.state)) {
      this.end('INVALID_REQUEST', "start must be in the world, but the entity's position or velocity is not finite");
    }
    return false;
  }

  /** Searches again after a change to what the mob can do, if it is travelling or blocked. */
  private reconsider(): void {
    this.target.configure(this.settings.limits.reachRange);
    if (isActive(this.state) || this.invalidation.isWaitingForFreedom) this.replan('REQUESTED');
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
    this.requester.slot.release();
  }

  private begin(): void {
    this.send({ type: 'BEGIN', travelled: !this.target.isReached });
    this.requester.longRange.reset();
    this.recovery.reset();
    this.stalls.reset();
  }

  private end(reason: EndReason, message?: string): void {
    const outcome = outcomeOf(reason, reason === 'UNREACHABLE' || reason === 'GAVE_UP' ? this.shortage : message);
    const travelled = isActive(this.state) && this.state.travelled;
    this.requester.slot.cancel();
    this.dropRoute();
    this.send({ type: 'END', outcome });
    this.target.noteEnding(reason, travelled);
    countOutcome(this.router.counters, outcome, travelled);
    this.settle(outcome);
    this.events.add(EVENT_OF[outcome.state], outcome);
  }

  private takeRoute(isPartial: boolean, ending: EndReason | undefined): void {
    this.send({ type: 'TAKE_ROUTE', isPartial, ending });
    this.invalidation.watchRoute();
  }

  private dropRoute(): void {
    if (this.follower.hasRoute) this.follower.drop();
    this.send(LOSE_ROUTE);
    this.invalidation.watchRoute();
    this.requester.slot.promote();
  }

  private applyEdits(): void {
    if (!this.invalidation.cutRoute()) return;
    if (this.follower.hasRoute) this.send(OUTDATE_ROUTE);
    else this.dropRoute();
    this.requester.policy.endCooldown();
    this.replan('BLOCK_CHANGE');
  }

  /** Takes in an answer that has come, and sends the search that is wanted. With no workers that is answered at once. */
  private plan(): void {
    const { requester, ticks } = this;
    if (requester.slot.pendingReason !== undefined && this.hasArrivedEarly()) {
      this.end('ARRIVED');
      return;
    }
    this.receive(requester.takeAnswer(ticks));
    if (requester.sendIfDue(ticks)) this.receive(requester.takeAnswer(ticks));
  }

  /** Whether the goal is met before the end of a route: it has come to the mob, or the mob began there. */
  private hasArrivedEarly(): boolean {
    // A new body has yet to feel the ground.
    return (this.follower.motor.supported || this.mob.velocity.y === 0) && this.target.isReached;
  }

  private receive(result: PathResult | undefined): void {
    if (result === undefined) return;
    if (result.status === 'CANCELLED') this.end('CLOSED');
    else if (result.status === 'INVALID_REQUEST') this.end('INVALID_REQUEST', result.reason);
    else if (result.status === 'FAILED') this.end('SEARCH_FAILED', result.error?.message);
    else this.adopt(result);
  }

  /** An answer for an earlier goal is walked too, so that the mob keeps moving, but it decides nothing. */
  private adopt(result: PathResult): void {
    const { requester, follower, target, recovery } = this;
    const { slot } = requester;
    const query = slot.query!;
    const { status, stop, found, cost, visited, blocksNeeded } = result;
    const isForThisGoal = query.goalVersion === target.version;
    const isCurrent = isForThisGoal && slot.pendingReason === undefined;
    this.routeStop = stop;
    this.shortage = result.reason;
    this.events.add('route', {
      status,
      stop,
      nodes: result.nodes,
      cost,
      visited,
      ...(blocksNeeded && { blocksNeeded }),
    });
    const { verdict, nodes } = requester.longRange.judge(result, (place) => target.distanceFrom(place, query.goal));
    const isFinal = verdict !== 'CONTINUE' && verdict !== 'WIDEN';
    if (isFinal && !found && recovery.isAvoiding) {
      this.failDetour();
      return;
    }

    follower.exact = this.settings.exact || recovery.zones.length > 0;
    const route = found ? withExactEnd(follower, nodes, query.goal, this.settings.limits.reachRange) : nodes;
    if (route.length === 0) this.dropRoute();
    else if (joinAnswer(follower, route, query.seam, query.place)) {
      this.takeRoute(!found, isFinal && (isCurrent || (found && isForThisGoal)) ? verdict : undefined);
    } else {
      // The mob has outrun the search. The first time, it walks on and asks from further ahead. Then it stops to wait.
      if (query.reason === 'OFF_ROUTE') this.dropRoute();
      this.replan('OFF_ROUTE');
      return;
    }

    if (isCurrent) this.heedVerdict(verdict, result);
    this.invalidation.catchUp(query.revision);
    this.applyEdits();
  }

  private heedVerdict(verdict: Verdict, result: PathResult): void {
    const { target, requester } = this;
    if (target.noteProof(verdict === 'UNREACHABLE')) {
      this.router.counters.unreachableTarget();
      this.events.add('targetUnreachable', { goal: target.snapshot()! });
    }
    if (verdict === 'CONTINUE' || verdict === 'WIDEN') {
      requester.slot.want('PARTIAL_CONTINUATION', verdict === 'CONTINUE');
    } else if (verdict !== 'ARRIVED') {
      this.awaitFreedom(result);
      if (!this.follower.hasRoute) this.end(verdict);
    }
  }

  private awaitFreedom(result: PathResult): void {
    const { visited, goal, nodes } = result;
    const { maxPathLength } = this.requester.longRange.limits;
    // Every place that a search expanded is joined to one of its ends by a line of such places.
    const searched = Math.min(visited * (1 + this.settings.capabilities.jumpGap), maxPathLength);
    const reach = proofReachOf(result);
    const range = {
      across: Math.max(searched, reach) + STUCK_RANGE,
      upOrDown: Math.max(maxPathLength, reach) + STUCK_RANGE,
    };
    const ends = [nodes[0] ?? this.mob.position, ...(goal === undefined ? [] : [goal])];
    this.invalidation.watchForFreedom(ends, range, true);
    this.requester.policy.startCooldown(this.ticks, visited);
  }

  private walk(): void {
    const progress = this.follower.advance();
    // The host may have cancelled or closed the controller while it was asked for a door or an edit.
    if (this.state.kind !== 'FOLLOWING') return;
    if (progress === 'MOVING') {
      if (this.stalls.hasStalled()) this.detour('STALLED', this.stalls.cellAhead());
    } else if (progress === 'ENDED') this.finishRoute(this.state.ending);
    else if (progress === 'OFF_ROUTE') this.rejoin();
    else if (progress === 'OUTDATED') this.startOver('BLOCK_CHANGE');
    else if (progress !== 'WAITING') this.detour(progress.reason, progress.cell);
  }

  private finishRoute(ending: EndReason | undefined): void {
    this.follower.drop();
    // A search that is pending may yet find a way on, but nothing improves on having arrived.
    if (ending === 'ARRIVED' || (ending !== undefined && !this.requester.slot.isPending)) this.end(ending);
    else this.dropRoute();
  }

  private rejoin(): void {
    const { follower } = this;
    if (this.recovery.noteSlip(this.target.distanceFrom(this.mob.position))) {
      this.detour('STALLED', follower.segment.to);
    } else if (joinNearby(follower, follower.nodes)) {
      this.invalidation.watchRoute();
    } else {
      this.startOver('OFF_ROUTE');
    }
  }

  /** Gives up the route and any search that would continue it, and searches from where the mob is. */
  private startOver(reason: ReplanReason): void {
    this.requester.slot.cancel();
    this.dropRoute();
    this.replan(reason);
  }

  /** Looks for a way round a cell that the mob could not enter. */
  private detour(cause: Setback, cell: Point): void {
    this.requester.slot.cancel();
    this.dropRoute();
    this.stalls.reset();
    if (this.recovery.noteSetback(cause, this.mob.position, cell, this.ticks)) this.replan(cause);
    else this.giveUp();
  }

  private failDetour(): void {
    this.requester.longRange.reset();
    if (this.recovery.retryFirstWay()) this.replan('STALLED');
    else this.giveUp();
  }

  private giveUp(): void {
    const { cause } = this.recovery;
    const range = { across: STUCK_RANGE + this.mob.box.width / 2, upOrDown: STUCK_RANGE };
    // A stalled mob would otherwise be woken by the door that it shuts behind itself.
    this.invalidation.watchForFreedom([this.mob.position], range, cause !== 'STALLED');
    this.end(cause);
  }
}

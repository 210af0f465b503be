import type { Goal, NavigationPlan, PathNode, PathResult, PathStop } from '@mobwise/nav-core';
import { isPointGoal } from '@mobwise/nav-core/internal';
import type { Point, Steerable } from '@mobwise/world-core';
import { Follower } from '../following/follower';
import { isByStart, joinAtSeam, joinNearby } from '../following/join';
import { readNode } from '../following/leg';
import type { RouteLine } from '../routing/route-line';
import type { CrowdMember } from '../traffic/crowd-member';
import type { EditIndex } from '../traffic/edit-index';
import { Chain } from './chain';
import { Detours, type Setback } from './detours';
import { EditWatch } from './edit-watch';
import type { EndReason, EventQueue, ReplanReason } from './events';
import type { Settings } from './options';
import { RouteRequests } from './route-requests';
import { StallWatch } from './stall-watch';
import { Target, testOf } from './target';

/** Ticks before a shed search is sent again. Up to as many again are added, so that a crowd does not retry as one. */
const SHED_DELAY = 10;
/** The next link of a chain is asked for while this many nodes of the last are left. */
const CHAIN_LEAD = 8;
/** A blocked mob rests a tick for every this many places that its last search expanded, before it searches again. */
const VISITS_PER_REST_TICK = 1000;
/** A target that has moved no further than this, in blocks, is likely to be as blocked as it was. */
const SAME_TARGET = 2;
const MIN_REST_TICKS = 5;
const MAX_REST_TICKS = 100;
/** An edit within this many blocks of a stuck mob may free it. */
const STUCK_RANGE = 4;
/** Times in a row that a mob may lose its route without getting on, before that counts as a stall. */
const MAX_SLIPS = 3;

/** How a journey tells its controller what has happened. */
export interface JourneyObserver {
  readonly events: EventQueue;
  /** A search has answered for the present target: `false` with a proof, `true` otherwise. */
  judgedReachable(reachable: boolean): void;
  ended(reason: EndReason, message?: string): void;
}

/** Gets a mob to its target: asks for routes, joins them, and decides what to do when one ends or fails. */
export class Journey {
  readonly target: Target = new Target();
  readonly follower: Follower;
  readonly edits: EditWatch;
  readonly requests: RouteRequests;
  routeStop: PathStop = 'NOT_SEARCHED';
  /** What the end of the present route means. Undefined if it means nothing, because another route must follow. */
  ending: EndReason | undefined = undefined;
  /** Whether the present route stops short of the goal that it was made for. */
  partial = false;
  ticks = 0;

  private readonly chain: Chain;
  private readonly detours = new Detours();
  private readonly stalls: StallWatch;
  /** Whether the next search continues the present route. */
  private chaining = false;
  /** A blocked mob does not repeat its search before this tick. */
  private restUntil = 0;
  private slips = 0;
  private slipShortfall = 0;

  constructor(
    private readonly mob: Steerable,
    private readonly settings: Settings,
    line: RouteLine,
    member: CrowdMember,
    index: EditIndex,
    private readonly observer: JourneyObserver,
  ) {
    this.follower = new Follower(mob, settings, member);
    this.edits = new EditWatch(index, this.follower);
    this.requests = new RouteRequests(line, this.follower, settings);
    this.chain = new Chain(settings, this.follower.drive.blocks);
    this.stalls = new StallWatch(this.follower);
  }

  /** Forgets the troubles of the last navigation. */
  begin(): void {
    this.chain.reset();
    this.detours.clear();
    this.stalls.reset();
    this.slips = 0;
  }

  /** Owes a search. The mob keeps to its route meanwhile. */
  replan(reason: ReplanReason): void {
    const { wish } = this.requests;
    const isRoutine = wish === undefined || wish === 'PARTIAL_CONTINUATION' || wish === 'SHED_RETRY';
    // A target that moves every tick must not hide the trouble that also calls for a search.
    if (isRoutine || reason !== 'NEW_TARGET') this.requests.wish = reason;
    this.chaining = false;
    this.ending = undefined;
    this.edits.stopWaitingForFreedom();
  }

  /** Walks a plan that starts near by. */
  replay(plan: NavigationPlan): void {
    const { follower } = this;
    this.requests.cancel();
    this.edits.stopWaitingForFreedom();
    follower.exact = this.isExact() || plan.exact;
    follower.drive.footing.read(follower.drive.blocks, this.mob);
    // Only the first legs: a plan that comes back past its own start is still walked in full.
    if (!joinNearby(follower, plan.nodes, 3)) follower.take(plan.nodes, 0);
    this.edits.watchRoute();
    this.routeStop = 'NOT_SEARCHED';
    this.partial = !plan.found;
    this.ending = plan.found ? 'ARRIVED' : 'PLAN_ENDED';
    this.chaining = false;
  }

  /** Drops the route and any search. A blocked mob goes on watching for an edit that frees it. */
  halt(): void {
    this.requests.cancel();
    this.follower.drop();
    this.edits.watchRoute();
    this.chaining = false;
  }

  tick(): void {
    const { requests, follower, edits } = this;
    if (edits.mayBeFreed) this.replan('BLOCK_CHANGE');
    this.heedEdits();
    if (requests.inFlight && !this.receive()) return;
    if (requests.wish !== undefined && !requests.inFlight && this.ticks >= requests.notBefore && this.isTimeToAsk()) {
      this.ask();
      if (!this.receive()) return;
    }
    if (follower.hasRoute) this.walk();
    else if (!requests.pending) this.observer.ended(this.ending!);
  }

  private walk(): void {
    const { follower } = this;
    switch (follower.advance()) {
      case 'MOVING':
        if (this.stalls.hasStalled()) this.goRound('STALLED', this.cellAhead());
        break;
      case 'ENDED':
        follower.drop();
        if (!this.requests.pending) this.observer.ended(this.ending!);
        break;
      case 'OFF_ROUTE':
        this.recover();
        break;
      case 'DOOR_REFUSED':
        this.goRound('DOOR_REFUSED', follower.doors.refused!);
        break;
    }
  }

  /** Cuts the route short of an edit, so that the mob stops before it if the next route is slow to come. */
  private heedEdits(): void {
    const { edits, follower } = this;
    const touched = edits.takeTouched();
    if (edits.doorMoved && follower.hasRoute)
      follower.doors.lookAlong(follower.leg, follower.nodes[follower.index + 1]);
    edits.doorMoved = false;
    if (touched < 0 || !follower.hasRoute) return;
    const kept = follower.isCommitted ? Math.max(touched, follower.index + 1) : touched;
    if (kept > follower.index) follower.extend(follower.nodes.slice(0, kept), follower.index);
    else follower.drop();
    this.restUntil = 0;
    this.replan('BLOCK_CHANGE');
  }

  private isTimeToAsk(): boolean {
    const { follower, requests } = this;
    const { question, wish } = requests;
    const repeats =
      wish === 'BLOCK_CHANGE' || (wish === 'NEW_TARGET' && question && this.target.isNear(question.goal, SAME_TARGET));
    if (repeats && this.ticks < this.restUntil) return false;
    // A mob that is finishing a leap is searched for from where it lands, unless it is falling out of the world.
    if (!follower.hasRoute) return !follower.isCommitted || this.mob.position.y < this.mob.world.minY;
    const left = follower.nodes.length - follower.index;
    if (this.chaining) return left <= CHAIN_LEAD + requests.lead;
    if (wish !== 'NEW_TARGET' || question === undefined) return true;
    // A far target that has moved a little changes nothing yet about the way there.
    return this.ticks - question.tick >= left >> 2 || !this.target.isNear(question.goal, left >> 2);
  }

  private ask(): void {
    const { target, requests, detours } = this;
    detours.forgetIfOld(this.ticks);
    this.observer.events.add('replan', { reason: requests.wish! });
    requests.send(target.snapshot()!, target.version, this.chain.limits, detours.zones, this.chaining, this.ticks);
  }

  /** Takes in the answer to a search, if it has come. False if that ended the navigation. */
  private receive(): boolean {
    const { requests, observer } = this;
    const result = requests.take(this.ticks);
    if (result === undefined) return true;
    if (result.shed) {
      const retryInTicks = SHED_DELAY + ((this.ticks + Math.floor(Math.abs(this.mob.position.x * 7))) % SHED_DELAY);
      requests.wish ??= 'SHED_RETRY';
      requests.notBefore = this.ticks + retryInTicks;
      observer.events.add('shed', { retryInTicks });
      return true;
    }
    if (result.status === 'CANCELLED') observer.ended('CLOSED');
    else if (result.status === 'INVALID_REQUEST') observer.ended('INVALID_REQUEST', result.reason);
    else if (result.status === 'FAILED') observer.ended('SEARCH_FAILED', result.error?.message);
    else return this.adopt(result);
    return false;
  }

  private adopt(result: PathResult): boolean {
    const { requests, follower, edits } = this;
    const { goal, version, revision } = requests.question!;
    const { status, stop, found } = result;
    const isCurrent = version === this.target.version && requests.wish === undefined;
    this.routeStop = stop;
    this.observer.events.add('route', { status, stop, nodes: result.nodes });
    if (found) this.chain.found(result.nodes);
    const verdict = found ? 'ARRIVED' : this.chain.judge(result, testOf(goal, this.mob));
    const isFinal = verdict !== 'CONTINUE' && verdict !== 'WIDEN';
    if (isFinal && !found && this.detours.zones.length > 0) return this.findNoWayRound();

    follower.exact = this.isExact();
    let nodes = verdict === 'ARRIVED' ? result.nodes : this.chain.safePart(result.nodes, verdict);
    if (found && !follower.exact) nodes = this.withExactEnd(nodes, goal);
    if (nodes.length === 0) follower.drop();
    else if (!this.join(nodes)) return true;
    this.partial = !found;
    edits.watchRoute();

    if (isCurrent) this.observer.judgedReachable(verdict !== 'UNREACHABLE');
    if (isCurrent && isFinal) {
      this.ending = verdict;
      if (!found) this.awaitFreedom(result);
    } else if (isCurrent) {
      this.replan('PARTIAL_CONTINUATION');
      this.chaining = verdict === 'CONTINUE';
    }
    edits.catchUp(revision);
    this.heedEdits();
    return true;
  }

  private join(nodes: readonly PathNode[]): boolean {
    const { follower, requests, mob } = this;
    const { seam, place } = requests.question!;
    if (joinNearby(follower, nodes) || joinAtSeam(follower, nodes, seam)) return true;
    // A mob that has waited for this route takes the planner's word for where it begins, however far up or down.
    const hasWaited = seam === undefined && Math.hypot(place.x - mob.position.x, place.z - mob.position.z) < 1;
    if ((hasWaited && !follower.hasRoute) || isByStart(follower, nodes)) {
      follower.take(nodes, 0);
      return true;
    }
    // The mob has outrun the search. Once, it walks on and asks from further ahead; after that it stops to wait.
    if (requests.question!.reason === 'OFF_ROUTE') follower.drop();
    this.replan('OFF_ROUTE');
    return false;
  }

  /** A route ends on the centre of a cell. Where the ground allows, the mob goes on to the very point. */
  private withExactEnd(nodes: readonly PathNode[], goal: Goal): readonly PathNode[] {
    const end = nodes.at(-1)!;
    if (!isPointGoal(goal) || end.movement !== 'WALK' || this.settings.limits.reachRange > 0) return nodes;
    const across = Math.hypot(goal.x - end.x, goal.z - end.z);
    if (across < 0.3 || across > 1) return nodes;
    const exact: PathNode = { x: goal.x, y: end.y, z: goal.z, movement: 'WALK' };
    const { openWay } = this.follower;
    readNode(openWay.from, end);
    readNode(openWay.to, exact);
    return openWay.isClear() ? [...nodes, exact] : nodes;
  }

  private awaitFreedom({ visited, goal, nodes }: PathResult): void {
    const { mob } = this;
    // Every place that a search expanded is joined to one of its ends by a line of such places.
    const range = Math.min(visited * (1 + this.settings.capabilities.jumpGap), this.chain.limits.maxPathLength);
    const ends = [nodes[0] ?? mob.position, ...(goal === undefined ? [] : [goal])];
    this.edits.watchForFreedom(ends, range + mob.box.width + STUCK_RANGE, true);
    const rest = Math.min(MIN_REST_TICKS + Math.floor(visited / VISITS_PER_REST_TICK), MAX_REST_TICKS);
    this.restUntil = this.ticks + rest;
  }

  private recover(): void {
    const { follower, mob } = this;
    const left = testOf(this.target.goal!, mob).distance(mob.position);
    this.slips = Math.abs(left - this.slipShortfall) < 1 ? this.slips + 1 : 1;
    this.slipShortfall = left;
    if (this.slips > MAX_SLIPS) {
      this.slips = 0;
      this.goRound('STALLED', follower.leg.to);
    } else if (!joinNearby(follower, follower.nodes)) {
      follower.drop();
      this.requests.cancel();
      this.replan('OFF_ROUTE');
    }
  }

  private goRound(cause: Setback, cell: Point): void {
    this.halt();
    this.stalls.reset();
    if (this.detours.add(cause, this.mob.position, cell, this.ticks)) this.replan(cause);
    else this.giveUp();
  }

  private findNoWayRound(): boolean {
    const retries = this.detours.retryFirstWay();
    this.chain.reset();
    if (retries) this.replan('STALLED');
    else this.giveUp();
    return retries;
  }

  private giveUp(): void {
    this.edits.watchForFreedom(
      [this.mob.position],
      STUCK_RANGE + this.mob.box.width,
      this.detours.cause === 'DOOR_REFUSED',
    );
    this.observer.ended(this.detours.cause);
  }

  /** The cell that a stalled mob could not get into. */
  private cellAhead(): Point {
    const { leg, onShortcut } = this.follower;
    const { x, z } = this.mob.position;
    const ahead = onShortcut && leg.distance > 1 ? 1 / leg.distance : 1;
    return { x: x + (leg.to.x - x) * ahead, y: leg.to.y + 0.01, z: z + (leg.to.z - z) * ahead };
  }

  /** Whether something other than the blocks' shapes and the usual costs decides where this mob may go. */
  private isExact(): boolean {
    return this.settings.exact || this.detours.zones.length > 0;
  }
}

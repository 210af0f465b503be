import { answerAtOnce, CANCELLED, type RequestKind } from '@mobwise/nav-async/internal';
import type { Membership } from '@mobwise/nav-cache/internal';
import { type Goal, type NavigationRequest, PathResult } from '@mobwise/nav-core';
import { invalidResult } from '@mobwise/nav-core/internal';
import { ControllerSearch, type Recipient } from './controller-search';
import type { PathQuery, ReplanReason } from './path-query';
import type { RequestRouter } from './request-router';
import { FieldBuild } from './shared-fields/field-build';

/** Reasons that arise in the ordinary course of a trip, and so give way to any other. */
const ROUTINE: ReadonlySet<ReplanReason | undefined> = new Set([undefined, 'PARTIAL_CONTINUATION', 'SHED_RETRY']);

/**
 * The one owner of a mob's pending request. A request is first wanted, then sent, then answered, and then taken.
 * A newer one replaces it until a worker begins it. After that it is left to finish, and the newer one follows.
 */
export class PathRequestSlot implements Recipient {
  /** Why a search is needed, until it is sent. */
  pendingReason: ReplanReason | undefined = undefined;
  /** Whether that search is to start from the end of the present route. */
  continuesRoute = false;
  /** No search is sent before this tick, after one was shed. */
  retryAt = 0;
  /** What was last sent. It stays after the answer has been taken. */
  query: PathQuery | undefined = undefined;

  /** The search that is on its way, then its result until that is taken. */
  private sent: ControllerSearch | PathResult | undefined = undefined;
  private lastKind: RequestKind | undefined = undefined;
  private readonly membership: Membership = { target: undefined, latest: undefined };

  constructor(private readonly router: RequestRouter) {}

  /** Whether a route is wanted or on its way. */
  get isPending(): boolean {
    return this.pendingReason !== undefined || this.sent !== undefined;
  }

  get hasAnswer(): boolean {
    return this.sent !== undefined && !(this.sent instanceof ControllerSearch);
  }

  /** Marks that a new search is needed. */
  want(reason: ReplanReason, continuesRoute = false): void {
    // A target that moves on every tick must not hide a fault that also calls for a search.
    if (reason !== 'NEW_TARGET' || ROUTINE.has(this.pendingReason)) this.pendingReason = reason;
    this.continuesRoute = continuesRoute;
  }

  /**
   * Whether `send` may be called: nothing is on its way, or what is has not begun. A request that waits for a crowd's
   * field is kept while its goal has only drifted, because the crowd would otherwise restart the build at every step.
   */
  isFreeToSend(hasOnlyDrifted: boolean): boolean {
    const { sent } = this;
    if (!(sent instanceof ControllerSearch)) return sent === undefined;
    return sent.isQueued && !(hasOnlyDrifted && sent.holder instanceof FieldBuild);
  }

  /** Answers the wanted search with SHED if admission has no room for it. It allocates nothing, so ask before `send`. */
  shedIfFull(goal: Goal, urgent: boolean): boolean {
    const { admission, sharing, pool } = this.router;
    if (this.sent !== undefined || !admission.wouldShed(urgent) || sharing.mayAnswer(this.membership, goal)) {
      return false;
    }
    this.pendingReason = undefined;
    this.sent = answerAtOnce(pool.metrics, PathResult.SHED);
    return true;
  }

  /**
   * Sends the wanted search, in place of any that is still waiting. `urgent` is for a mob with no route left.
   * The request is copied, so its points may be live. With `parallelism: 0` the answer is ready when this returns.
   */
  send(request: NavigationRequest, query: PathQuery, urgent: boolean): void {
    const { pool, sharing } = this.router;
    const earlier = this.search;
    const read = pool.queries.read(request, this.lastKind);
    this.pendingReason = undefined;
    this.query = query;
    if (typeof read === 'string') {
      this.sent = answerAtOnce(pool.metrics, invalidResult(read));
    } else {
      const search = new ControllerSearch(read, pool.metrics, urgent, this);
      this.lastKind = read.kind;
      this.sent = search;
      sharing.route(search, this.membership, earlier);
    }
    // The earlier search ends last, so that the new one can take its place in line.
    earlier?.supersede();
  }

  /** Moves a waiting search ahead of speculative replans, because the mob has run out of route. */
  promote(): void {
    const { search } = this;
    if (search === undefined) return;
    search.urgent = true;
    this.router.admission.promote(search);
  }

  /** Hands over the answer. `hasAnswer` must be true. */
  take(): PathResult {
    const answer = this.sent as PathResult;
    this.sent = undefined;
    return answer;
  }

  /** Wants the search that was shed again, from the given tick on. */
  retry(tick: number): void {
    this.pendingReason ??= 'SHED_RETRY';
    this.retryAt = tick;
  }

  /** Drops the request at whatever stage it is. */
  cancel(): void {
    this.search?.abandon(CANCELLED);
    this.sent = this.pendingReason = undefined;
    this.continuesRoute = false;
    this.retryAt = 0;
  }

  /** Cancels, and gives up the mob's share in any target field. The slot can be used again. */
  release(): void {
    this.cancel();
    this.router.sharing.leave(this.membership);
  }

  receive(search: ControllerSearch, result: PathResult): void {
    if (search === this.sent) this.sent = result;
  }

  /** The search that has been sent and not yet answered. */
  get search(): ControllerSearch | undefined {
    return this.sent instanceof ControllerSearch ? this.sent : undefined;
  }
}

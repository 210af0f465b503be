import { answerAtOnce, CANCELLED, type RequestKind, type SearchPool } from '@mobwise/nav-async/internal';
import type { Membership } from '@mobwise/nav-cache/internal';
import type { NavigationRequest, PathResult } from '@mobwise/nav-core';
import { invalidResult } from '@mobwise/nav-core/internal';
import { ControllerSearch, type Recipient } from './controller-search';
import type { FieldSharing } from './field-sharing';
import type { RouteLine } from './route-line';

export class ActorLine implements RouteLine, Recipient {
  private readonly membership: Membership = { target: undefined, latest: undefined };
  private search: ControllerSearch | undefined = undefined;
  private result: PathResult | undefined = undefined;
  private lastKind: RequestKind | undefined = undefined;

  constructor(
    private readonly pool: SearchPool,
    private readonly sharing: FieldSharing,
  ) {}

  get waiting(): boolean {
    return this.search !== undefined;
  }

  ask(request: NavigationRequest, urgent: boolean): void {
    const { closed, queries, metrics } = this.pool;
    const query = closed ? undefined : queries.read(request, this.lastKind);
    const earlier = this.search;
    this.search = undefined;
    this.result = undefined;
    if (typeof query === 'object') {
      this.lastKind = query.kind;
      this.search = new ControllerSearch(query, metrics, urgent, this);
      this.sharing.route(this.search, this.membership, earlier);
    } else {
      this.result = answerAtOnce(metrics, query === undefined ? CANCELLED : invalidResult(query));
    }
    // Last, so that the new request could take its place in line.
    earlier?.supersede();
  }

  take(): PathResult | undefined {
    const { result } = this;
    this.result = undefined;
    return result;
  }

  cancel(): void {
    this.search?.abandon(CANCELLED);
    this.result = undefined;
  }

  close(): void {
    this.cancel();
    this.sharing.leave(this.membership);
  }

  receive(search: ControllerSearch, result: PathResult): void {
    if (search !== this.search) return;
    this.search = undefined;
    this.result = result;
  }
}

import { type Query, SearchJob } from '@mobwise/nav-async/internal';
import type { PathResult } from '@mobwise/nav-core';
import type { SharedMeshSource } from '@mobwise/nav-metrics';
import type { MetricsRecorder } from '@mobwise/nav-metrics/internal';

export interface Recipient {
  receive(search: ControllerSearch, result: PathResult): void;
}

/** One request of one actor, whether a search or a shared field comes to answer it. */
export class ControllerSearch extends SearchJob {
  source: SharedMeshSource = 'UNSHARED_SEARCH';

  constructor(
    query: Query,
    metrics: MetricsRecorder,
    /** Whether its actor has no route left to walk. */
    public urgent: boolean,
    private readonly recipient: Recipient,
  ) {
    super(query, metrics);
  }

  protected deliver(result: PathResult): void {
    if (result.nodes.length > 0) this.metrics.routeCameFrom(this.source);
    this.recipient.receive(this, result);
  }
}

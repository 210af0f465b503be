import { CANCELLED, type SearchJob } from '../jobs/search-job';

interface Watch {
  readonly searches: Set<SearchJob>;
  readonly onAbort: () => void;
}

/** Listens to each signal once, however many searches share it, and only while one of them is unsettled. */
export class AbortWatch {
  private readonly watches = new Map<AbortSignal, Watch>();

  add(signal: AbortSignal, search: SearchJob): void {
    let watch = this.watches.get(signal);
    if (watch === undefined) {
      const searches = new Set<SearchJob>();
      const onAbort = (): void => {
        for (const each of searches) each.abandon(CANCELLED);
      };
      watch = { searches, onAbort };
      signal.addEventListener('abort', onAbort);
      this.watches.set(signal, watch);
    }
    watch.searches.add(search);
  }

  remove(signal: AbortSignal, search: SearchJob): void {
    const { searches, onAbort } = this.watches.get(signal)!;
    searches.delete(search);
    if (searches.size > 0) return;
    signal.removeEventListener('abort', onAbort);
    this.watches.delete(signal);
  }
}

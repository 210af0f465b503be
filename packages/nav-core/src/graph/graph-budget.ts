import type { NavGraph } from './nav-graph';

/** What one thread keeps for all its worlds between searches. A place takes about 8 bytes on plain ground, and 250 elsewhere. */
export const CACHE_CAP_BYTES: number = 128 * 2 ** 20;
/** The share of the cap that an eviction leaves in use, and the most of a graph's part of that which its overlays keep. */
const AFTER_EVICTION = 0.8;
const OVERLAY_SHARE = 0.75;
const LEAST_WORTH_KEEPING = 4 * 2 ** 20;
/** About what a graph's search keeps beside it, however small the graph is. It makes many small worlds count. */
const OVERHEAD_BYTES = 2 ** 19;

function bytesOf(graph: NavGraph): number {
  let { bytes } = graph;
  for (const overlay of graph.overlays) bytes += overlay.bytes;
  return bytes;
}

function evict(graph: NavGraph, bytes: number): void {
  for (const overlay of graph.overlays) overlay.evict((bytes * OVERLAY_SHARE) / graph.overlays.length);
  // The size that a graph comes to is an estimate, so it may take a second try.
  for (let share = 0.95; share > 0.5 && bytesOf(graph) > bytes; share -= 0.25)
    graph.evict(share * (bytes - bytesOf(graph) + graph.bytes));
}

/** What each world's graphs were last charged, from the world searched longest ago. No world is kept alive by it. */
const charges = new Map<WeakRef<WorldGraphs>, number>();
let totalCharge = 0;
let latest: WeakRef<WorldGraphs> | undefined;

/** One world's graphs, which share this thread's cap with those of every other world. */
export class WorldGraphs {
  /** Most recently used first. */
  readonly list: NavGraph[] = [];
  /** Whether a search is using them, which may have been paused for another. */
  isClaimed = false;
  private charged = 0;
  private readonly key = new WeakRef<WorldGraphs>(this);

  get bytes(): number {
    let bytes = 0;
    for (const graph of this.list) bytes += bytesOf(graph);
    return bytes;
  }

  /** Call it after a search. If the thread is over its cap, the worlds searched longest ago give way first. */
  keepWithinCap(): void {
    if (latest === this.key && this.due === this.charged && totalCharge <= CACHE_CAP_BYTES) return;
    if (latest !== this.key) uncharge(this.key);
    latest = this.key;
    this.charge();
    if (totalCharge <= CACHE_CAP_BYTES) return;
    for (const key of charges.keys()) if (key.deref() === undefined) uncharge(key);
    for (const key of charges.keys()) {
      const excess = totalCharge - CACHE_CAP_BYTES * AFTER_EVICTION;
      const graphs = key.deref()!;
      if (excess > 0 && !graphs.isClaimed) graphs.shrinkTo(graphs.bytes - excess);
    }
  }

  /** Takes from the agent types that were used longest ago first, and within a type, from the areas that were. */
  shrinkTo(bytes: number): void {
    const { list } = this;
    for (let excess = this.bytes - bytes; excess > 0 && list.length > 0; excess = this.bytes - bytes) {
      const graph = list.at(-1)!;
      const allowance = bytesOf(graph) - excess;
      if (allowance > LEAST_WORTH_KEEPING) evict(graph, allowance);
      if (bytesOf(graph) > allowance) list.pop();
    }
    this.charge();
    if (list.length === 0) uncharge(this.key);
  }

  private get due(): number {
    return this.bytes + this.list.length * OVERHEAD_BYTES;
  }

  private charge(): void {
    this.charged = this.due;
    totalCharge += this.charged - (charges.get(this.key) ?? 0);
    charges.set(this.key, this.charged);
  }
}

function uncharge(key: WeakRef<WorldGraphs>): void {
  totalCharge -= charges.get(key) ?? 0;
  charges.delete(key);
}

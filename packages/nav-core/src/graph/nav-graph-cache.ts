import type { BoundingBox, NavigationMode } from '@mobwise/world-core';
import type { BlockReader } from '@mobwise/world-core/internal';
import type { GroundCapabilities } from '../profiles/capabilities';
import type { MobTraversalProfile } from '../profiles/profile';
import { AgentType } from '../space/agent-type';
import { Space } from '../space/space';
import { NavGraph } from './nav-graph';

/** What one thread keeps for one world between searches. On the ground a place takes about 250 bytes. */
export const CACHE_CAP_BYTES: number = 128 * 2 ** 20;
/** The share of the cap that an eviction leaves in use, and the most of a graph's part of that which its overlays keep. */
const AFTER_EVICTION = 0.8;
const OVERLAY_SHARE = 0.5;
const LEAST_WORTH_KEEPING = 4 * 2 ** 20;
const MAX_AGENT_TYPES = 64;
/** A graph is started afresh before its stamps can wrap. */
const LAST_STAMP = 2 ** 30 - 64;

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

/** All that one thread has worked out about one world: a graph for each agent type, kept in step with the blocks. */
export class NavGraphCache {
  /** The journal revision up to which changes have been taken into account. */
  revision: number;
  private isClaimed = false;
  /** Most recently used first. */
  private readonly graphs: NavGraph[] = [];

  constructor(readonly blocks: BlockReader) {
    this.revision = blocks.synchronise();
  }

  get bytes(): number {
    let bytes = 0;
    for (const graph of this.graphs) bytes += bytesOf(graph);
    return bytes;
  }

  /** Forgets whatever the changes since the last call have made doubtful. */
  catchUp(): void {
    const latest = this.blocks.synchronise();
    if (latest === this.revision) return;
    if (this.graphs.length > 0) {
      this.blocks.journal.visitChanges(this.revision, latest, (change) => {
        for (const graph of this.graphs) {
          graph.invalidate(change);
          for (const overlay of graph.overlays) overlay.invalidate(change);
        }
      });
    }
    this.revision = latest;
  }

  graphFor(
    box: BoundingBox,
    mode: NavigationMode,
    capabilities: GroundCapabilities,
    profile: MobTraversalProfile,
  ): NavGraph {
    const { graphs } = this;
    let rank = 0;
    while (rank < graphs.length && !graphs[rank]!.space.agent.matches(box, mode, capabilities, profile)) rank++;
    let graph = graphs[rank];
    if (graph === undefined || graph.lastStamp > LAST_STAMP) {
      graph = new NavGraph(new Space(this.blocks, new AgentType(box, mode, capabilities, profile)));
    }
    for (; rank > 0; rank--) graphs[rank] = graphs[rank - 1]!;
    graphs[0] = graph;
    return graph;
  }

  /** Drops the graph last asked for. */
  dropLatest(): void {
    this.graphs.shift();
  }

  /** A graph holds the state of one search at a time. */
  claim(): void {
    if (this.isClaimed) throw new Error('A search cannot start from inside another in the same world');
    this.isClaimed = true;
  }

  /** Also forgets what was used longest ago, if that is needed to keep within the caps. */
  release(): void {
    this.isClaimed = false;
    if (this.graphs.length > MAX_AGENT_TYPES) this.graphs.pop();
    if (this.bytes > CACHE_CAP_BYTES) this.shrinkTo(CACHE_CAP_BYTES * AFTER_EVICTION);
  }

  /** Takes from the agent types that were used longest ago first, and within a type, from the areas that were. */
  shrinkTo(bytes: number): void {
    for (let excess = this.bytes - bytes; excess > 0 && this.graphs.length > 0; excess = this.bytes - bytes) {
      const graph = this.graphs.at(-1)!;
      const allowance = bytesOf(graph) - excess;
      if (allowance > LEAST_WORTH_KEEPING) evict(graph, allowance);
      if (bytesOf(graph) > allowance) this.graphs.pop();
    }
  }
}

const caches = new WeakMap<BlockReader, NavGraphCache>();

/** A cache lives exactly as long as its world. */
export function graphCacheOf(blocks: BlockReader): NavGraphCache {
  let cache = caches.get(blocks);
  if (cache === undefined) {
    cache = new NavGraphCache(blocks);
    caches.set(blocks, cache);
    blocks.onClose(() => caches.delete(blocks));
  }
  return cache;
}

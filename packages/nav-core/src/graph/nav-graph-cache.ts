import type { BoundingBox, NavigationMode } from '@mobwise/world-core';
import type { BlockReader } from '@mobwise/world-core/internal';
import type { GroundCapabilities } from '../profiles/capabilities';
import type { MobTraversalProfile } from '../profiles/profile';
import { AgentType } from '../space/agent-type';
import { Space } from '../space/space';
import { WorldGraphs } from './graph-budget';
import { invalidate } from './invalidation';
import { NavGraph } from './nav-graph';

const MAX_AGENT_TYPES = 64;
/** A graph whose stamp passes this is replaced, so that stamps never wrap. */
const LAST_STAMP = 2 ** 30 - 64;

/** All that one thread has worked out about one world: a graph for each agent type, kept in step with the blocks. */
export class NavGraphCache {
  /** The journal revision up to which changes have been taken into account. */
  revision: number;
  private readonly kept = new WorldGraphs();
  /** Most recently used first. */
  readonly graphs: NavGraph[] = this.kept.list;

  constructor(readonly blocks: BlockReader) {
    this.revision = blocks.synchronise();
  }

  get bytes(): number {
    return this.kept.bytes;
  }

  /** Reads the journal's new entries, and drops the edges that those changes may have altered. */
  catchUp(): void {
    const latest = this.blocks.synchronise();
    if (latest === this.revision) return;
    if (this.graphs.length > 0) {
      this.blocks.journal.visitChanges(this.revision, latest, (change) => {
        for (const graph of this.graphs) {
          invalidate(graph, change);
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

  /** Marks the cache as in use. A graph holds the state of only one search, so a nested search throws. */
  claim(): void {
    if (this.kept.isClaimed) throw new Error('A search cannot start from inside another in the same world');
    this.kept.isClaimed = true;
  }

  /** Also forgets what was used longest ago, if that is needed to keep within the caps. */
  release(): void {
    this.kept.isClaimed = false;
    if (this.graphs.length > MAX_AGENT_TYPES) this.graphs.pop();
    this.kept.keepWithinCap();
  }

  shrinkTo(bytes: number): void {
    this.kept.shrinkTo(bytes);
  }
}

const caches = new WeakMap<BlockReader, NavGraphCache>();

/** A cache lives exactly as long as its world. */
export function graphCacheOf(blocks: BlockReader): NavGraphCache {
  let cache = caches.get(blocks);
  if (cache === undefined) {
    cache = new NavGraphCache(blocks);
    caches.set(blocks, cache);
    blocks.onClose(() => caches.get(blocks)!.shrinkTo(0));
  }
  return cache;
}

import type { GroundSearchLimits, PathNode, PathResult } from '@mobwise/nav-core';
import type { GoalTest } from '@mobwise/nav-core/internal';
import { type BlockReader, distance } from '@mobwise/world-core/internal';
import type { Settings } from './options';

/** The most places that a widened search expands, unless the mob's own limits allow more. */
const MAX_WIDE_VISITS = 2 ** 19;
/** Partial routes that one navigation may chain towards one goal. */
const MAX_LINKS = 10_000;
/** A partial route that ends this many blocks nearer to the goal is worth walking. */
const WORTHWHILE_GAIN = 1;
/** A partial route that used less of its length than this ended at an obstacle, not at the edge of the search. */
const FULL_LENGTH = 0.7;

/** What to do about a partial route. */
export type Verdict =
  /** Walk it, and search on from its end. */
  | 'CONTINUE'
  /** It leads into a dead end: search again at once, further afield. */
  | 'WIDEN'
  /** Walk it, and stop there. */
  | 'UNREACHABLE'
  | 'CHUNK_UNLOADED'
  | 'GAVE_UP';

function lengthOf(nodes: readonly PathNode[]): number {
  let length = 0;
  for (let index = 1; index < nodes.length; index++) length += distance(nodes[index - 1]!, nodes[index]!);
  return length;
}

/** The nodes before the first drop that the mob could not jump back up, from node `from` on. */
function upToFirstDrop(nodes: readonly PathNode[], jumpHeight: number, from: number): readonly PathNode[] {
  const drop = nodes.findIndex(
    (node, index) => index >= from && node.movement === 'FALL' && nodes[index - 1]!.y - node.y > jumpHeight,
  );
  return drop < 0 ? nodes : nodes.slice(0, drop);
}

/**
 * Reaches a far goal by a chain of partial routes. Each link's search ends nearer to the goal than it began.
 * At a dead end the search doubles its range, up to `maxDetour`, until it sees a way round.
 */
export class Chain {
  /** For the next search. */
  limits: GroundSearchLimits;
  private links = 0;

  constructor(
    private readonly settings: Settings,
    private readonly blocks: BlockReader,
  ) {
    this.limits = settings.limits;
  }

  /** Begins a navigation. */
  reset(): void {
    this.limits = this.settings.limits;
    this.links = 0;
  }

  /** A chase round a long wall keeps its wide searches until the ordinary range will do. */
  found(nodes: readonly PathNode[]): void {
    this.links = 0;
    if (this.limits !== this.settings.limits && lengthOf(nodes) < this.settings.limits.maxPathLength) this.reset();
  }

  judge({ stop, nodes, goal: snapped }: PathResult, goal: GoalTest): Verdict {
    if (stop === 'FRONTIER_EXHAUSTED') return 'UNREACHABLE';
    const end = nodes.at(-1)!;
    const waitsForChunks = snapped !== undefined && !this.isLoaded(snapped.x, snapped.z) && this.bordersUnloaded(end);
    if (stop === 'CHUNK_UNLOADED' || waitsForChunks) return 'CHUNK_UNLOADED';
    if (++this.links > MAX_LINKS) return 'GAVE_UP';
    const gains = goal.distance(nodes[0]!) - goal.distance(end) >= WORTHWHILE_GAIN;
    const ranOut = stop === 'FRONTIER_TRUNCATED' && this.limits === this.settings.limits;
    if (gains && (ranOut || lengthOf(nodes) >= FULL_LENGTH * this.limits.maxPathLength)) {
      this.limits = this.settings.limits;
      return 'CONTINUE';
    }
    if (this.widen(stop === 'FRONTIER_TRUNCATED')) return 'WIDEN';
    return gains ? 'CONTINUE' : 'GAVE_UP';
  }

  /**
   * How much of a partial route to walk. One that leads nowhere is not worth being trapped for. One that leads on may
   * still end in a pit, so a one-way drop in its second half waits for the next search, which sees further beyond it.
   */
  safePart(nodes: readonly PathNode[], verdict: Verdict): readonly PathNode[] {
    if (verdict === 'CHUNK_UNLOADED') return nodes;
    const from = verdict === 'CONTINUE' ? Math.max(nodes.length >> 1, 2) : 1;
    return upToFirstDrop(nodes, this.settings.capabilities.jumpHeight, from);
  }

  private widen(lackedVisits: boolean): boolean {
    const { limits, settings } = this;
    const longest = Math.max(limits.maxPathLength, settings.maxDetour);
    const maxPathLength = Math.min(Math.max(limits.maxPathLength * 2, 4), longest);
    const maxVisited = Math.max(limits.maxVisited, Math.min(Math.max(limits.maxVisited * 4, 64), MAX_WIDE_VISITS));
    // More of what did not run out would only repeat the search.
    if (lackedVisits ? maxVisited === limits.maxVisited : maxPathLength === limits.maxPathLength) return false;
    this.limits = { ...limits, maxPathLength, maxVisited };
    return true;
  }

  private bordersUnloaded({ x, z }: PathNode): boolean {
    return [-2, 2].some((step) => !this.isLoaded(x + step, z) || !this.isLoaded(x, z + step));
  }

  private isLoaded(x: number, z: number): boolean {
    return this.blocks.isLoaded(Math.floor(x), Math.floor(z));
  }
}

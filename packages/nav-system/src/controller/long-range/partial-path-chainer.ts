import { isDeepStrictEqual } from 'node:util';
import type { Goal, GroundSearchLimits, PathNode, PathResult } from '@mobwise/nav-core';
import { safeStopTest } from '@mobwise/nav-core/internal';
import type { BoundingBox, Point } from '@mobwise/world-core';
import { type BlockReader, distance } from '@mobwise/world-core/internal';
import { MOVES } from '../../following/moves';
import type { ControllerSettings } from '../../settings';
import { farLimits, MAX_WIDE_VISITS, withRoomToEdit } from './far-limits';
import type { GoalDistance, Judgement, LongRangeStrategy, Verdict } from './long-range-strategy';

/** Partial routes that one navigation may chain towards one goal. */
const MAX_LINKS = 10_000;
/** How often a far search is made again if it was cut short with nothing gained, as edits under it can cause. */
const MAX_FAR_RETRIES = 3;
/** A partial route that ends this many blocks nearer to the goal is worth walking. */
const WORTHWHILE_GAIN = 1;
/** A partial route that used less of its length than this ended at an obstacle, not at the edge of the search. */
const FULL_LENGTH = 0.7;

function lengthOf(nodes: readonly PathNode[]): number {
  let length = 0;
  for (let index = 1; index < nodes.length; index++) length += distance(nodes[index - 1]!, nodes[index]!);
  return length;
}

/** The index of the first drop that the mob could not climb back, from node `from` on, or -1. */
function firstDrop(nodes: readonly PathNode[], jumpHeight: number, from: number): number {
  return nodes.findIndex(
    (node, index) =>
      index >= from &&
      MOVES[node.movement].isOneWay(nodes[index - 1]!, node, jumpHeight) &&
      nodes[index - 1]!.y - node.y > jumpHeight,
  );
}

/**
 * Plans the whole way to a far goal where `farLimits` allows it, and otherwise chains partial routes. Each link's search
 * ends nearer to the goal than it began. At a dead end the search doubles its range, up to `maxDetour`, until it sees a way round.
 */
export class PartialPathChainer implements LongRangeStrategy {
  limits: GroundSearchLimits;
  private links = 0;
  /** Whether `limits` are those for a far goal, which are chosen afresh for each search. */
  private isFar = false;
  private farRetries = 0;

  constructor(
    private settings: ControllerSettings,
    private readonly blocks: BlockReader,
    private readonly box: BoundingBox,
  ) {
    this.limits = settings.limits;
  }

  configure(settings: ControllerSettings): void {
    const hasNewLimits = !isDeepStrictEqual(settings.limits, this.settings.limits);
    const isWidened = this.limits !== this.settings.limits;
    this.settings = settings;
    if (hasNewLimits || !isWidened) this.limits = settings.limits;
  }

  reset(): void {
    this.limits = this.settings.limits;
    this.links = this.farRetries = 0;
  }

  limitsFor(start: Point, goal: Goal, hasInfluences: boolean): GroundSearchLimits {
    const far = farLimits(this.settings, this.blocks, start, goal, hasInfluences);
    if (far !== undefined || this.isFar) this.limits = far ?? this.settings.limits;
    this.isFar = far !== undefined;
    return withRoomToEdit(this.limits, this.settings, start, goal);
  }

  judge(result: PathResult, distanceLeft: GoalDistance): Judgement {
    if (result.found) {
      this.noteFound(result.nodes);
      return { verdict: 'ARRIVED', nodes: result.nodes };
    }
    const verdict = this.judgePartial(result, distanceLeft);
    return { verdict, nodes: this.safePart(result.nodes, verdict) };
  }

  /** A chase round a long wall keeps its wide searches until the ordinary range will do. */
  private noteFound(nodes: readonly PathNode[]): void {
    this.links = 0;
    if (this.limits !== this.settings.limits && lengthOf(nodes) < this.settings.limits.maxPathLength) this.reset();
  }

  private judgePartial({ stop, nodes, goal: snapped }: PathResult, distanceLeft: GoalDistance): Verdict {
    if (stop === 'FRONTIER_EXHAUSTED') return 'UNREACHABLE';
    const end = nodes.at(-1)!;
    const waitsForChunks = snapped !== undefined && !this.isLoaded(snapped.x, snapped.z) && this.bordersUnloaded(end);
    if (stop === 'CHUNK_UNLOADED' || waitsForChunks) return 'CHUNK_UNLOADED';
    if (++this.links > MAX_LINKS) return 'GAVE_UP';
    const gains = distanceLeft(nodes[0]!) - distanceLeft(end) >= WORTHWHILE_GAIN;
    const ranOut = stop === 'FRONTIER_TRUNCATED' && this.limits === this.settings.limits;
    if (gains && (ranOut || lengthOf(nodes) >= FULL_LENGTH * this.limits.maxPathLength)) {
      this.limits = this.settings.limits;
      return 'CONTINUE';
    }
    const wasCut = stop === 'FRONTIER_TRUNCATED';
    if (this.isFar ? wasCut && !gains && ++this.farRetries <= MAX_FAR_RETRIES : this.widen(wasCut)) return 'WIDEN';
    return gains ? 'CONTINUE' : 'GAVE_UP';
  }

  /**
   * How much of a partial route to walk. One that leads nowhere is not worth being trapped for. One that leads on may
   * still end in a pit, so a one-way drop in its second half waits for the next search, which sees further beyond it.
   * The mob waits at the last safe node before the drop. If there is none, it goes on to the first one after it.
   */
  private safePart(nodes: readonly PathNode[], verdict: Verdict): readonly PathNode[] {
    if (verdict === 'CHUNK_UNLOADED') return nodes;
    const from = verdict === 'CONTINUE' ? Math.max(nodes.length >> 1, 2) : 1;
    const drop = firstDrop(nodes, this.settings.capabilities.jumpHeight, from);
    if (drop < 0) return nodes;
    const isSafe = safeStopTest(this.blocks, this.box, this.settings);
    // A link that ended at its own start would be searched for again and again.
    const earliest = verdict === 'CONTINUE' ? 1 : 0;
    let end = nodes.findLastIndex((node, index) => index >= earliest && index < drop && isSafe(node));
    if (end < 0) end = nodes.findIndex((node, index) => index >= drop && isSafe(node));
    return end < 0 ? nodes : nodes.slice(0, end + 1);
  }

  private widen(lackedVisits: boolean): boolean {
    const { limits, settings } = this;
    const longest = Math.max(limits.maxPathLength, settings.maxDetour);
    const maxPathLength = Math.min(Math.max(limits.maxPathLength * 2, 4), longest);
    const maxVisited = Math.max(limits.maxVisited, Math.min(Math.max(limits.maxVisited * 4, 64), MAX_WIDE_VISITS));
    // Raising only the limit that was not reached would repeat the same search.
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

import type { Point } from '@mobwise/world-core';
import { breathFor, DIVE_RESERVE, isSubmerged } from '@mobwise/world-core/internal';
import * as At from '../graph/layout';
import { TerrainBit } from '../profiles/terrain';
import type { GroundSearchLimits } from '../request/limits';
import { createResult, type PathNode, type PathResult, type PathStatus, type PathStop } from '../results/path-result';
import { isSealedByWater } from './breath-proof';
import type { Interruption } from './interruption';
import { OpenHeap } from './open-heap';
import type { PathSearch } from './path-search';
import { appendMove, placeOf, positionOf, restingMove } from './route';
import { SEARCH_CEILING_BYTES } from './search-run';
import type { Target } from './targets';

/** One way to a place. A place under water has several if a dearer way gets there with more breath left. */
interface Label {
  readonly node: number;
  readonly parent: Label | undefined;
  readonly move: number;
  readonly cost: number;
  readonly travelled: number;
  /** Ticks since the last breath. */
  readonly spent: number;
}

/** Labels expanded between looks at the clock and the signal. */
const SLICE = 128;
/** Labels to try for a nearer miss, once the goal is proved out of reach. */
const SEALED_PATIENCE = 4096;
/** A dearer way to a place must save this many ticks of breath to be worth following. */
const WORTHWHILE_BREATH = 4;

/** A* over pairs of a place and the breath spent. It is slow, and runs only if the plain search's route would drown. */
class BreathSearch {
  private readonly labels: Label[] = [];
  private readonly heap = new OpenHeap();
  /** For each place that has been expanded, the least breath with which it was. */
  private readonly leastSpent = new Map<number, number>();
  private nearest!: Label;
  private nearestTarget!: Target;
  private remaining = Number.POSITIVE_INFINITY;
  private wasWithheld = false;

  constructor(
    private readonly search: PathSearch,
    private readonly limits: Required<GroundSearchLimits>,
    private visited: number,
  ) {}

  run(start: number, interruption: Interruption): PathResult {
    const { heap, limits } = this;
    const { graph, targets, edgeCosts } = this.search;
    const { x, level, z } = placeOf(graph, start);
    const move = restingMove(graph.space, x, level, z);
    const spent = this.isUnderwater(start) ? limits.breathSpent : 0;
    targets.want(targets.all);
    this.nearest = { node: start, parent: undefined, move, cost: 0, travelled: 0, spent };
    this.nearestTarget = targets.all[0]!;
    this.open(this.nearest);
    while (heap.size > 0) {
      const label = this.labels[heap.pop()]!;
      if (!this.isUseful(label.node, label.spent)) continue;
      const reached = targets.reachedAt(graph.words, label.node);
      if (reached !== undefined) return this.result('FOUND', 'REACHED', label, reached);
      const interrupted = this.visited % SLICE === 0 ? interruption.check() : undefined;
      if (interrupted !== undefined || this.visited >= limits.maxVisited || graph.bytes > SEARCH_CEILING_BYTES)
        return this.result(interrupted ?? 'PARTIAL', 'FRONTIER_TRUNCATED', this.nearest, this.nearestTarget);
      this.expand(label);
    }
    const stop = this.wasWithheld ? 'LENGTH_BOUNDED' : edgeCosts.metUnloaded ? 'CHUNK_UNLOADED' : 'FRONTIER_EXHAUSTED';
    return this.result('PARTIAL', stop, this.nearest, this.nearestTarget);
  }

  private expand(label: Label): void {
    const { graph, edgeCosts } = this.search;
    const { node } = label;
    this.visited++;
    this.leastSpent.set(node, label.spent);
    if (edgeCosts.isSafeToStay(node)) this.offerAsEnd(label);
    graph.expand(node);
    const end = graph.details[node * At.DETAIL_WORDS + At.OUT_END]!;
    for (let edge = graph.details[node * At.DETAIL_WORDS + At.OUT_START]!; edge < end; edge += At.EDGE_WORDS) {
      const link = graph.edges[edge + At.EDGE_LINK]!;
      if (edgeCosts.allows(node, link >> At.NODE_SHIFT, graph.edges[edge + At.EDGE_TERRAIN]!))
        this.follow(label, link >> At.NODE_SHIFT, link & At.MOVE_MASK, edgeCosts.penalty);
    }
  }

  private follow(parent: Label, node: number, move: number, penalty: number): void {
    const { graph } = this.search;
    const { blocks, agent } = graph.space;
    const staysUnder = this.isUnderwater(node);
    let spent = parent.spent;
    if (staysUnder || this.isUnderwater(parent.node))
      spent += breathFor(blocks, positionOf(graph, parent.node), positionOf(graph, node), agent.height);
    if (spent > budgetOf(this.limits)) return;
    if (!this.isUseful(node, staysUnder ? spent : 0)) return;
    const length = graph.distance(parent.node, node);
    const travelled = parent.travelled + length;
    if (travelled > this.limits.maxPathLength) this.wasWithheld = true;
    else
      this.open({ node, parent, move, cost: parent.cost + length + penalty, travelled, spent: staysUnder ? spent : 0 });
  }

  private isUseful(node: number, spent: number): boolean {
    return spent + WORTHWHILE_BREATH <= (this.leastSpent.get(node) ?? Number.POSITIVE_INFINITY);
  }

  private open(label: Label): void {
    const { graph, targets } = this.search;
    this.heap.nextKey = label.cost + this.limits.heuristicWeight * targets.estimate(graph.words, label.node);
    this.heap.push(this.labels.push(label) - 1);
  }

  private offerAsEnd(label: Label): void {
    const { graph, targets } = this.search;
    for (const target of targets.all) {
      const { remaining } = target.measure(graph.words, label.node);
      if (remaining >= this.remaining) continue;
      this.remaining = remaining;
      this.nearest = label;
      this.nearestTarget = target;
    }
  }

  private isUnderwater(node: number): boolean {
    return (this.search.graph.terrainOf(node) & TerrainBit.UNDERWATER) !== 0;
  }

  private result(status: PathStatus, stop: PathStop, end: Label, target: Target): PathResult {
    const { graph } = this.search;
    const route = [end];
    while (route.at(-1)!.parent !== undefined) route.push(route.at(-1)!.parent!);
    const nodes: PathNode[] = [];
    for (const { parent, node, move } of route.reverse()) appendMove(nodes, graph, parent?.node ?? node, node, move);
    return createResult(status, stop, nodes, end.cost, this.visited, target.point ?? positionOf(graph, end.node));
  }
}

function budgetOf({ breath }: Required<GroundSearchLimits>): number {
  return breath - DIVE_RESERVE;
}

/** Whether a mob would run out of breath on a route. It takes a full breath in air. */
function wouldDrown({ graph }: PathSearch, nodes: readonly PathNode[], limits: Required<GroundSearchLimits>): boolean {
  const { blocks, agent } = graph.space;
  const isUnder = ({ x, y, z }: Point): boolean => isSubmerged(blocks, Math.floor(x), y, Math.floor(z), agent.height);
  let spent = isUnder(nodes[0]!) ? limits.breathSpent : 0;
  for (let i = 1; i < nodes.length; i++) {
    spent += breathFor(blocks, nodes[i - 1]!, nodes[i]!, agent.height);
    if (spent > budgetOf(limits)) return true;
    if (!isUnder(nodes[i]!)) spent = 0;
  }
  return false;
}

/**
 * The plain search ignores breath, which keeps it quick and its proofs sound. This returns its result if the mob can
 * hold its breath along it, and otherwise searches again.
 */
export function withinBreath(
  search: PathSearch,
  start: Point,
  result: PathResult,
  limits: Required<GroundSearchLimits>,
  interruption: Interruption,
): PathResult {
  const { graph, snap } = search;
  if (
    limits.breath === Number.POSITIVE_INFINITY ||
    !wouldDrown(search, result.nodes, limits) ||
    !snap.find(start, true)
  )
    return result;
  const startNode = graph.nodeAt(snap.x, snap.level, snap.z);
  const isSealed = result.stop === 'FRONTIER_EXHAUSTED' || isSealedByWater(search, startNode, budgetOf(limits));
  // With no route to find, the search only looks for a place near the goal to wait at.
  if (isSealed) limits = { ...limits, maxVisited: Math.min(limits.maxVisited, result.visited + SEALED_PATIENCE) };
  let safe = new BreathSearch(search, limits, result.visited).run(startNode, interruption);
  if (safe.nodes.length === 1 && safe.status === 'PARTIAL' && !search.edgeCosts.isSafeToStay(startNode)) {
    // The mob has too little breath for any way to air. Its best chance is still to take one.
    safe = new BreathSearch(search, { ...limits, breathSpent: 0 }, safe.visited).run(startNode, interruption);
  }
  return isSealed && safe.status === 'PARTIAL' ? { ...safe, stop: 'FRONTIER_EXHAUSTED' } : safe;
}

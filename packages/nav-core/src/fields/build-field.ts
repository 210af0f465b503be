import type { Point } from '@mobwise/world-core';
import { type BlockReader, breathFor, DIVE_RESERVE } from '@mobwise/world-core/internal';
import { grown } from '../graph/growth';
import { expandIncoming } from '../graph/incoming';
import * as At from '../graph/layout';
import type { NavGraph } from '../graph/nav-graph';
import { TerrainBit } from '../profiles/terrain';
import { resolveLimits } from '../request/limits';
import type { SearchControl } from '../request/search-control';
import type { EdgeCosts } from '../search/edge-costs';
import type { Interruption } from '../search/interruption';
import { OpenHeap } from '../search/open-heap';
import { claimGraphCache, costTableFor, interruptionOf, type MobSettings, searchFor } from '../search/planner';
import { positionOf } from '../search/route';
import { SEARCH_CEILING_BYTES } from '../search/search-run';
import * as Field from './field-data';

const SLICE = 256;

/**
 * Dijkstra's search backwards from one node, which writes each place out as it is settled. A node's PARENT holds the
 * index of the next place towards the target, and the move to there.
 */
class ReverseSearch {
  places: Int32Array = new Int32Array(1024 * Field.PLACE_WORDS);
  count = 0;
  private floats: Float32Array = new Float32Array(this.places.buffer);
  private readonly heap = new OpenHeap();
  /** For each node under water, the ticks of breath that its route takes to reach air. */
  private readonly breathNeeded = new Map<number, number>();
  private readonly openStamp: number;
  private readonly closedStamp: number;

  constructor(
    private readonly graph: NavGraph,
    private readonly edgeCosts: EdgeCosts,
    private readonly maxLength: number,
    private readonly breath: number,
  ) {
    this.openStamp = ++graph.lastStamp;
    this.closedStamp = ++graph.lastStamp;
  }

  run(target: number, maxPlaces: number, interruption: Interruption): void {
    const { graph, heap } = this;
    graph.words.fill(0, target * At.NODE_WORDS, target * At.NODE_WORDS + At.X);
    graph.words[target * At.NODE_WORDS + At.STAMP] = this.openStamp;
    heap.push(target);
    while (heap.size > 0 && this.count < maxPlaces) {
      if (this.count % SLICE === 0 && (interruption.check() || graph.bytes > SEARCH_CEILING_BYTES)) return;
      const node = heap.pop();
      if (graph.words[node * At.NODE_WORDS + At.STAMP] !== this.openStamp) continue;
      graph.words[node * At.NODE_WORDS + At.STAMP] = this.closedStamp;
      expandIncoming(graph, node);
      this.relaxIncoming(node, this.settle(node));
    }
  }

  private settle(node: number): number {
    const { graph } = this;
    const from = node * At.NODE_WORDS;
    const to = this.count * Field.PLACE_WORDS;
    if (to === this.places.length) {
      this.places = grown(this.places);
      this.floats = new Float32Array(this.places.buffer);
    }
    this.places[to + Field.PLACE_X] = graph.words[from + At.X]!;
    this.places[to + Field.PLACE_LEVEL] = graph.words[from + At.LEVEL]!;
    this.places[to + Field.PLACE_Z] = graph.words[from + At.Z]!;
    this.places[to + Field.PLACE_NEXT] = graph.words[from + At.PARENT]! >> At.PARENT_SHIFT;
    this.places[to + Field.PLACE_MOVE] = graph.words[from + At.PARENT]! & At.MOVE_MASK;
    this.floats[to + Field.PLACE_COST] = graph.costs[node * At.NODE_DOUBLES]!;
    this.floats[to + Field.PLACE_LENGTH] = graph.floats[from + At.TRAVELLED]!;
    return this.count++;
  }

  /** Whether a mob can go from `source` through `node` to air on one breath. If so, notes what it needs at `source`. */
  private holdsBreath(source: number, node: number): boolean {
    const { graph, breathNeeded } = this;
    const { blocks, agent } = graph.space;
    const startsUnder = (graph.terrainOf(source) & TerrainBit.UNDERWATER) !== 0;
    if (!startsUnder && !breathNeeded.has(node)) return true;
    const step = breathFor(blocks, positionOf(graph, source), positionOf(graph, node), agent.height);
    const needed = step + (breathNeeded.get(node) ?? 0);
    if (needed > this.breath - DIVE_RESERVE) return false;
    if (startsUnder) breathNeeded.set(source, needed);
    return true;
  }

  private relaxIncoming(node: number, place: number): void {
    const { graph, edgeCosts, openStamp, closedStamp } = this;
    const { words, costs, floats, reverse, edges } = graph;
    const costHere = costs[node * At.NODE_DOUBLES]!;
    const lengthHere = floats[node * At.NODE_WORDS + At.TRAVELLED]!;
    const end = reverse[node * At.DETAIL_WORDS + At.IN_END]!;
    for (let edge = reverse[node * At.DETAIL_WORDS + At.IN_START]!; edge < end; edge += At.EDGE_WORDS) {
      const link = edges[edge + At.EDGE_LINK]!;
      const source = link >> At.NODE_SHIFT;
      const stamp = words[source * At.NODE_WORDS + At.STAMP];
      if (stamp === closedStamp) continue;
      const terrain = edges[edge + At.EDGE_TERRAIN]!;
      const isPriced = (terrain & edgeCosts.mask) !== 0;
      if (isPriced && !edgeCosts.allows(source, node, terrain)) continue;
      const step = At.SHORT_LENGTH[(link >> At.SQUARE_SHIFT) & At.SQUARE_MASK]! || graph.distance(source, node);
      const cost = costHere + step + (isPriced ? edgeCosts.penalty : 0);
      if ((stamp === openStamp && cost >= costs[source * At.NODE_DOUBLES]!) || lengthHere + step > this.maxLength)
        continue;
      const isUnderwater = ((graph.terrainOf(source) | terrain) & TerrainBit.UNDERWATER) !== 0;
      if (isUnderwater && !this.holdsBreath(source, node)) continue;
      const at = source * At.NODE_WORDS;
      costs[source * At.NODE_DOUBLES] = cost;
      floats[at + At.TRAVELLED] = lengthHere + step;
      words[at + At.STAMP] = openStamp;
      words[at + At.PARENT] = (place << At.PARENT_SHIFT) | (link & At.MOVE_MASK);
      this.heap.nextKey = cost;
      this.heap.push(source);
    }
  }
}

function indexPlaces(places: Int32Array): Int32Array {
  const count = places.length / Field.PLACE_WORDS;
  const slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * count + 1)));
  for (let place = 0, at = 0; place < count; place++, at += Field.PLACE_WORDS) {
    let slot = Field.slotOf(
      slots,
      places[at + Field.PLACE_X]!,
      places[at + Field.PLACE_LEVEL]!,
      places[at + Field.PLACE_Z]!,
    );
    while (slots[slot] !== 0) slot = (slot + 1) & (slots.length - 1);
    slots[slot] = place + 1;
  }
  return slots;
}

/**
 * Searches backwards from a point for the cheapest route to it from every place around, as far as the request's
 * `maxPathLength` and `maxVisited` allow. It throws what a user's code throws, and may have raced any edit after its
 * `revision`.
 * A `home` influence depends on the start, so requests that have one must not share a field.
 */
export function buildTargetField(
  blocks: BlockReader,
  request: MobSettings & { readonly goal: Point },
  control?: SearchControl,
): Field.TargetFieldData {
  const cache = claimGraphCache(blocks);
  try {
    const { graph, snap, edgeCosts } = searchFor(cache, request);
    const { maxPathLength, maxVisited, breath, breathSpent } = resolveLimits(request.limits);
    const search = new ReverseSearch(graph, edgeCosts, maxPathLength, breath - breathSpent);
    const node = snap.find(request.goal, false) ? graph.nodeAt(snap.x, snap.level, snap.z) : 0;
    edgeCosts.begin(costTableFor(request), request.influences, request.goal);
    if (node !== 0 && !graph.drownsAt(node)) search.run(node, maxVisited, interruptionOf(control));

    const places = search.places.slice(0, search.count * Field.PLACE_WORDS);
    const target = node === 0 ? undefined : positionOf(graph, node);
    return { places, slots: indexPlaces(places), target, revision: cache.revision, visited: search.count };
  } finally {
    cache.release();
  }
}

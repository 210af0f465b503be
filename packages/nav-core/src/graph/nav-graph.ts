import { type CellBounds, WORLD_LIMIT } from '@mobwise/world-core/internal';
import { terrainOfLanding } from '../moves/landings';
import { Move, type MoveSink, type MoveSource } from '../moves/move';
import { moveSourcesOf } from '../moves/move-sources';
import { type OffCentreSink, OffCentreSteps } from '../moves/off-centre-steps';
import { LANDING_TERRAIN, TERRAIN_TYPES, TerrainBit } from '../profiles/terrain';
import { MOVEMENTS } from '../results/path-result';
import { heightOf, isWholeLevel, LEVEL_SHIFT, pocketOf } from '../space/levels';
import type { Space } from '../space/space';
import { ColumnIndex } from './column-index';
import { grown, resized } from './growth';
import * as At from './layout';
import type { Overlay } from './overlay';
import { PlainGround } from './plain-ground';
import { nodesOfRecentAreas } from './recent-areas';

At.requireRoom(MOVEMENTS.length, TERRAIN_TYPES.length);

/** The terrain that a movement implies, by its code. */
const TERRAIN_OF_MOVE = Int32Array.from(MOVEMENTS, (_, move) => {
  if (move === Move.CLIMB) return TerrainBit.CLIMBING;
  if (move === Move.BREACH) return TerrainBit.BREACH;
  if (move === Move.FLY) return TerrainBit.OPEN;
  return move === Move.SWIM ? 0 : TerrainBit.WALKABLE;
});
const DRY = TerrainBit.WALKABLE | TerrainBit.OPEN;

const FIRST_NODES = 512;
/** Edges that fill fewer words than this are not worth reclaiming. */
const EDGE_WORDS_WORTH_RECLAIMING = 1 << 18;

/** An edge's `SQUARE_MASK` field. */
function shortSquare(dx: number, dy: number, dz: number): number {
  const square = Math.imul(dx, dx) + Math.imul(dy, dy) + Math.imul(dz, dz);
  return square > At.SQUARE_MASK ? 0 : square;
}

/**
 * The places of one agent type in one world, and the moves between them, each worked out when it is first needed
 * and kept until a block near it changes. See `layout.ts`. Any call that can add a node or an edge can also replace
 * the arrays.
 */
export class NavGraph implements MoveSink, OffCentreSink {
  words: Int32Array = new Int32Array(FIRST_NODES * At.NODE_WORDS);
  costs: Float64Array = new Float64Array(this.words.buffer);
  floats: Float32Array = new Float32Array(this.words.buffer);
  details: Int32Array = new Int32Array(FIRST_NODES * At.DETAIL_WORDS);
  reverse: Int32Array = new Int32Array(0);
  edges: Int32Array = new Int32Array(FIRST_NODES * 4 * At.EDGE_WORDS);
  nodeCount = 1;
  /** The latest stamp that a search has used. */
  lastStamp = 0;
  readonly overlays: Overlay[] = [];
  readonly plain: PlainGround;
  /** The expanded nodes that lie beside thin shapes. Their moves depend on blocks further away than other nodes'. */
  readonly besideThinShapes: Set<number> = new Set();

  private readonly index: ColumnIndex;
  private readonly sources: readonly MoveSource[];
  private readonly offCentre: OffCentreSteps;
  /** The first edge is never used, so that no range ends at 0. */
  private edgeEnd: number = At.EDGE_WORDS;
  private deadEdgeWords = 0;
  // The place whose moves are being found.
  private firstEdge = 0;
  private isOnPlainGround = false;
  private fromX = 0;
  private fromLevel = 0;
  private fromZ = 0;

  constructor(readonly space: Space) {
    const { walks, dives, climbsWalls } = space.agent;
    // A walker has only a place or two in sixteen cells of a column, but a flier, diver or climber can have one in
    // each.
    this.index = new ColumnIndex(walks && !dives && !climbsWalls ? 4 : 1);
    this.plain = new PlainGround(space);
    this.sources = moveSourcesOf(space);
    this.offCentre = new OffCentreSteps(space);
  }

  get bytes(): number {
    const { words, details, reverse, edges, index } = this;
    return (words.length + details.length + reverse.length + edges.length) * 4 + index.bytes + this.plain.bytes;
  }

  /** The node of a place, which is added if it is new. The caller must know that the place exists. */
  nodeAt(x: number, level: number, z: number): number {
    const column = this.index.locate(x, level >> LEVEL_SHIFT, z);
    let node = this.index.heads[column]!;
    while (node !== 0 && this.words[node * At.NODE_WORDS + At.LEVEL] !== level) {
      node = this.details[node * At.DETAIL_WORDS + At.SAME_COLUMN]!;
    }
    return node === 0 ? this.addNode(column, x, level, z) : node;
  }

  terrainOf(node: number): number {
    return this.details[node * At.DETAIL_WORDS + At.TERRAIN]! || this.surveyTerrain(node);
  }

  /** Whether the place is under water for a mob that dives on its breath. No route of such a mob ends there. */
  drownsAt(node: number): boolean {
    return this.space.agent.divesOnBreath && (this.terrainOf(node) & TerrainBit.UNDERWATER) !== 0;
  }

  /** The length of an edge between two nodes, in blocks. */
  distance(from: number, to: number): number {
    const { words } = this;
    const dx = words[to * At.NODE_WORDS + At.X]! - words[from * At.NODE_WORDS + At.X]!;
    const dy = heightOf(words[to * At.NODE_WORDS + At.LEVEL]!) - heightOf(words[from * At.NODE_WORDS + At.LEVEL]!);
    const dz = words[to * At.NODE_WORDS + At.Z]! - words[from * At.NODE_WORDS + At.Z]!;
    return Math.sqrt(dx * dx + dy * dy + dz * dz);
  }

  /** Whether the node's outgoing edges are known. Unlike `expand`, this is small enough to be inlined. */
  isExpanded(node: number): boolean {
    return this.details[node * At.DETAIL_WORDS + At.OUT_END] !== 0;
  }

  expand(node: number): void {
    if (!this.isExpanded(node)) this.findEdges(node);
  }

  /** Makes `reverse` cover every node so far. */
  coverReverse(): Int32Array {
    if (this.reverse.length < this.details.length) this.reverse = resized(this.reverse, this.details.length);
    return this.reverse;
  }

  /** Where the edge from one node to another lies in `edges`, or 0 if there is none. */
  edgeBetween(from: number, to: number): number {
    this.expand(from);
    const { details, edges } = this;
    const end = details[from * At.DETAIL_WORDS + At.OUT_END]!;
    for (let edge = details[from * At.DETAIL_WORDS + At.OUT_START]!; edge < end; edge += At.EDGE_WORDS) {
      if (edges[edge + At.EDGE_LINK]! >> At.NODE_SHIFT === to) return edge;
    }
    return 0;
  }

  /** Records a node's incoming edges: each of `sources` that has an edge to it, with 0 for an unloaded chunk. */
  setIncoming(node: number, sources: readonly number[]): void {
    // Expand the sources first, because that appends edges too, and the incoming edges must be contiguous.
    for (const source of sources) if (source !== 0) this.expand(source);
    const start = this.edgeEnd;
    for (const source of sources) {
      if (source === 0) {
        this.addUnloaded();
        continue;
      }
      const edge = this.edgeBetween(source, node);
      if (edge === 0) continue;
      const fields = this.edges[edge + At.EDGE_LINK]! & At.LINK_FIELDS;
      this.addEdge((source << At.NODE_SHIFT) | fields, this.edges[edge + At.EDGE_TERRAIN]!);
    }
    const reverse = this.coverReverse();
    reverse[node * At.DETAIL_WORDS + At.IN_START] = start;
    reverse[node * At.DETAIL_WORDS + At.IN_END] = this.edgeEnd;
  }

  /** The terrain of a move that ends at `node`, `rise` levels higher than it began. */
  terrainOfMove(node: number, move: number, rise: number, brushed: number): number {
    const terrain = this.terrainOf(node);
    const met = terrain | brushed | (TERRAIN_OF_MOVE[move]! & (terrain & TerrainBit.WATER ? ~DRY : -1));
    return met & LANDING_TERRAIN ? terrainOfLanding(this.space.agent, met, move, rise) : met;
  }

  addMove(x: number, level: number, z: number, move: number, brushed: number): void {
    if (Math.abs(x) > WORLD_LIMIT || Math.abs(z) > WORLD_LIMIT) return;
    const node = this.nodeAt(x, level, z);
    const dx = x - this.fromX;
    const rise = level - this.fromLevel;
    const dz = z - this.fromZ;
    const square = isWholeLevel(rise) ? shortSquare(dx, rise >> LEVEL_SHIFT, dz) : 0;
    const met = this.terrainOfMove(node, move, rise, brushed);
    this.addEdge((node << At.NODE_SHIFT) | (square << At.SQUARE_SHIFT) | move, met);
  }

  hasMove(x: number, level: number, z: number): boolean {
    const { words, edges } = this;
    for (let edge = this.firstEdge; edge < this.edgeEnd; edge += At.EDGE_WORDS) {
      const at = (edges[edge + At.EDGE_LINK]! >> At.NODE_SHIFT) * At.NODE_WORDS;
      if (at !== 0 && words[at + At.X] === x && words[at + At.LEVEL] === level && words[at + At.Z] === z) return true;
    }
    return false;
  }

  addOffCentreMove(x: number, level: number, z: number, move: number, brushed: number): void {
    // Where a straight step joins the same two places, it is the only edge between them.
    if (this.hasMove(x, level, z)) return;
    const edge = this.edgeEnd;
    this.addMove(x, level, z, move, brushed | TerrainBit.NARROW);
    if (this.edgeEnd > edge) this.edges[edge + At.EDGE_LINK]! |= At.OFF_CENTRE_MOVE;
  }

  notePlainGround(): void {
    this.isOnPlainGround = true;
  }

  addUnloaded(): void {
    this.addEdge(0, At.ANY_EDGE | At.UNLOADED_EDGE);
  }

  /** Works out a place's terrain afresh, and keeps it. */
  surveyTerrain(node: number): number {
    const { words } = this;
    const at = node * At.NODE_WORDS;
    const terrain =
      this.space.terrain.ofPlace(words[at + At.X]!, words[at + At.LEVEL]!, words[at + At.Z]!) | At.ANY_EDGE;
    this.details[node * At.DETAIL_WORDS + At.TERRAIN] = terrain;
    return terrain;
  }

  /** Visits the nodes whose feet are in the bounds. */
  forEachIn(bounds: CellBounds, visit: (node: number) => void): void {
    this.index.forEachIn(bounds, (first) => {
      for (let node = first; node !== 0; node = this.details[node * At.DETAIL_WORDS + At.SAME_COLUMN]!) {
        const y = this.words[node * At.NODE_WORDS + At.LEVEL]! >> LEVEL_SHIFT;
        if (y >= bounds.minY && y <= bounds.maxY) visit(node);
      }
    });
  }

  forgetOutgoing(node: number): void {
    this.forgetEdges(this.details, node * At.DETAIL_WORDS + At.OUT_START);
  }

  forgetIncoming(node: number): void {
    this.forgetEdges(this.reverse, node * At.DETAIL_WORDS + At.IN_START);
  }

  /** Edges are only appended, so this drops them all once three quarters have been forgotten. */
  reclaimEdges(): void {
    if (this.edgeEnd <= EDGE_WORDS_WORTH_RECLAIMING || this.deadEdgeWords * 4 <= this.edgeEnd * 3) return;
    for (let node = 1; node < this.nodeCount; node++) this.details[node * At.DETAIL_WORDS + At.OUT_END] = 0;
    this.reverse.fill(0);
    this.edgeEnd = At.EDGE_WORDS;
    this.deadEdgeWords = 0;
  }

  /** Keeps only the areas that were searched most recently, within `total` bytes. Every node gets a new number. */
  evict(total: number): void {
    this.plain.evict(total / 2);
    const bytes = total - this.plain.bytes;
    const { words, details, edges, nodeCount } = this;
    const inUse = (nodeCount * (At.NODE_WORDS + At.DETAIL_WORDS) + this.edgeEnd) * 4 + this.index.bytes;
    // Half is left free, or the next search would double the arrays.
    const kept = nodesOfRecentAreas(words, nodeCount, (nodeCount * bytes) / inUse / 2);
    const besideThinShapes = new Set(this.besideThinShapes);
    this.clear(2 * kept.length, Math.ceil((2 * kept.length * this.edgeEnd) / nodeCount / At.EDGE_WORDS));
    const renumbered = new Int32Array(nodeCount);
    for (const old of kept) {
      const at = old * At.NODE_WORDS;
      const node = this.nodeAt(words[at + At.X]!, words[at + At.LEVEL]!, words[at + At.Z]!);
      renumbered[old] = node;
      this.words[node * At.NODE_WORDS + At.STAMP] = words[at + At.STAMP]!;
      this.details[node * At.DETAIL_WORDS + At.TERRAIN] = details[old * At.DETAIL_WORDS + At.TERRAIN]!;
      if (besideThinShapes.has(old)) this.besideThinShapes.add(node);
    }
    for (const old of kept) this.copyEdges(renumbered[old]!, details, old * At.DETAIL_WORDS, edges, renumbered);
  }

  private addNode(column: number, x: number, level: number, z: number): number {
    const node = this.nodeCount++;
    const at = node * At.NODE_WORDS;
    if (at === this.words.length) this.growNodes();
    this.words[at + At.X] = x;
    this.words[at + At.LEVEL] = level;
    this.words[at + At.Z] = z;
    this.details[node * At.DETAIL_WORDS + At.SAME_COLUMN] = this.index.heads[column]!;
    this.index.heads[column] = node;
    return node;
  }

  private findEdges(node: number): void {
    const { words, sources } = this;
    const at = node * At.NODE_WORDS;
    const start = this.edgeEnd;
    this.firstEdge = start;
    this.isOnPlainGround = false;
    this.fromX = words[at + At.X]!;
    this.fromLevel = words[at + At.LEVEL]!;
    this.fromZ = words[at + At.Z]!;
    if (pocketOf(this.fromLevel) === 0)
      for (let i = 0; i < sources.length; i++) sources[i]!.findMoves(this.fromX, this.fromLevel, this.fromZ, this);
    if (!this.isOnPlainGround && this.offCentre.findMoves(this.fromX, this.fromLevel, this.fromZ, this))
      this.besideThinShapes.add(node);
    this.details[node * At.DETAIL_WORDS + At.OUT_START] = start;
    this.details[node * At.DETAIL_WORDS + At.OUT_END] = this.edgeEnd;
  }

  /** `at` is where the start of a range of edges lies in `ranges`, with its end in the next word. */
  private forgetEdges(ranges: Int32Array, at: number): void {
    if (at >= ranges.length || ranges[at + 1] === 0) return;
    this.deadEdgeWords += ranges[at + 1]! - ranges[at]!;
    ranges[at + 1] = 0;
  }

  private clear(nodes: number, edges: number): void {
    this.words = new Int32Array((FIRST_NODES + nodes) * At.NODE_WORDS);
    this.costs = new Float64Array(this.words.buffer);
    this.floats = new Float32Array(this.words.buffer);
    this.details = new Int32Array((FIRST_NODES + nodes) * At.DETAIL_WORDS);
    this.reverse = new Int32Array(0);
    this.edges = new Int32Array((FIRST_NODES + edges) * At.EDGE_WORDS);
    this.index.clear();
    this.besideThinShapes.clear();
    this.nodeCount = 1;
    this.edgeEnd = At.EDGE_WORDS;
    this.deadEdgeWords = 0;
  }

  /** Gives a node the edges that it had before an eviction, unless one of them leads to a node that has gone. */
  private copyEdges(node: number, details: Int32Array, at: number, edges: Int32Array, renumbered: Int32Array): void {
    const start = this.edgeEnd;
    const end = details[at + At.OUT_END]!;
    if (end === 0) return;
    for (let edge = details[at + At.OUT_START]!; edge < end; edge += At.EDGE_WORDS) {
      const link = edges[edge + At.EDGE_LINK]!;
      const next = renumbered[link >> At.NODE_SHIFT]!;
      if (next === 0 && link !== 0) {
        this.edgeEnd = start;
        return;
      }
      this.addEdge((next << At.NODE_SHIFT) | (link & At.LINK_FIELDS), edges[edge + At.EDGE_TERRAIN]!);
    }
    this.details[node * At.DETAIL_WORDS + At.OUT_START] = start;
    this.details[node * At.DETAIL_WORDS + At.OUT_END] = this.edgeEnd;
  }

  private addEdge(link: number, terrain: number): void {
    const edge = this.edgeEnd;
    if (edge === this.edges.length) this.edges = grown(this.edges);
    this.edges[edge + At.EDGE_LINK] = link;
    this.edges[edge + At.EDGE_TERRAIN] = terrain;
    this.edgeEnd = edge + At.EDGE_WORDS;
  }

  private growNodes(): void {
    if (this.nodeCount > At.MAX_NODES) throw new RangeError(`A graph has room for ${At.MAX_NODES} nodes`);
    this.words = grown(this.words);
    this.costs = new Float64Array(this.words.buffer);
    this.floats = new Float32Array(this.words.buffer);
    this.details = resized(this.details, (this.words.length / At.NODE_WORDS) * At.DETAIL_WORDS);
  }
}

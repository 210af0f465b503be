import { type CellBounds, WORLD_LIMIT } from '@mobwise/world-core/internal';
import { Move, type MoveSink, type MoveSource } from '../moves/move';
import { repertoireOf } from '../moves/repertoire';
import { TerrainBit } from '../profiles/terrain';
import { MOVEMENTS } from '../results/path-result';
import { heightOf, LEVEL_SHIFT } from '../space/levels';
import type { Space } from '../space/space';
import { CellIndex } from './cell-index';
import { doubled } from './growth';
import * as At from './layout';

/** The terrain that a movement implies, by its code. */
const TERRAIN_OF_MOVE = Int32Array.from(MOVEMENTS, (_, move) => {
  if (move === Move.CLIMB) return TerrainBit.CLIMBING;
  if (move === Move.BREACH) return TerrainBit.BREACH;
  if (move === Move.FLY) return TerrainBit.OPEN;
  return move === Move.SWIM ? 0 : TerrainBit.WALKABLE;
});
const DRY = TerrainBit.WALKABLE | TerrainBit.OPEN;

const FIRST_NODES = 512;
/** Edges are only ever appended. They are all dropped once most are dead, unless there are fewer words than this. */
const EDGE_WORDS_WORTH_RECLAIMING = 1 << 18;

/**
 * The places of one kind of body in one world, and the moves between them, each worked out when it is first needed
 * and kept until a block near it changes. See `layout.ts`. Any call that can add a node or an edge can also replace
 * the arrays.
 */
export class PlaceGraph implements MoveSink {
  words: Int32Array = new Int32Array(FIRST_NODES * At.NODE_WORDS);
  costs: Float64Array = new Float64Array(this.words.buffer);
  floats: Float32Array = new Float32Array(this.words.buffer);
  details: Int32Array = new Int32Array(FIRST_NODES * At.NODE_WORDS);
  edges: Int32Array = new Int32Array(FIRST_NODES * 8 * At.EDGE_WORDS);
  edgeFloats: Float32Array = new Float32Array(this.edges.buffer);
  nodeCount = 1;
  /** The latest stamp that a search has used. */
  lastStamp = 0;

  private readonly index = new CellIndex();
  private readonly sources: readonly MoveSource[];
  /** The first edge is never used, so that no range ends at 0. */
  private edgeEnd: number = At.EDGE_WORDS;
  private deadEdgeWords = 0;
  /** Where in `words` the node lies whose moves are being added. */
  private source = 0;

  constructor(readonly space: Space) {
    this.sources = repertoireOf(space);
  }

  get bytes(): number {
    return this.words.byteLength + this.details.byteLength + this.edges.byteLength + this.index.bytes;
  }

  /** The node of a place, which the caller knows to exist. */
  nodeAt(x: number, level: number, z: number): number {
    const cell = this.index.locate(x, level >> LEVEL_SHIFT, z);
    const first = this.index.cells[cell]!;
    for (let node = first; node !== 0; node = this.details[node * At.NODE_WORDS + At.SAME_CELL]!) {
      if (this.words[node * At.NODE_WORDS + At.LEVEL] === level) return node;
    }
    const node = this.nodeCount++;
    const at = node * At.NODE_WORDS;
    if (at === this.words.length) this.growNodes();
    this.words[at + At.X] = x;
    this.words[at + At.LEVEL] = level;
    this.words[at + At.Z] = z;
    this.details[at + At.SAME_CELL] = first;
    this.index.cells[cell] = node;
    return node;
  }

  terrainOf(node: number): number {
    const at = node * At.NODE_WORDS;
    const { words, details } = this;
    details[at + At.TERRAIN] ||=
      this.space.terrain.ofPlace(words[at + At.X]!, words[at + At.LEVEL]!, words[at + At.Z]!) | At.ANY_EDGE;
    return details[at + At.TERRAIN]!;
  }

  /** Makes sure that the node's outgoing edges are known. */
  expand(node: number): void {
    const at = node * At.NODE_WORDS;
    if (this.details[at + At.OUT_END] !== 0) return;
    const { words, sources } = this;
    const start = this.edgeEnd;
    this.source = at;
    for (let i = 0; i < sources.length; i++)
      sources[i]!.findMoves(words[at + At.X]!, words[at + At.LEVEL]!, words[at + At.Z]!, this);
    this.details[at + At.OUT_START] = start;
    this.details[at + At.OUT_END] = this.edgeEnd;
  }

  /** Where the edge from one node to another lies in `edges`, or 0 if there is none. */
  edgeBetween(from: number, to: number): number {
    this.expand(from);
    const { details, edges } = this;
    const end = details[from * At.NODE_WORDS + At.OUT_END]!;
    for (let edge = details[from * At.NODE_WORDS + At.OUT_START]!; edge < end; edge += At.EDGE_WORDS) {
      if (edges[edge + At.EDGE_NODE] === to) return edge;
    }
    return 0;
  }

  /** Records a node's incoming edges: each of `sources` that has an edge to it, with 0 for an unloaded chunk. */
  setIncoming(node: number, sources: readonly number[]): void {
    // First, since expanding appends edges too, and the incoming ones must lie together.
    for (const source of sources) if (source !== 0) this.expand(source);
    const start = this.edgeEnd;
    for (const source of sources) {
      if (source === 0) {
        this.addUnloaded();
        continue;
      }
      const edge = this.edgeBetween(source, node);
      if (edge === 0) continue;
      const copy = this.addEdge(source, this.edges[edge + At.EDGE_INFO]!);
      this.edges[copy + At.EDGE_LENGTH] = this.edges[edge + At.EDGE_LENGTH]!;
    }
    this.details[node * At.NODE_WORDS + At.IN_START] = start;
    this.details[node * At.NODE_WORDS + At.IN_END] = this.edgeEnd;
  }

  addMove(x: number, level: number, z: number, move: number, brushed: number): void {
    if (Math.abs(x) > WORLD_LIMIT || Math.abs(z) > WORLD_LIMIT) return;
    const node = this.nodeAt(x, level, z);
    const terrain = this.terrainOf(node);
    const implied = TERRAIN_OF_MOVE[move]! & (terrain & TerrainBit.WATER ? ~DRY : -1);
    const edge = this.addEdge(node, terrain | implied | brushed | (move << At.MOVE_SHIFT));
    const { words, source } = this;
    const dx = x - words[source + At.X]!;
    const dy = heightOf(level - words[source + At.LEVEL]!);
    const dz = z - words[source + At.Z]!;
    this.edgeFloats[edge + At.EDGE_LENGTH] = Math.sqrt(dx * dx + dy * dy + dz * dz);
  }

  addUnloaded(): void {
    const edge = this.addEdge(0, At.ANY_EDGE | At.UNLOADED_EDGE);
    this.edgeFloats[edge + At.EDGE_LENGTH] = 1;
  }

  /** Forgets all that was worked out from the blocks within `changed`. */
  invalidate(changed: CellBounds): void {
    this.forEachNear(changed, 1, (at) => {
      this.forgetEdges(at + At.OUT_START);
      this.details[at + At.TERRAIN] = 0;
    });
    this.forEachNear(changed, 2, (at) => this.forgetEdges(at + At.IN_START));
    if (this.edgeEnd > EDGE_WORDS_WORTH_RECLAIMING && this.deadEdgeWords * 4 > this.edgeEnd * 3) this.forgetAllEdges();
  }

  /**
   * Visits, by its offset in `words`, each node whose moves can depend on the blocks within `changed`; or, for two
   * `moves`, each node that one of those can lead to.
   */
  forEachNear(changed: CellBounds, moves: 1 | 2, visit: (at: number) => void): void {
    const { span, reachSideways, reachDown, reachUp } = this.space.kind;
    const further = moves === 2 ? Math.max(reachDown, reachUp) : 0;
    const bounds = {
      minX: changed.minX - reachSideways * moves - span + 1,
      minY: changed.minY - reachUp - further,
      minZ: changed.minZ - reachSideways * moves - span + 1,
      maxX: changed.maxX + reachSideways * moves,
      maxY: changed.maxY + reachDown + further,
      maxZ: changed.maxZ + reachSideways * moves,
    };
    this.index.forEachIn(bounds, (first) => {
      for (let node = first; node !== 0; node = this.details[node * At.NODE_WORDS + At.SAME_CELL]!)
        visit(node * At.NODE_WORDS);
    });
  }

  /** `range` is where a start and an end lie in `details`. */
  private forgetEdges(range: number): void {
    const { details } = this;
    if (details[range + 1] !== 0) this.deadEdgeWords += details[range + 1]! - details[range]!;
    details[range + 1] = 0;
  }

  private forgetAllEdges(): void {
    for (let at = 0; at < this.nodeCount * At.NODE_WORDS; at += At.NODE_WORDS) {
      this.details[at + At.OUT_END] = 0;
      this.details[at + At.IN_END] = 0;
    }
    this.edgeEnd = At.EDGE_WORDS;
    this.deadEdgeWords = 0;
  }

  private addEdge(node: number, info: number): number {
    const edge = this.edgeEnd;
    if (edge === this.edges.length) {
      this.edges = doubled(this.edges);
      this.edgeFloats = new Float32Array(this.edges.buffer);
    }
    this.edges[edge + At.EDGE_NODE] = node;
    this.edges[edge + At.EDGE_INFO] = info;
    this.edgeEnd = edge + At.EDGE_WORDS;
    return edge;
  }

  private growNodes(): void {
    this.words = doubled(this.words);
    this.costs = new Float64Array(this.words.buffer);
    this.floats = new Float32Array(this.words.buffer);
    this.details = doubled(this.details);
  }
}

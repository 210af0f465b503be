import * as At from '../graph/layout';
import type { NavGraph } from '../graph/nav-graph';
import { LEVEL_SHIFT, LEVELS_PER_BLOCK } from '../space/levels';
import type { PlainLayer } from './plain-layer';
import { placeKey } from './region';
import { BELOW, columnAt, highestBit, IN_SECTION, lowestBit, MARGIN, ROW, WINDOW_COLUMNS } from './section-blocks';
import type { TerrainKinds } from './terrain-kinds';

/** All bits for a column of the section itself, and none for one of the margin. */
const INSIDE = new Int32Array(WINDOW_COLUMNS);
for (let z = 0; z < 16; z++) INSIDE.fill(IN_SECTION, columnAt(0, z), columnAt(16, z));

/**
 * Finds the places of one region. It spreads over plain places by their masks, and asks the graph about all others. The
 * rule that joins two places reads the same from either, so the region is the same whichever place it begins at.
 */
export class RegionFlood {
  layer!: PlainLayer;
  /** The places found: those at the layer's `lift` as a window's masks, and the rest by `placeKey`. */
  readonly members: Int32Array = new Int32Array(WINDOW_COLUMNS);
  readonly others: Set<number> = new Set();
  /** The nodes of those that are not plain. */
  readonly nodes: number[] = [];

  /** The columns that have places, as bits along x and z, and the cells that do along y. */
  private alongX = 0;
  private alongY = 0;
  private alongZ = 0;

  /** The members that have yet to spread by masks, and the columns that have some. */
  private readonly pending = new Int32Array(WINDOW_COLUMNS);
  private readonly stack = new Int32Array(WINDOW_COLUMNS);
  private stackSize = 0;

  constructor(
    private readonly graph: NavGraph,
    private readonly kinds: TerrainKinds,
  ) {}

  run(layer: PlainLayer, x: number, level: number, z: number): void {
    this.layer = layer;
    if (this.alongZ !== 0) this.members.fill(0, columnAt(0, this.north), columnAt(16, this.south));
    this.alongX = this.alongY = this.alongZ = 0;
    if (this.others.size > 0) this.others.clear();
    this.nodes.length = 0;
    this.add(x, level, z);
    for (let next = 0; this.stackSize > 0 || next < this.nodes.length; ) {
      if (this.stackSize > 0) this.spreadByMasks(this.stack[--this.stackSize]!);
      else this.spreadByEdges(this.nodes[next++]!);
    }
  }

  /** The bounds of the places, from the section's corner. */
  get west(): number {
    return lowestBit(this.alongX);
  }

  get east(): number {
    return highestBit(this.alongX);
  }

  get bottom(): number {
    return lowestBit(this.alongY);
  }

  get top(): number {
    return highestBit(this.alongY);
  }

  get north(): number {
    return lowestBit(this.alongZ);
  }

  get south(): number {
    return highestBit(this.alongZ);
  }

  has(x: number, level: number, z: number): boolean {
    if (!this.isInSection(x, level, z)) return false;
    const bit = this.bitOf(level);
    return bit === 0 ? this.others.has(placeKey(x, level, z)) : (this.members[columnAt(x & 15, z & 15)]! & bit) !== 0;
  }

  private isInSection(x: number, level: number, z: number): boolean {
    const { layer } = this;
    return (((x - layer.x) | ((level >> LEVEL_SHIFT) - layer.y) | (z - layer.z)) & ~15) === 0;
  }

  /** 0 for a level that masks do not hold. */
  private bitOf(level: number): number {
    return (level & (LEVELS_PER_BLOCK - 1)) === this.layer.lift ? this.layer.bitOf(level >> LEVEL_SHIFT) : 0;
  }

  private add(x: number, level: number, z: number): void {
    const column = columnAt(x & 15, z & 15);
    const bit = this.bitOf(level);
    this.alongX |= 1 << (x & 15);
    this.alongY |= 1 << ((level >> LEVEL_SHIFT) & 15);
    this.alongZ |= 1 << (z & 15);
    if (bit === 0) this.others.add(placeKey(x, level, z));
    else this.addBits(column, bit);
    if ((this.layer.plain[column]! & bit) === 0) this.nodes.push(this.graph.nodeAt(x, level, z));
  }

  private addBits(column: number, bits: number): void {
    this.members[column]! |= bits;
    if (this.pending[column] === 0) this.stack[this.stackSize++] = column;
    this.pending[column]! |= bits;
  }

  private spreadByMasks(column: number): void {
    const { layer, members } = this;
    let bits = this.pending[column]! & layer.places[column]!;
    this.pending[column] = 0;
    if (layer.isVolume) {
      const plain = layer.plain[column]!;
      for (let more = bits; more !== 0; bits |= more) more = ((more << 1) | (more >>> 1)) & plain & ~bits;
      members[column]! |= bits;
      const from = bits & plain;
      this.joinUnplain(column, ((from << 1) | (from >>> 1)) & layer.places[column]! & IN_SECTION & ~members[column]!);
    }
    this.alongX |= 1 << ((column % ROW) - MARGIN);
    this.alongY |= bits >>> BELOW;
    this.alongZ |= 1 << (((column / ROW) | 0) - MARGIN);
    this.spreadTo(column, column + 1, bits);
    this.spreadTo(column, column - 1, bits);
    this.spreadTo(column, column + ROW, bits);
    this.spreadTo(column, column - ROW, bits);
  }

  /** Masks can vouch for a step if either end of it is plain. */
  private spreadTo(from: number, to: number, bits: number): void {
    const { layer } = this;
    const fresh = layer.stepsBothWays(from, to, bits) & INSIDE[to]! & ~this.members[to]!;
    if (fresh === 0) return;
    const plain = fresh & layer.plain[to]!;
    if (plain !== 0) this.addBits(to, plain);
    if (plain !== fresh)
      this.joinUnplain(to, fresh & ~plain & layer.stepsBothWays(from, to, bits & layer.plain[from]!));
  }

  /** Adds those of the places that are of the region's kind. */
  private joinUnplain(column: number, bits: number): void {
    const { layer } = this;
    const x = layer.x + (column % ROW) - MARGIN;
    const z = layer.z + ((column / ROW) | 0) - MARGIN;
    for (let rest = bits; rest !== 0; rest &= rest - 1) {
      const level = ((layer.y + lowestBit(rest) - BELOW) << LEVEL_SHIFT) + layer.lift;
      if (this.kinds.of(this.graph.space.terrain.ofPlace(x, level, z)) === layer.kind) this.add(x, level, z);
    }
  }

  /** Joins two places of which neither is plain, if each has a move to the other. */
  private spreadByEdges(node: number): void {
    const { graph, kinds, layer } = this;
    graph.expand(node);
    const end = graph.details[node * At.DETAIL_WORDS + At.OUT_END]!;
    for (let edge = graph.details[node * At.DETAIL_WORDS + At.OUT_START]!; edge < end; edge += At.EDGE_WORDS) {
      if (graph.edges[edge + At.EDGE_TERRAIN]! & kinds.shut) continue;
      const next = graph.edges[edge + At.EDGE_LINK]! >> At.NODE_SHIFT;
      const x = graph.words[next * At.NODE_WORDS + At.X]!;
      const level = graph.words[next * At.NODE_WORDS + At.LEVEL]!;
      const z = graph.words[next * At.NODE_WORDS + At.Z]!;
      if (!this.isInSection(x, level, z) || this.has(x, level, z)) continue;
      if (layer.plain[columnAt(x & 15, z & 15)]! & this.bitOf(level)) continue;
      if (kinds.of(graph.terrainOf(next)) === layer.kind && this.leadsTo(next, node)) this.add(x, level, z);
    }
  }

  private leadsTo(from: number, to: number): boolean {
    const { graph } = this;
    graph.expand(from);
    const { details, edges } = graph;
    const end = details[from * At.DETAIL_WORDS + At.OUT_END]!;
    for (let edge = details[from * At.DETAIL_WORDS + At.OUT_START]!; edge < end; edge += At.EDGE_WORDS) {
      const isOpen = (edges[edge + At.EDGE_TERRAIN]! & this.kinds.shut) === 0;
      if (isOpen && edges[edge + At.EDGE_LINK]! >> At.NODE_SHIFT === to) return true;
    }
    return false;
  }
}

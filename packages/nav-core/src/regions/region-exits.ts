import * as At from '../graph/layout';
import type { NavGraph } from '../graph/nav-graph';
import { TerrainBit } from '../profiles/terrain';
import { LEVEL_SHIFT } from '../space/levels';
import { GOES_UNDERWATER, MEETS_UNLOADED } from './region';
import type { RegionFlood } from './region-flood';
import { BELOW, columnAt, lowestBit, MARGIN, ROW, WINDOW_COLUMNS } from './section-blocks';
import type { TerrainKinds } from './terrain-kinds';

/*
 * Exits are grouped into gates by the tile that they end in: a cube 4 cells wide, or 8 for fliers and swimmers. An
 * exit is packed into one double, so that a sort brings a gate's exits together and puts all in one fixed order:
 *
 *   tile * TILE + (x within the tile << 3 | z within the tile) << LEVEL_BITS | level within the tile
 */
const LEVEL_BITS = LEVEL_SHIFT + 3;
const TILE = 2 ** (LEVEL_BITS + 6);
/** Added to offsets from the section's corner, in cells, so that none is negative. */
const SIDE_BIAS = 16;
const HEIGHT_BIAS = 8192;

/** Finds where the moves that leave a region end. */
export class RegionExits {
  count = 0;
  /** The region's flags, as its record has them. */
  flags = 0;
  /** The exit last read. */
  x = 0;
  level = 0;
  z = 0;

  private keys = new Float64Array(256);
  private readonly ends = new Int32Array(WINDOW_COLUMNS);
  private readonly tileShift: number;

  constructor(
    private readonly graph: NavGraph,
    private readonly kinds: TerrainKinds,
    private readonly flood: RegionFlood,
  ) {
    this.tileShift = graph.space.agent.walks ? 2 : 3;
  }

  /** For the region that the flood last found. */
  find(): void {
    this.count = 0;
    this.flags = 0;
    this.findPlainEnds();
    this.addPlainEnds();
    for (const node of this.flood.nodes) this.addEdgesOf(node);
    const keys = this.keys.subarray(0, this.count).sort();
    this.count = 0;
    for (let i = 0; i < keys.length; i++) if (i === 0 || keys[i] !== keys[i - 1]) keys[this.count++] = keys[i]!;
  }

  endsGate(index: number): boolean {
    return (
      index + 1 === this.count || Math.floor(this.keys[index]! / TILE) !== Math.floor(this.keys[index + 1]! / TILE)
    );
  }

  read(index: number): void {
    const { tileShift } = this;
    const { layer } = this.flood;
    const tile = Math.floor(this.keys[index]! / TILE) | 0;
    const within = (this.keys[index]! - tile * TILE) | 0;
    this.x = layer.x - SIDE_BIAS + ((tile & 15) << tileShift) + (within >> (LEVEL_BITS + 3));
    this.z = layer.z - SIDE_BIAS + (((tile >> 4) & 15) << tileShift) + ((within >> LEVEL_BITS) & 7);
    this.level =
      ((layer.y - HEIGHT_BIAS + ((tile >> 8) << tileShift)) << LEVEL_SHIFT) + (within & ((1 << LEVEL_BITS) - 1));
  }

  private findPlainEnds(): void {
    const { ends } = this;
    const { layer, members, west, east, north, south } = this.flood;
    const { plain, places } = layer;
    ends.fill(0, columnAt(-MARGIN, north - MARGIN), columnAt(17, south + 1));
    for (let z = north; z <= south; z++) {
      for (let at = columnAt(west, z), last = columnAt(east, z); at <= last; at++) {
        const bits = members[at]! & plain[at]!;
        if (bits === 0) continue;
        ends[at + 1]! |= layer.steps(at, at + 1, bits, -1);
        ends[at - 1]! |= layer.steps(at, at - 1, bits, -1);
        ends[at + ROW]! |= layer.steps(at, at + ROW, bits, -1);
        ends[at - ROW]! |= layer.steps(at, at - ROW, bits, -1);
        if (layer.isVolume) {
          // A flier cuts no corner, so its diagonals lead nowhere new.
          ends[at]! |= ((bits << 1) | (bits >>> 1)) & places[at]!;
        } else if ((bits & ~(places[at + 1]! & places[at - 1]!)) !== 0) {
          for (let dx = -1; dx <= 1; dx += 2) {
            ends[at + dx - ROW]! |= layer.diagonalSteps(at, dx, -1, bits);
            ends[at + dx + ROW]! |= layer.diagonalSteps(at, dx, 1, bits);
          }
        }
      }
    }
  }

  /** Of ends that lie side by side in one tile, one is enough, as the body can move between them. */
  private addPlainEnds(): void {
    const { ends } = this;
    const { layer, members, west, east, north, south } = this.flood;
    const inTile = (1 << this.tileShift) - 1;
    const aboveTileFloor = layer.isVolume ? (this.tileShift === 2 ? ~0x11111111 : ~0x01010101) : 0;
    for (let z = north - 1; z <= south + 1; z++) {
      for (let x = west - 1, at = columnAt(x, z); x <= east + 1; x++, at++) {
        const all = ends[at]! & ~members[at]!;
        ends[at] = all;
        if (all === 0) continue;
        const beside = (x & inTile ? ends[at - 1]! : 0) | (z & inTile ? ends[at - ROW]! : 0);
        for (let rest = all & ~beside & ~((all << 1) & aboveTileFloor); rest !== 0; rest &= rest - 1) {
          const y = lowestBit(rest) - BELOW;
          this.add(x, (y << LEVEL_SHIFT) + layer.lift, z);
        }
      }
    }
  }

  private addEdgesOf(node: number): void {
    const { flood } = this;
    const { words, details, edges } = this.graph;
    const { layer } = flood;
    const end = details[node * At.DETAIL_WORDS + At.OUT_END]!;
    for (let edge = details[node * At.DETAIL_WORDS + At.OUT_START]!; edge < end; edge += At.EDGE_WORDS) {
      const terrain = edges[edge + At.EDGE_TERRAIN]!;
      if (terrain & At.UNLOADED_EDGE) this.flags |= MEETS_UNLOADED;
      if (terrain & TerrainBit.UNDERWATER) this.flags |= GOES_UNDERWATER;
      if (terrain & this.kinds.shut) continue;
      const at = (edges[edge + At.EDGE_LINK]! >> At.NODE_SHIFT) * At.NODE_WORDS;
      const x = words[at + At.X]!;
      const level = words[at + At.LEVEL]!;
      const z = words[at + At.Z]!;
      if (!flood.has(x, level, z)) this.add(x - layer.x, level - (layer.y << LEVEL_SHIFT), z - layer.z);
    }
  }

  /** The arguments are offsets from the section's corner. */
  private add(x: number, level: number, z: number): void {
    if (this.count === this.keys.length) {
      const larger = new Float64Array(this.count * 4);
      larger.set(this.keys);
      this.keys = larger;
    }
    const { tileShift } = this;
    const inTile = (1 << tileShift) - 1;
    const tileY = ((level >> LEVEL_SHIFT) + HEIGHT_BIAS) >> tileShift;
    const tile = (tileY << 8) | (((z + SIDE_BIAS) >> tileShift) << 4) | ((x + SIDE_BIAS) >> tileShift);
    const column = ((x & inTile) << 3) | (z & inTile);
    this.keys[this.count++] = tile * TILE + ((column << LEVEL_BITS) | (level & ((1 << (LEVEL_SHIFT + tileShift)) - 1)));
  }
}

import type { Look } from '../looks/look';
import { paintOf } from '../looks/paints';
import { CUBE, type Layer, type Part } from '../looks/parts';
import { noise } from '../looks/patterns';
import { AIR, PADDED, type Volume } from './chunk-store';
import { type MeshData, QuadList } from './quad-list';

export type ChunkMeshData = Readonly<Record<Layer, MeshData | undefined>>;

/** What is left out of the picture. */
export interface CutAway {
  /** The highest level that is drawn. */
  readonly top: number;
  readonly leaves: boolean;
}

/** Steps through a volume along x, y and z. */
const STRIDES = [1, PADDED * PADDED, PADDED] as const;
const UP = STRIDES[1];
/** Nothing is drawn under this many opaque blocks, which spares the caves of a real world. */
const BURIED_DEPTH = 10;
/** Brightness of a corner by how many blocks crowd it. */
const CORNER_SHADES = [1, 0.84, 0.74, 0.66] as const;
/** Brightness of a block that the cut has sliced open. */
const CUT_SHADE = 0.62;

const WATER: Part = { form: 'box', box: CUBE, layer: 'clear', paint: paintOf('water') };
const WATER_SURFACE: Part = { ...WATER, box: [0, 0, 0, 1, 0.875, 1] };

interface Face {
  /** The axis that it faces along, and the two that it spans. */
  readonly axis: number;
  readonly u: number;
  readonly v: number;
  /** 1 if it faces up its axis, or else 0. */
  readonly high: number;
  readonly normal: readonly number[];
  /** The step to the cell in front. */
  readonly step: number;
  /** Each corner's end of u and of v, in the order that shows the front. */
  readonly corners: readonly (readonly [number, number])[];
}

const SQUARE = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
] as const;

const FACES: readonly Face[] = [0, 1, 2].flatMap((axis) =>
  [0, 1].map((high) => ({
    axis,
    u: axis === 0 ? 2 : 0,
    v: axis === 1 ? 2 : 1,
    high,
    normal: [0, 0, 0].with(axis, high * 2 - 1),
    step: STRIDES[axis]! * (high * 2 - 1),
    corners: (axis === 2) === (high === 1) ? SQUARE : SQUARE.toReversed(),
  })),
);

/** Builds one chunk's visible faces, with the corners darkened where blocks meet. */
class Mesher {
  private readonly lists = { solid: new QuadList(), cutout: new QuadList(), clear: new QuadList() };
  private readonly blocks: Uint16Array;
  /** The cell in hand: its place in the volume and in the chunk, and its own slight variation of colour. */
  private at = 0;
  private readonly cell = [0, 0, 0];
  private shade = 1;

  constructor(
    private readonly volume: Volume,
    private readonly looks: readonly Look[],
    private readonly opaque: Uint8Array,
  ) {
    this.blocks = volume.blocks;
  }

  build(chunkX: number, chunkZ: number, cut: number): ChunkMeshData {
    const { minY, maxY } = this.volume;
    const top = Math.min(maxY, cut);
    const aboveTop = Math.max(0, top - minY + 2) * UP;
    const removed = this.blocks.slice(aboveTop, aboveTop + UP);
    this.blocks.fill(AIR, aboveTop);

    for (let y = this.floorBelow(top); y <= top; y++) {
      for (let z = 0; z < 16; z++) {
        for (let x = 0; x < 16; x++) {
          const column = (z + 1) * PADDED + x + 1;
          this.at = (y - minY + 1) * UP + column;
          if (this.blocks[this.at] === AIR || this.isEnclosed()) continue;
          this.cell.splice(0, 3, x, y, z);
          const sliced = y === top && this.opaque[removed[column]!] === 1 && this.isOpaque(this.at) === 1;
          this.shade = (sliced ? CUT_SHADE : 1) - 0.045 * noise(chunkX * 16 + x, y, chunkZ * 16 + z);
          this.addCell();
        }
      }
    }
    return { solid: this.lists.solid.finish(), cutout: this.lists.cutout.finish(), clear: this.lists.clear.finish() };
  }

  /** The lowest level that is not buried in every column. Columns beyond the edge of the world have no say. */
  private floorBelow(top: number): number {
    const { minY } = this.volume;
    let floor = top;
    for (let column = 0; column < UP; column++) {
      let y = top;
      let cover = 0;
      for (; y > minY && cover < BURIED_DEPTH; y--) cover += this.isOpaque((y - minY + 1) * UP + column);
      const inChunk = [column % PADDED, Math.floor(column / PADDED)].every((side) => side > 0 && side <= 16);
      if (cover > 0 || inChunk) floor = Math.min(floor, y);
    }
    return Math.max(floor, minY);
  }

  private isOpaque(at: number): number {
    return this.opaque[this.blocks[at]!]!;
  }

  private isWet(at: number): boolean {
    return this.looks[this.blocks[at]!]!.wet;
  }

  private isEnclosed(): boolean {
    for (const { step } of FACES) if (!this.isOpaque(this.at + step)) return false;
    return true;
  }

  private addCell(): void {
    const { parts, wet, opaque } = this.looks[this.blocks[this.at]!]!;
    for (const part of parts) {
      if (part.form === 'cross') this.addCross(part);
      else for (const face of FACES) if (this.shows(part, face)) this.addFace(part, face);
    }
    if (!wet || opaque) return;
    this.shade = 1;
    const water = this.isWet(this.at + UP) ? WATER : WATER_SURFACE;
    for (const face of FACES) {
      if (!this.isWet(this.at + face.step) && this.shows(water, face)) this.addFace(water, face);
    }
  }

  private shows({ box }: Part, { axis, u, v, high, step }: Face): boolean {
    if (box[u] === box[u + 3] || box[v] === box[v + 3]) return false;
    // A sheet's layer is drawn from both sides, so one face is enough.
    if (box[axis] === box[axis + 3]) return high === 1;
    if (box[axis + high * 3] !== high) return true;
    const continues = this.blocks[this.at + step] === this.blocks[this.at] && box[axis + 3]! - box[axis]! === 1;
    return !continues && !this.isOpaque(this.at + step);
  }

  private addFace({ box, layer, paint, sides, glows }: Part, face: Face): void {
    const { axis, u, v, high } = face;
    const list = this.lists[layer];
    const plane = box[axis + high * 3]!;
    const front = Math.abs(plane - high) < 0.1 ? this.at + face.step : this.at;
    list.begin(axis === 1 ? paint : (sides ?? paint), face.normal, glows);
    const point = [plane, plane, plane];
    for (const [endU, endV] of face.corners) {
      const alongU = box[u + endU * 3]!;
      const alongV = box[v + endV * 3]!;
      point[u] = alongU;
      point[v] = alongV;
      const shade = this.shade * (layer === 'solid' && !glows ? this.openness(front, face, alongU, alongV) : 1);
      const { cell } = this;
      list.corner(cell[0]! + point[0]!, cell[1]! + point[1]!, cell[2]! + point[2]!, alongU, alongV, shade);
    }
  }

  /** Ambient occlusion at a point on a face, blended from the four corners of the cell in front. */
  private openness(front: number, { u, v }: Face, alongU: number, alongV: number): number {
    let sum = 0;
    for (const [endU, endV] of SQUARE) {
      const weight = (endU ? alongU : 1 - alongU) * (endV ? alongV : 1 - alongV);
      if (weight === 0) continue;
      const stepU = STRIDES[u]! * (endU * 2 - 1);
      const stepV = STRIDES[v]! * (endV * 2 - 1);
      const beside = this.isOpaque(front + stepU) + this.isOpaque(front + stepV);
      sum += weight * CORNER_SHADES[beside === 2 ? 3 : beside + this.isOpaque(front + stepU + stepV)]!;
    }
    return Math.min(1, sum);
  }

  private addCross({ box, layer, paint, glows }: Part): void {
    const [x, y, z] = this.cell as [number, number, number];
    const list = this.lists[layer];
    for (const mirrored of [0, 1]) {
      list.begin(paint, [0, 1, 0], glows);
      for (const [along, up] of SQUARE) {
        const cornerZ = box[2 + (along ^ mirrored) * 3]!;
        list.corner(x + box[along * 3]!, y + box[1 + up * 3]!, z + cornerZ, along, up, this.shade);
      }
    }
  }
}

/** The top of each column's highest solid block below the cut, at `z * 16 + x`; -Infinity where there is none. */
export function heightsOf({ blocks, minY, maxY }: Volume, looks: readonly Look[], cut: CutAway): Float32Array {
  const isSolid = looks.map(
    ({ parts, leafy, wet }) => !leafy && (wet || parts.some(({ layer }) => layer !== 'cutout')),
  );
  return Float32Array.from({ length: 256 }, (_, column) => {
    const bottom = UP + ((column >> 4) + 1) * PADDED + (column & 15) + 1;
    for (let y = Math.min(maxY, cut.top); y >= minY; y--) if (isSolid[blocks[bottom + (y - minY) * UP]!]) return y + 1;
    return -Infinity;
  });
}

/** The volume is used up. */
export function meshChunk(x: number, z: number, volume: Volume, looks: readonly Look[], cut: CutAway): ChunkMeshData {
  if (cut.leaves) volume.blocks.set(volume.blocks.map((block) => (looks[block]!.leafy ? AIR : block)));
  const opaque = Uint8Array.from(looks, (look) => Number(look.opaque));
  return new Mesher(volume, looks, opaque).build(x, z, cut.top);
}

import type { BlockStore } from '../storage/block-store';
import { SECTION_CELLS } from '../storage/section';
import { BOTTOM_FACE, isShut, opticsOfStates } from './optics';

const UNKNOWN_FLOOR = 0x7fff;
/** A column with nothing in it is open to the sky below the world too. */
const BOTTOMLESS = -0x8000;
/** No light comes from an unloaded chunk. */
const SKYLESS = 0x7ffe;
const UNKNOWN_EMISSION = -1;

const scratch = new Uint16Array(SECTION_CELLS);

/** Where light starts in one chunk. Each fact is worked out when it is first asked for. */
export class ChunkLight {
  /** By `z << 4 | x`. */
  private readonly skyFloors = new Int16Array(256).fill(UNKNOWN_FLOOR);
  /** By section, from the bottom up. */
  private readonly emissions: Int8Array;

  constructor(
    private readonly blocks: BlockStore,
    readonly x: number,
    readonly z: number,
    /** Names the remembered levels of this chunk's cells. A new stamp drops them all. */
    public stamp: number,
  ) {
    this.emissions = new Int8Array(blocks.height >> 4).fill(UNKNOWN_EMISSION);
  }

  /** The lowest y in the column that has the full light of the sky. */
  skyFloorAt(x: number, z: number): number {
    const column = ((z & 15) << 4) | (x & 15);
    if (this.skyFloors[column] === UNKNOWN_FLOOR) this.skyFloors[column] = this.findSkyFloor(x, z);
    return this.skyFloors[column]!;
  }

  /** The level of the brightest block in the section that holds `y`. */
  brightestAt(y: number): number {
    const section = (y - this.blocks.minY) >> 4;
    if (section < 0 || section >= this.emissions.length) return 0;
    if (this.emissions[section] === UNKNOWN_EMISSION) this.emissions[section] = this.findBrightest(y);
    return this.emissions[section]!;
  }

  /** Blocks of this chunk have changed, between these heights. */
  forget(minY: number, maxY: number): void {
    this.skyFloors.fill(UNKNOWN_FLOOR);
    this.emissions.fill(UNKNOWN_EMISSION, (minY - this.blocks.minY) >> 4, ((maxY - this.blocks.minY) >> 4) + 1);
  }

  private findSkyFloor(x: number, z: number): number {
    const { blocks } = this;
    const { opacity, shutQuarters } = opticsOfStates();
    if (!blocks.isLoaded(x, z)) return SKYLESS;
    let above = 0;
    for (let y = blocks.minY + blocks.height - 1; y >= blocks.minY - 1; y--) {
      const state = blocks.stateAt(x, y, z);
      if (opacity[state] !== 0 || isShut(above, BOTTOM_FACE, shutQuarters[state]!)) return y + 1;
      above = shutQuarters[state]!;
    }
    return BOTTOMLESS;
  }

  private findBrightest(y: number): number {
    const { registry } = this.blocks;
    const { emission } = opticsOfStates();
    const states = this.blocks.readSection(this.x * 16, y, this.z * 16, scratch);
    if (typeof states === 'number') return emission[registry.actsLike(states)]!;
    let brightest = 0;
    for (let cell = 0; cell < SECTION_CELLS; cell++) {
      brightest = Math.max(brightest, emission[registry.actsLike(states[cell]!)]!);
    }
    return brightest;
  }
}

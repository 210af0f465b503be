import type { Section, VoxelWorld } from '@mobwise/world-core';
import { createNoise2D, type NoiseFunction2D } from 'simplex-noise';
import type { Random } from '../random';
import { EDGE, MOAT, ringDistance, STREET_LEVEL } from './layout';

/** The top block of the moat and the lakes. It is level with the banks, so that a swimmer can climb out. */
const WATER_LEVEL = STREET_LEVEL - 1;
const PALETTE = ['air', 'stone', 'dirt', 'grass_block', 'sand', 'water', 'dirt_path', 'gravel'] as const;
const [AIR, STONE, DIRT, GRASS, SAND, WATER, PATH, GRAVEL] = [0, 1, 2, 3, 4, 5, 6, 7];
/** Sections below the first are solid stone, and those above the last are air. */
const SHAPED_SECTIONS = { first: 3, last: 5 };
/** The hills rise over this many blocks, beyond the meadow that rings the moat. */
const FOOTHILLS = { start: MOAT.to + 14, length: 36 };

function smoothStep(share: number): number {
  const t = Math.min(1, Math.max(0, share));
  return t * t * (3 - 2 * t);
}

/** The shape of the ground: flat within the moat and rolling outside it, with a road winding away from each gate. */
export class Land {
  private readonly noise: NoiseFunction2D;

  constructor(random: Random) {
    this.noise = createNoise2D(() => random.next());
  }

  /** The y of the top block of earth. */
  heightAt(x: number, z: number): number {
    const ring = Math.round(ringDistance(x, z));
    if (ring >= MOAT.from && ring <= MOAT.to) return WATER_LEVEL - (ring === MOAT.from || ring === MOAT.to ? 2 : 3);
    const hills = 6 + 8 * this.noise(x / 84, z / 84) + 2 * this.noise(x / 31 + 50, z / 31);
    // A road crosses a lake on a causeway.
    const rise = this.isRoad(x, z) ? Math.max(hills, 0) : hills;
    return WATER_LEVEL + Math.round(rise * smoothStep((ring - FOOTHILLS.start) / FOOTHILLS.length));
  }

  isRoad(x: number, z: number): boolean {
    const [along, across] = Math.abs(x) > Math.abs(z) ? [x, z] : [z, x];
    const bend = 9 * this.noise(along / 60, 200) * smoothStep((Math.abs(along) - FOOTHILLS.start) / FOOTHILLS.length);
    return Math.abs(along) > MOAT.to && Math.abs(across - bend) < 1.6;
  }

  /** From -1 in open meadow to 1 in thick wood. */
  woodedness(x: number, z: number): number {
    return this.noise(x / 48 - 90, z / 48 + 90);
  }

  shape(world: VoxelWorld): void {
    for (let chunkX = -EDGE / 16; chunkX < EDGE / 16; chunkX++) {
      for (let chunkZ = -EDGE / 16; chunkZ < EDGE / 16; chunkZ++) {
        const sections = this.surfaceSections(chunkX, chunkZ);
        for (let y = world.minY / 16; y < SHAPED_SECTIONS.first; y++) sections.push({ y, palette: ['stone'] });
        world.setChunk(chunkX, chunkZ, sections);
      }
    }
  }

  private surfaceSections(chunkX: number, chunkZ: number): Section[] {
    const { first, last } = SHAPED_SECTIONS;
    const levels = last - first + 1;
    const cells = new Uint8Array(levels * 4096).fill(AIR);
    for (let column = 0; column < 256; column++) {
      const [x, z] = [chunkX * 16 + (column & 15), chunkZ * 16 + (column >> 4)];
      const top = this.heightAt(x, z);
      for (let y = first * 16; y <= Math.max(top, WATER_LEVEL); y++) {
        const below = y < top - 3 ? STONE : DIRT;
        cells[((y - first * 16) << 8) | column] = y < top ? below : y === top ? this.cover(x, top, z) : WATER;
      }
    }
    return Array.from({ length: levels }, (_, level) => ({
      y: first + level,
      palette: PALETTE,
      indices: cells.subarray(level * 4096, (level + 1) * 4096),
    }));
  }

  private cover(x: number, top: number, z: number): number {
    if (top < WATER_LEVEL) return top < WATER_LEVEL - 1 ? GRAVEL : SAND;
    return this.isRoad(x, z) ? PATH : GRASS;
  }
}

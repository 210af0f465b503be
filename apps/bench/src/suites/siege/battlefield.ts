import { join } from 'node:path';
import { nearestBlocks, TargetPrediction } from '@mobwise/cortex-sensing';
import { generateTown } from '@mobwise/demo-server';
import type { MobLevel } from '@mobwise/mobs';
import { mobPreset } from '@mobwise/nav-core';
import { loadAnvil } from '@mobwise/world-adapters';
import { type Point, SeededRandom, VoxelWorld } from '@mobwise/world-core';

/** One village, and the ground about it. */
export interface Village {
  readonly world: VoxelWorld;
  readonly middle: Point;
}

const SAVE = 'data/anvil/1.21.11-village-siegestopper';
const MIDDLE = { x: 155, y: -58, z: 247 };
/** A village is copied with this many chunks to each side of its middle. */
const CHUNK_RADIUS = 4;
const CHUNKS_ACROSS = 2 * CHUNK_RADIUS + 1;
const VILLAGES_IN_ROW = 5;

const DEFENDERS = { iron_golem: 10, wolf: 10 };
const VILLAGERS = 40;
const ATTACKERS = { zombie: 140, skeleton: 25, spider: 15, creeper: 10 };
export const MOBS_PER_VILLAGE = 250;

export async function loadVillage(shared: string | undefined): Promise<Village> {
  if (shared === undefined) {
    const { world, spawn } = generateTown();
    return { world, middle: spawn };
  }
  const { world } = await loadAnvil(join(shared, SAVE), { area: { center: MIDDLE, radius: 16 * CHUNK_RADIUS + 32 } });
  return { world, middle: MIDDLE };
}

/** Copies of a village, side by side in a new world, so that a larger siege is no more crowded than a small one. */
export function copyVillage(
  { world: source, middle }: Village,
  count: number,
): { world: VoxelWorld; middles: Point[] } {
  const world = new VoxelWorld({ minY: source.minY, height: source.height, missingChunks: 'unloaded' });
  const shifts = Array.from({ length: count }, (_, index) => ({
    x: (index % VILLAGES_IN_ROW) * CHUNKS_ACROSS,
    z: Math.floor(index / VILLAGES_IN_ROW) * CHUNKS_ACROSS,
  }));
  for (let x = (middle.x >> 4) - CHUNK_RADIUS; x <= (middle.x >> 4) + CHUNK_RADIUS; x++) {
    for (let z = (middle.z >> 4) - CHUNK_RADIUS; z <= (middle.z >> 4) + CHUNK_RADIUS; z++) {
      const sections = source.getChunk(x, z);
      if (sections !== undefined) for (const shift of shifts) world.setChunk(x + shift.x, z + shift.z, sections);
    }
  }
  return { world, middles: shifts.map(({ x, z }) => ({ x: middle.x + 16 * x, y: middle.y, z: middle.z + 16 * z })) };
}

/** Villagers by their beds, golems and wolves in the streets, and monsters on the outskirts, making for the middle. */
export function layOutSiege(level: MobLevel, middle: Point, seed: number): void {
  const random = new SeededRandom(seed);
  const muster = (type: string, centre: Point, near: number, far: number): void => {
    const canStand = TargetPrediction.standableIn(level.world, mobPreset(type).box);
    for (;;) {
      const [bearing, range] = [random.next() * 2 * Math.PI, random.int(near, far)];
      const x = Math.floor(centre.x + Math.cos(bearing) * range) + 0.5;
      const z = Math.floor(centre.z + Math.sin(bearing) * range) + 0.5;
      const place = { x, y: centre.y + random.int(-4, 4), z };
      if (canStand(place)) return void level.spawn(type, place, { home: centre });
    }
  };
  const beds = nearestBlocks(level.world, middle, /_bed$/, { range: 48, count: VILLAGERS });
  for (let index = 0; index < VILLAGERS; index++) muster('villager', beds[index % beds.length] ?? middle, 0, 6);
  for (const [type, count] of Object.entries(DEFENDERS)) for (let i = 0; i < count; i++) muster(type, middle, 0, 20);
  for (const [type, count] of Object.entries(ATTACKERS)) for (let i = 0; i < count; i++) muster(type, middle, 24, 40);
}

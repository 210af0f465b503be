import { VoxelWorld } from '@mobwise/world-core';
import { EVERYTHING, randomState } from './random-worlds';
import { at } from './worlds';

/** A landscape is the cells from -REACH to REACH - 1 in x and z, so that it lies across sixteen chunks and two sections. */
const REACH = 19;
const BOTTOM = -9;
const TOP = 6;

export const landscapeCell = (random) =>
  at(random.int(-REACH, REACH - 1), random.int(BOTTOM + 1, TOP - 1), random.int(-REACH, REACH - 1));

/** Fills a patch of the landscape, where it is loaded. */
export function patch(random, world, low, high, state, size) {
  const { x, z } = landscapeCell(random);
  const [east, south] = [x, z].map((from) => Math.min(from + random.int(0, size), REACH - 1));
  const corners = [at(x, 0, z), at(east, 0, z), at(x, 0, south), at(east, 0, south)];
  if (corners.every((corner) => world.isLoaded(corner))) world.fill(at(x, low, z), at(east, high, south), state);
}

/** A wall right across the landscape, which is what cuts a flier off. */
function partition(random, world, state) {
  const { x, z } = landscapeCell(random);
  if (random.next() < 0.5) world.fill(at(x, BOTTOM, -REACH), at(x, TOP, REACH - 1), state);
  else world.fill(at(-REACH, BOTTOM, z), at(REACH - 1, TOP, z), state);
}

/** A closed box of mostly plain ground: terraces, pits with one-way drops, lakes, bridges, walls and a few odd blocks. */
export function randomLandscape(random, mob, oddPatches = 8) {
  const world = new VoxelWorld({ minY: -16, height: 32, missingChunks: 'unloaded' });
  for (let x = -2; x < 2; x++) for (let z = -2; z < 2; z++) world.setChunk(x, z, []);
  const isFree = mob.mode === 'WATER' || mob.mode === 'FLYING';
  const medium = mob.mode === 'WATER' ? 'water' : 'air';
  world.fill(at(-REACH - 1, BOTTOM - 1, -REACH - 1), at(REACH, TOP + 1, REACH), 'stone');
  // A low roof keeps a flier's places few enough to list.
  world.fill(at(-REACH, -1, -REACH), at(REACH - 1, isFree ? 2 : TOP, REACH - 1), medium);
  for (let i = 0; i < 14; i++) patch(random, world, random.int(BOTTOM, -2), -2, medium, i < 7 ? 8 : 1);
  for (let i = 0; i < 3; i++) patch(random, world, random.int(-6, -2), -2, 'water', 12);
  for (let i = 0; i < 60; i++) patch(random, world, -1, random.int(-1, 2), 'stone', i < 16 ? 9 : 1);
  for (let y = 0; y < 4; y++) patch(random, world, y, y, random.pick(['stone', medium]), 7);
  for (let i = 0; i < oddPatches; i++) {
    const y = random.int(-2, 1);
    patch(random, world, y, y, randomState(random, EVERYTHING), 2);
  }
  for (let i = random.int(1, 2); i > 0; i--) partition(random, world, 'stone');
  for (let i = 0; i < 3; i++) patch(random, world, -1, 1, medium, 6);
  return world;
}

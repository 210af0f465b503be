import { describe, expect, it } from 'vitest';
import {
  arenaFor,
  copyOf,
  EVERYTHING,
  forSeeds,
  MOBS,
  randomCell,
  randomPoint,
  randomState,
  reachablePlaces,
  roomyStart,
} from '../support/random-worlds';
import { at, findPath, on, plain } from '../support/worlds';

/** Sets a block or a few, unloads a chunk, or loads one from `spare`. */
function edit(random, world, spare) {
  const cell = randomCell(random);
  const [chunkX, chunkZ] = [cell.x >> 4, cell.z >> 4];
  const state = random.next() < 0.4 ? random.pick(['air', 'stone']) : randomState(random, EVERYTHING);
  const roll = random.next();
  if (!world.isLoaded(cell) || roll < 0.05) world.setChunk(chunkX, chunkZ, spare.getChunk(chunkX, chunkZ));
  else if (roll < 0.12) world.unloadChunk(chunkX, chunkZ);
  else if (roll < 0.3) world.fill(cell, at(cell.x, random.int(-4, 4), cell.z), state);
  else world.setBlock(cell, state);
}

describe.each(MOBS)('after edits, loads and unloads, a %s', (_, kind) => {
  it('gets from a warm planner exactly what a fresh one gives', () => {
    let routes = 0;
    forSeeds(2, (random) => {
      const world = arenaFor(random, kind, { missingChunks: 'unloaded' });
      const spare = arenaFor(random, kind);
      for (let round = 0; round < 6; round++) {
        const [warm, fresh] = [world, copyOf(world)].map((each) => ({ ...kind, world: each }));
        const start = roomyStart(random, warm) ?? randomPoint(random);
        const places = reachablePlaces(warm, start);
        expect(places).toEqual(reachablePlaces(fresh, start));
        for (const maxPathLength of [2, 64, 64]) {
          const trip = { start, goal: random.pick([...places, randomPoint(random)]), limits: { maxPathLength } };
          const result = findPath({ ...warm, ...trip });
          expect(result).toEqual(findPath({ ...fresh, ...trip }));
          if (result.found) routes++;
        }
        for (let count = random.int(1, 4); count > 0; count--) edit(random, world, spare);
      }
    });
    expect(routes).toBeGreaterThan(4);
  });
});

it.each(['lava', 'cactus'])('prices a step beside new %s, though the step starts two cells from it', (block) => {
  const trip = { start: on(0, 0, 0), goal: on(8, 0, 0) };
  // With the block already in its section, the edit disturbs one cell and no more.
  const elsewhere = [12, 0, 12, block];
  const world = plain(elsewhere);
  const before = findPath({ ...trip, world });
  world.setBlock(at(4, 0, 1), block);
  const after = findPath({ ...trip, world });
  expect(after.cost).toBeGreaterThan(before.cost);
  expect(after).toEqual(findPath({ ...trip, world: plain(elsewhere, [4, 0, 1, block]) }));
});

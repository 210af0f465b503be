import { RegionLibrary, searchBlocks, useRegionLibrary } from '@mobwise/nav-core/internal';
import { VoxelWorld } from '@mobwise/world-core';
import { BlockReader, storeOf } from '@mobwise/world-core/internal';
import { describe, expect, it, vi } from 'vitest';
import { landscapeCell, patch, randomLandscape } from '../support/landscapes';
import { copyOf, forSeeds } from '../support/random-worlds';
import { at, on, pathfinder, UNLIMITED } from '../support/worlds';

const HUMANOID = { width: 0.6, height: 1.95 };

function randomTrip(random) {
  const [start, goal] = [0, 1].map(() => landscapeCell(random)).map(({ x, z }) => on(x, random.int(-2, 2), z));
  return { start, goal, limits: UNLIMITED };
}

/** A shut pen on a plain with many ponds, whose banks take real moves to work out. */
function pennedGoal() {
  const world = new VoxelWorld();
  world.fill(at(-80, -4, -80), at(80, -1, 80), 'stone');
  world.fill(at(-41, 0, -41), at(41, 3, 41), 'stone');
  world.fill(at(-40, 0, -40), at(40, 3, 40), 'air');
  for (let x = -36; x < 36; x += 6)
    for (let z = -36; z < 36; z += 6) world.fill(at(x, -2, z), at(x + 1, -1, z + 1), 'water');
  return { world, start: on(-38, 0, 3), goal: on(60, 0, 3), box: HUMANOID };
}

/** What a worker has: a reader of its own, and the pool's library. */
function workerOf(world, buffer) {
  const reader = BlockReader.open(storeOf(world).share());
  useRegionLibrary(reader, new RegionLibrary(buffer, 0));
  return reader;
}

describe('boxes that fit the same places', () => {
  it('share regions, so that the second works out far fewer moves', () => {
    const request = pennedGoal();
    const reads = vi.spyOn(storeOf(request.world), 'outlinesAround');
    const readsFor = (box) => {
      reads.mockClear();
      expect(pathfinder.reachability({ ...request, box })).toBe('UNREACHABLE');
      return reads.mock.calls.length;
    };
    const [first, alike, taller] = [HUMANOID, { width: 0.7, height: 1.93 }, { width: 0.6, height: 2.9 }].map(readsFor);
    expect(alike).toBeLessThan(first / 10);
    expect(taller).toBeGreaterThan(first / 2);
  });

  it('share none where a shape tells them apart', () => {
    const request = pennedGoal();
    request.world.fill(at(41, 0, 3), at(41, 1, 3), 'air');
    request.world.setBlock(at(41, 1, 3), 'oak_trapdoor[half=top]');
    const answers = [1.8, 1.95, 1.7].map((height) =>
      pathfinder.reachability({ ...request, box: { width: 0.6, height } }),
    );
    expect(answers).toEqual(['REACHABLE', 'UNREACHABLE', 'REACHABLE']);
  });

  it.each([
    ['floaters', {}, 0],
    ['floaters among shapes', {}, 3],
    ['sinkers', { profile: { floats: false } }, 0],
    ['divers', { capabilities: { dive: true, maxFallIntoWater: 16 } }, 0],
    ['amphibians', { mode: 'AMPHIBIOUS' }, 0],
    ['fish', { mode: 'WATER' }, 0],
    ['fliers', { mode: 'FLYING' }, 0],
  ])('get the answers that they would alone: %s', (_, kind, oddPatches) => {
    forSeeds(1, (random) => {
      const world = randomLandscape(random, kind, oddPatches);
      const trips = Array.from({ length: 5 }, () => randomTrip(random));
      for (const [width, height] of [
        [0.6, 1.95],
        [0.3, 1.9],
        [0.9, 1.4],
        [1, 1.1],
        [1.4, 1.6],
        [1.9, 1.7],
      ]) {
        const alone = copyOf(world);
        for (const trip of trips) {
          const request = { ...kind, ...trip, box: { width, height } };
          expect(pathfinder.reachability({ ...request, world })).toBe(
            pathfinder.reachability({ ...request, world: alone }),
          );
          expect(pathfinder.findPath({ ...request, world })).toEqual(pathfinder.findPath({ ...request, world: alone }));
        }
      }
    });
  });
});

describe('workers', () => {
  it('take the regions that another has built', () => {
    const { world, ...request } = pennedGoal();
    const buffer = RegionLibrary.allocate();
    const [first, second] = [0, 1].map(() => {
      const reader = workerOf(world, buffer);
      const reads = vi.spyOn(reader, 'outlinesAround');
      expect(searchBlocks(reader, request, undefined, false).result.stop).toBe('FRONTIER_EXHAUSTED');
      return reads.mock.calls.length;
    });
    expect(second).toBeLessThan(first / 10);
  });

  it('take none that an edit has outdated, or that is damaged', () => {
    forSeeds(2, (random) => {
      const world = randomLandscape(random, {});
      const buffer = RegionLibrary.allocate();
      const words = new Int32Array(buffer);
      for (let round = 0; round < 6; round++) {
        const alone = copyOf(world);
        for (let trip = 0; trip < 3; trip++) {
          const request = { ...randomTrip(random), box: HUMANOID };
          const { stop } = searchBlocks(workerOf(world, buffer), request, undefined, false).result;
          expect(stop).toBe(pathfinder.findPath({ ...request, world: alone }).stop);
          const { result } = searchBlocks(workerOf(world, buffer), request);
          expect(result).toEqual(pathfinder.findPath({ ...request, world: alone }));
        }
        patch(random, world, -1, 2, random.pick(['air', 'stone']), 20);
        const used = words.findLastIndex((word) => word !== 0);
        for (let count = 0; count < 200; count++) words[random.int(1, used)] = random.int(-20, 2000);
      }
    });
  });
});

import { EntityPathfinder } from '@mobwise/nav-core';
import { VoxelWorld } from '@mobwise/world-core';
import { describe, expect, it } from 'vitest';
import { apart, at, HUMANOID, mobIn, pen, systemFor, yardWith } from './support/stage';

const PLAIN = [-40, 0, -120, 330, 0, 120, 'stone'];
const GOAL = at(300.5, 1, 0.5);
/** It opens towards the start, and is deeper than one ordinary search sees. */
const BAY = [
  [60, 1, -50, 200, 4, 50, 'stone'],
  [60, 1, -49, 199, 4, 49, 'air'],
];
const lengthOf = (points) => points.slice(1).reduce((sum, point, index) => sum + apart(point, points[index]), 0);

describe('a far trip', () => {
  it('follows one plan, which keeps out of a bay that a chain of short searches walks into', () => {
    const world = yardWith(PLAIN, ...BAY);
    const mob = mobIn(world);
    const limits = { maxPathLength: Infinity, heuristicWeight: 1 };
    const exact = new EntityPathfinder().findPath({
      world,
      start: mob.body.position,
      goal: GOAL,
      box: HUMANOID,
      limits,
    });
    expect(mob.travel(GOAL, 4000)).toBe('COMPLETED');
    expect(mob.replans).toEqual(['NEW_TARGET']);
    expect(lengthOf(mob.trail)).toBeLessThan(1.1 * exact.cost);
  });

  it('goes on as chunks arrive, without ever stopping', () => {
    const whole = yardWith([-40, 0, -40, 330, 0, 40, 'stone'], [100, 1, -20, 100, 4, 20, 'stone']);
    const world = new VoxelWorld({ minY: whole.minY, height: whole.height, missingChunks: 'unloaded' });
    const mob = mobIn(world);
    const loadAround = ({ x }) => {
      for (const chunk of whole.chunks()) {
        const isWanted = Math.abs(chunk.x - (x >> 4)) <= 4 && !world.isLoaded(at(chunk.x * 16, 0, chunk.z * 16));
        if (isWanted) world.setChunk(chunk.x, chunk.z, whole.getChunk(chunk.x, chunk.z));
      }
    };
    mob.controller.moveTo(GOAL);
    for (let round = 0; round < 100 && mob.controller.active; round++) {
      loadAround(mob.body.position);
      mob.tick(20);
    }
    expect(mob.controller.state).toBe('COMPLETED');
    expect(mob.trail.length).toBeLessThan((1.1 * 310) / mob.body.speed);
  });
});

it('wakes a mob when the far wall of a large enclosure opens, and not for an edit beyond it', () => {
  const world = yardWith(PLAIN, ...pen(10, -8, 200, 8));
  const mob = mobIn(world);
  const goal = at(14.5, 1, 0.5);
  expect(mob.travel(goal)).toBe('PARTIAL');
  expect(mob.controller.reason).toBe('UNREACHABLE');
  const searches = mob.replans.length;
  world.setBlock(at(325, 1, 0), 'stone');
  mob.tick(200);
  expect(mob.replans).toHaveLength(searches);

  world.fill(at(201, 1, 0), at(201, 3, 0), 'air');
  mob.tick(200);
  expect(mob.finish(4000)).toBe('COMPLETED');
});

it.each([0, 1])('answers reachability with %i workers, and follows edits', async (parallelism) => {
  const navigation = systemFor({ parallelism });
  const world = yardWith(PLAIN, ...pen(250, -40, 320, 40));
  const request = { world, start: at(0.5, 1, 0.5), goal: GOAL, box: HUMANOID };
  expect(await navigation.reachability(request)).toBe('UNREACHABLE');
  world.fill(at(321, 1, 0), at(321, 2, 0), 'air');
  expect(await navigation.reachability(request)).toBe('REACHABLE');
  expect(await navigation.reachability(request, { signal: AbortSignal.abort() })).toBe('UNKNOWN');
  await expect(navigation.reachability({ ...request, box: { width: 0, height: 1 } })).rejects.toThrow(/box.width/);
});

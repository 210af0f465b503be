import { plannerMemory } from '@mobwise/nav-core';
import { VoxelWorld } from '@mobwise/world-core';
import { expect, it } from 'vitest';
import { at, pathfinder } from './support/worlds';

const flight = (world, distance) => ({
  world,
  start: at(0.5, 0, 0.5),
  goal: at(distance + 0.5, 0, 0.5),
  box: { width: 0.5, height: 0.5 },
  mode: 'FLYING',
  limits: { maxPathLength: Infinity, maxVisited: Infinity },
});

it('ends an unlimited search at the memory ceiling, wherever earlier searches left the memo, and keeps under the cap', () => {
  const [fresh, used] = [new VoxelWorld(), new VoxelWorld()];
  expect(pathfinder.findPath(flight(used, -20_000)).found).toBe(true);
  expect(plannerMemory(used).bytes).toBeGreaterThan(1e6);

  const [first, second] = [fresh, used].map((world) => pathfinder.findPath(flight(world, 20_000_000)));
  expect(first).toMatchObject({ status: 'PARTIAL', stop: 'FRONTIER_TRUNCATED' });
  expect([second.stop, second.visited]).toEqual([first.stop, first.visited]);
  expect(plannerMemory(used).bytes).toBeLessThanOrEqual(plannerMemory(used).capBytes);
  expect(pathfinder.findPath(flight(used, 10)).found).toBe(true);
});

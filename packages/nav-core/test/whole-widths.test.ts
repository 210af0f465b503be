import { VoxelWorld } from '@mobwise/world-core';
import { expect, it } from 'vitest';
import { at, pathfinder } from './support/worlds';

it.each([1, 2, 4])('steps a body exactly %d wide up onto a block and down again', (width) => {
  const world = new VoxelWorld();
  world.fill(at(-3, 0, -3), at(25, 0, 3), 'stone');
  world.fill(at(8, 1, -3), at(12, 1, 3), 'dirt_path');
  const { nodes } = pathfinder.findPath({
    world,
    start: at(0.5, 1, 0.5),
    goal: at(20.5, 1, 0.5),
    box: { width, height: 1 },
  });
  expect(nodes.map(({ movement }) => movement).filter((movement) => movement !== 'WALK')).toEqual(['STEP_UP', 'FALL']);
});

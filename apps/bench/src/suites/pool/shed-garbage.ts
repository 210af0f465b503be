import { getHeapStatistics } from 'node:v8';
import { Body } from '@mobwise/mob-physics';
import { NavigationSystem } from '@mobwise/nav-system';
import { VoxelWorld } from '@mobwise/world-core';
import type { Row } from '../../suite';
import { median } from '../../timing';

const MOBS = 200;
/** The first rounds only get the code compiled. */
const ROUNDS = 30;
const TICKS_A_ROUND = 200;

/** Bytes allocated for each shed of a controller's search. The loop never yields, so admission stays full. */
export async function measureShedGarbage(): Promise<Row> {
  const world = new VoxelWorld();
  world.fill({ x: 0, y: 0, z: 0 }, { x: 40, y: 0, z: 2 * MOBS }, 'stone');
  const limits = { maximumConcurrentControllerSearches: 1, maximumDeferredControllerSearches: 1 };
  await using navigation = new NavigationSystem({ parallelism: 1, ...limits });
  let sheds = 0;
  const controllers = Array.from({ length: MOBS }, (_, index) => {
    const position = { x: 0.5, y: 1, z: 2 * index + 0.5 };
    const controller = navigation.controller(new Body({ world, position, box: { width: 0.6, height: 1.95 } }));
    controller.on('shed', () => sheds++);
    controller.moveTo({ ...position, x: 30.5 });
    return controller;
  });
  const bytesAShed = Array.from({ length: ROUNDS }, () => {
    globalThis.gc?.();
    sheds = 0;
    const before = getHeapStatistics().used_heap_size;
    for (let tick = 0; tick < TICKS_A_ROUND; tick++) for (const controller of controllers) controller.tick();
    return (getHeapStatistics().used_heap_size - before) / sheds;
  });
  return { measure: "Garbage from a controller's shed", value: median(bytesAShed.slice(ROUNDS / 2)), unit: 'bytes' };
}

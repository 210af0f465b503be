import { Body } from '@mobwise/mob-physics';
import type { Goal } from '@mobwise/nav-core';
import { type ControllerOptions, NavigationSystem, type NavigationSystemOptions } from '@mobwise/nav-system';
import { type Point, VoxelWorld } from '@mobwise/world-core';
import { onTestFinished, vi } from 'vitest';

export const box = { width: 0.6, height: 1.95 };
export const at = (x: number, z: number, y = 1) => ({ x: x + 0.5, y, z: z + 0.5 });

/** A floor at y 0, out to `radius` each way. */
export function plain(radius = 50) {
  const world = new VoxelWorld();
  world.fill({ x: -radius, y: 0, z: -radius }, { x: radius, y: 0, z: radius }, 'stone');
  return world;
}

/** Places in a line along z, at one x. */
export const rank = (count: number, x: number, y = 1) =>
  Array.from({ length: count }, (_, n) => at(x, n - (count >> 1), y));

export const until = (condition: () => boolean) => vi.waitUntil(condition, { timeout: 60_000, interval: 1 });

export function openSystem(options: NavigationSystemOptions) {
  const navigation = new NavigationSystem(options);
  onTestFinished(() => navigation.close());
  return navigation;
}

export function horde(
  navigation: NavigationSystem,
  world: VoxelWorld,
  starts: readonly Point[],
  options?: ControllerOptions,
) {
  const mobs = starts.map((position) => {
    const body = new Body({ world, position, box });
    return { body, controller: navigation.controller(body, options) };
  });
  /** The build of a field is no search, but it shows in the queue. */
  const isIdle = () => {
    const { searches, queue } = navigation.metricsSnapshot();
    return searches.inFlight + queue.activeSearches + queue.deferredSearches === 0;
  };
  const settled = async () => {
    if (!isIdle()) await until(isIdle);
  };
  const steer = (goal?: Goal) => {
    for (const { controller } of mobs) {
      if (goal) controller.moveTo(goal);
      controller.tick();
    }
  };
  return {
    mobs,
    steer,
    /** One tick, after which the workers catch up. */
    async tick(goal?: Goal) {
      steer(goal);
      for (const { body } of mobs) body.tick();
      await settled();
    },
    /** Gets each mob a fresh route from where it stands, and moves none. */
    async routes(goal: Goal) {
      for (const { controller } of mobs) {
        controller.cancel();
        controller.moveTo(goal);
        controller.tick();
      }
      await settled();
      steer();
      return mobs.map(({ controller }) => controller.route);
    },
  };
}

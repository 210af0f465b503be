import { Body } from '@mobwise/mob-physics';
import { EntityPathfinder, NavigationPlan } from '@mobwise/nav-core';
import { NavigationSystem } from '@mobwise/nav-system';
import { VoxelWorld } from '@mobwise/world-core';
import { mutateJson } from './mutate';

const TICKS = 10;
const box = { width: 0.6, height: 1.95 };
const start = { x: 0.5, y: 1, z: 0.5 };
const navigation = new NavigationSystem({ parallelism: 0 });

function yard() {
  const world = new VoxelWorld();
  world.fill({ x: -8, y: 0, z: -8 }, { x: 8, y: 0, z: 8 }, 'stone');
  world.fill({ x: 2, y: 1, z: -8 }, { x: 2, y: 1, z: 8 }, 'dirt');
  return world;
}

const request = { world: yard(), box, start, goal: { x: 4.5, y: 1, z: 0.5 } };
const PLANS = [NavigationPlan.from(request, new EntityPathfinder().findPath(request))];

/** What was read must also be usable, so an error from using it is a crash whatever it says. */
function use(work: () => void): string[] {
  try {
    work();
    return [];
  } catch (cause) {
    throw new Error(`It was read, and then using it threw: ${cause.stack}`);
  }
}

export const JSON_TARGETS = {
  plan: (random) => {
    const plan = NavigationPlan.fromJSON(mutateJson(random.pick(PLANS), random));
    return use(() => {
      const world = yard();
      const body = new Body({ world, position: start, box });
      const controller = navigation.controller(body);
      controller.follow(NavigationPlan.fromJSON(plan.toJSON()));
      for (let tick = 0; tick < TICKS; tick++) {
        controller.tick();
        body.tick();
      }
      world.close();
    });
  },
};

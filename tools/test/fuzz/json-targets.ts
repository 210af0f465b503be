import assert from 'node:assert/strict';
import { Body } from '@mobwise/mob-physics';
import { MobLevel } from '@mobwise/mobs';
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
const walled = { ...request, world: yard(), terraform: { dig: {}, place: { count: 4 } } };
walled.world.fill({ x: 2, y: 1, z: -8 }, { x: 2, y: 9, z: 8 }, 'dirt');
const PLANS = [request, walled].map((each) => NavigationPlan.from(each, new EntityPathfinder().findPath(each)));
assert.deepEqual(
  PLANS.map((plan) => plan.toJSON().version),
  [1, 2],
);

/** A level in mid-fight, so that its mobs have targets, memories and trips. */
function savedFight() {
  const level = new MobLevel({ world: yard(), timeOfDay: 18_000 });
  for (const [nth, type] of ['zombie', 'villager', 'skeleton', 'iron_golem'].entries()) {
    level.spawn(type, { x: nth * 4 - 6.5, y: 1, z: nth }, { home: start });
  }
  for (let tick = 0; tick < 30; tick++) level.tick();
  return level.toJSON();
}
const LEVEL = savedFight();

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
      const controller = navigation.controller(body, { terraform: walled.terraform });
      controller.follow(NavigationPlan.fromJSON(plan.toJSON()));
      for (let tick = 0; tick < TICKS; tick++) {
        controller.tick();
        body.tick();
      }
      world.close();
    });
  },

  level: (random) => {
    const world = yard();
    const errors: unknown[] = [];
    const json = JSON.parse(mutateJson(LEVEL, random));
    const level = MobLevel.fromJSON(json, { world, navigation, onError: (error) => errors.push(error) });
    return use(() => {
      for (let tick = 0; tick < TICKS; tick++) level.tick();
      JSON.stringify(level);
      world.close();
      if (errors.length > 0) throw errors[0];
    });
  },
};

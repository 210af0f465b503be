import { Mob, MobLevel } from '@mobwise/mobs';
import { VoxelWorld } from '@mobwise/world-core';
import { expect } from 'vitest';

// A mob leads to its whole world, which is too much to compare.
expect.addEqualityTesters([(a, b) => (a instanceof Mob && b instanceof Mob ? a === b : undefined)]);

export const at = (x, y, z) => ({ x, y, z });
export const spot = (x, z) => at(x + 0.5, 64, z + 0.5);
export const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);
export const MIDNIGHT = 18_000;

const EVENTS = 'spawn swing shoot attack hurt knockback death remove fuse explode door dig place'.split(' ');

export function meadow() {
  const world = new VoxelWorld();
  world.fill(at(-64, 63, -64), at(64, 63, 64), 'grass_block');
  return world;
}

/** A hut of 5 x 5 inside, with a bed, whose door is in the middle of its west wall. Returns the door's cell. */
export function buildHut(world, x, z) {
  world.fill(at(x - 3, 64, z - 3), at(x + 3, 67, z + 3), 'cobblestone');
  world.fill(at(x - 2, 64, z - 2), at(x + 2, 66, z + 2), 'air');
  world.setBlock(at(x - 3, 64, z), 'oak_door[facing=east,half=lower]');
  world.setBlock(at(x - 3, 65, z), 'oak_door[facing=east,half=upper]');
  world.setBlock(at(x + 2, 64, z + 2), 'red_bed[facing=south,part=head]');
  return at(x - 3, 64, z);
}

export const playerAt = (position, id = 'alex') => {
  return { id, type: 'player', position, velocity: at(0, 0, 0), box: { width: 0.6, height: 1.8 }, alive: true };
};

/** Records a level's events, and fails the test on any error that the level catches. */
export function watch(open) {
  const errors = [];
  const level = open({ onError: (error) => errors.push(error) });
  const events = Object.fromEntries(EVENTS.map((type) => [type, []]));
  for (const type of EVENTS) level.on(type, (event) => events[type].push(Object.assign(event, { tick: level.age })));
  /** Ticks until `isDone`, and says whether that came in time. */
  const run = (ticks, isDone = () => false) => {
    for (let tick = 0; tick < ticks; tick++) {
      level.tick();
      if (errors.length > 0) throw errors[0];
      if (isDone()) return true;
    }
    return false;
  };
  const player = (x, z, id) => {
    const entity = playerAt(spot(x, z), id);
    level.track(entity);
    return entity;
  };
  return { world: level.world, level, events, errors, run, player };
}

export const field = (options = {}) =>
  watch((extra) => new MobLevel({ world: meadow(), seed: 1, ...extra, ...options }));

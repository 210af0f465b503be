import { Body } from '@mobwise/mob-physics';
import { VoxelWorld } from '@mobwise/world-core';
import { describe, expect, it } from 'vitest';
import { seeded } from '../../../tools/testing/random';
import { PrismarinePlayer } from './support/prismarine-player';

const BOX = { width: 0.6, height: 1.8 };
const SIZE = 7;
/** The oracle has no tolerance at a face, and near the origin its rounding errors let it into walls. */
const at = (x, y, z) => ({ x: x + 40, y, z: z + 40 });
const FACINGS = ['north', 'south', 'east', 'west'];

function scatter(world, random, count, stateOf, top = 1) {
  for (let placed = 0; placed < count; placed++) {
    world.setBlock(at(random.int(0, SIZE), random.int(1, top), random.int(0, SIZE)), stateOf());
  }
}

/** Each furnishes a walled yard, and says what a run in it must have met. */
const YARDS = {
  stairs: {
    build: (world, random) =>
      scatter(
        world,
        random,
        40,
        () =>
          `oak_stairs[facing=${random.pick(FACINGS)},shape=${random.pick(['straight', 'outer_left', 'inner_right'])}]`,
      ),
    met: (body, before) => body.onGround && body.position.y - before.y === 0.5,
  },
  slabs: {
    build: (world, random) =>
      scatter(world, random, 40, () =>
        random.pick(['stone_slab', 'stone', 'white_carpet', 'snow[layers=3]', 'oak_fence']),
      ),
    met: (body) => body.onGround && body.position.y === 1.5,
  },
  ice: {
    build(world, random) {
      world.fill(at(0, 0, 0), at(SIZE, 0, SIZE), 'ice');
      world.fill(at(0, 0, 0), at(2, 0, SIZE), 'blue_ice');
      scatter(world, random, 5, () => 'packed_ice');
    },
    met: (body) => body.onGround && Math.hypot(body.velocity.x, body.velocity.z) > 0.13,
  },
  ladders: {
    build(world, random) {
      world.fill(at(0, 1, 0), at(0, 6, SIZE), 'ladder[facing=east]');
      world.fill(at(SIZE, 1, 0), at(SIZE, 4, SIZE), 'ladder[facing=west]');
      scatter(world, random, 40, () => 'vine[north=true]', 3);
    },
    met: (body) => body.position.y > 3,
  },
  water: {
    build(world) {
      world.fill(at(0, 1, 0), at(SIZE, 3, SIZE), 'water');
      world.fill(at(0, 1, 0), at(1, 3, SIZE), 'stone');
      world.fill(at(2, 1, 0), at(3, 2, SIZE), 'stone');
    },
    met: (body) => body.inWater && body.velocity.y === 0.3,
  },
  currents: {
    build(world) {
      for (let x = 0; x <= SIZE; x++) world.fill(at(x, 1, 0), at(x, 1, SIZE), `water[level=${x}]`);
      world.fill(at(0, 2, 0), at(0, 5, SIZE), 'water[level=8]');
    },
    met: (body) => body.inWater && body.velocity.x > 0.09,
  },
  lava: {
    build: (world) => world.fill(at(2, 1, 0), at(SIZE, 2, SIZE), 'lava'),
    met: (body) => body.inLava,
  },
  bubbles: {
    build(world) {
      world.fill(at(0, 1, 0), at(SIZE, 4, SIZE), 'water');
      world.fill(at(0, 1, 0), at(2, 4, SIZE), 'bubble_column[drag=false]');
      world.fill(at(SIZE - 1, 1, 0), at(SIZE, 4, SIZE), 'bubble_column[drag=true]');
    },
    met: (body) => body.velocity.y > 0.5,
  },
  cobwebs: {
    build: (world, random) => scatter(world, random, 4, () => 'cobweb'),
    met: (body, before) => body.velocity.x === 0 && body.velocity.z === 0 && body.position.x !== before.x,
  },
};

function yard(kind, random) {
  const world = new VoxelWorld();
  world.fill(at(-1, 0, -1), at(SIZE + 1, 12, SIZE + 1), 'stone');
  world.fill(at(0, 1, 0), at(SIZE, 12, SIZE), 'air');
  YARDS[kind].build(world, random);
  return world;
}

function pressAtRandom(steering, random) {
  const angle = random.next() * 2 * Math.PI;
  const effort = random.next() < 0.85 ? 1 : 0;
  steering.x = Math.cos(angle) * effort;
  steering.z = Math.sin(angle) * effort;
  steering.jump = random.next() < 0.45;
  steering.sprint = effort > 0 && random.next() < 0.3;
  steering.sneak = random.next() < 0.1;
}

function metCornerDifferently(body, player) {
  return ['x', 'z'].some((axis) => (body.velocity[axis] === 0) !== (player.velocity[axis] === 0));
}

describe('a 0.6 x 1.8 body beside prismarine-physics', () => {
  it.each(Object.keys(YARDS))('stays within 0.001 blocks of it on %s', (kind) => {
    let [met, corners] = [0, 0];
    for (let seed = 1; seed <= 6; seed++) {
      const random = seeded(seed);
      const world = yard(kind, random);
      const position = at(1 + random.next() * 5, 5, 1 + random.next() * 5);
      const body = new Body({ world, position, box: BOX });
      const player = new PrismarinePlayer(world, position);
      // But for corners, neither is ever set from the other, so an error would add up.
      for (let tick = 0; tick < 500; tick++) {
        if (random.next() < 0.08) pressAtRandom(body.steering, random);
        // A sneaking player will not walk off a ledge, and a body will: one of the documented differences.
        if (body.onGround && body.position.y > 1) body.steering.sneak = false;
        // Only a body jumps from shallow water: another of those differences.
        if (kind === 'currents' && body.position.x > 4 && body.position.y < 2) body.steering.jump = false;
        Object.assign(player.steering, body.steering);
        const before = { ...body.position };
        body.tick();
        player.tick();
        // The oracle moves along x first even where z is faster, and so passes some corners on the other side.
        if (metCornerDifferently(body, player)) {
          Object.assign(player.position, body.position);
          Object.assign(player.velocity, body.velocity);
          player.onGround = body.onGround;
          corners++;
        }
        const { x, y, z } = player.position;
        const error = Math.hypot(body.position.x - x, body.position.y - y, body.position.z - z);
        expect(error, `seed ${seed}, tick ${tick}, from ${Object.values(before)}`).toBeLessThan(0.001);
        expect(body.onGround).toBe(player.onGround);
        if (YARDS[kind].met(body, before)) met++;
      }
    }
    expect(met).toBeGreaterThan(0);
    expect(corners).toBeLessThan(15);
  });
});

import { TargetSensor } from '@mobwise/cortex-sensing';
import { VoxelWorld } from '@mobwise/world-core';
import { describe, expect, it } from 'vitest';
import { seeded } from '../../../tools/testing/random';
import { at, scene } from './support/scene';

const sees = TargetSensor.lineOfSight();

/** The textbook slab test of a segment against one box. */
function crosses(from, to, box) {
  let [enter, exit] = [0, 1];
  ['x', 'y', 'z'].forEach((axis, index) => {
    const times = [box[index], box[index + 3]].map((face) => (face - from[axis]) / (to[axis] - from[axis]));
    enter = Math.max(enter, Math.min(...times));
    exit = Math.min(exit, Math.max(...times));
  });
  return enter < exit;
}

describe('lineOfSight', () => {
  it('agrees with testing the ray against every box in the world', () => {
    const random = seeded(11);
    const states = ['stone', 'oak_slab', 'oak_stairs[facing=west]', 'oak_fence[east=true]', 'glass_pane[north=true]'];
    states.push('oak_door', 'cobblestone_wall', 'poppy', 'water', 'anvil', 'oak_trapdoor[open=true]');
    const answers = [];
    for (const centre of [0, -29_000_000]) {
      const world = new VoxelWorld();
      const cells = new Map();
      for (let block = 0; block < 500; block++) {
        const cell = at(centre + random.int(-8, 8), random.int(-3, 5), random.int(-8, 8));
        world.setBlock(cell, random.pick(states));
        cells.set(JSON.stringify(cell), cell);
      }
      const boxes = [...cells.values()].flatMap((cell) =>
        world.collisionShape(world.getBlock(cell)).map((box) => box.map((side, i) => side + cell['xyz'[i % 3]])),
      );
      const someone = () => ({
        position: at(centre + random.next() * 16 - 8, random.next() * 6 - 3, random.next() * 16 - 8),
        box: { width: 0.6, height: 2 },
        eyeHeight: random.pick([undefined, 0.4]),
        level: { world },
      });
      const eyeOf = ({ position, eyeHeight = 1.7 }) => ({ ...position, y: position.y + eyeHeight });
      for (let ray = 0; ray < 600; ray++) {
        const [agent, target] = [someone(), someone()];
        const [from, to] = [eyeOf(agent), eyeOf(target)];
        answers.push(sees(agent, target));
        expect(answers.at(-1)).toBe(!boxes.some((box) => crosses(from, to, box)));
      }
    }
    for (const answer of [true, false]) expect(answers.filter((each) => each === answer).length).toBeGreaterThan(200);
  });

  it('stops at an unloaded chunk, and leaves it unloaded', () => {
    const { agent, spawn, world } = scene();
    const target = spawn('player', 35, 0);
    expect(sees(agent, target)).toBe(true);
    world.unloadChunk(1, 0);
    expect([sees(agent, target), world.isLoaded(at(20, 64, 0))]).toEqual([false, false]);
  });

  it('ends at 128 blocks or the range given, and at a position that is no number', () => {
    const { agent, spawn } = scene();
    expect([128, 129].map((x) => sees(agent, spawn('player', x, 0)))).toEqual([true, false]);
    expect([8, 9].map((x) => TargetSensor.lineOfSight({ range: 8 })(agent, spawn('player', x, 0)))).toEqual([
      true,
      false,
    ]);
    expect(sees(agent, { ...agent, position: at(Number.NaN, 0, 0) })).toBe(false);
  });

  it('with a field of view, looks where the agent faces, or else where it moves, or else all round', () => {
    const { agent, spawn } = scene();
    const others = [spawn('a', 9, 8), spawn('b', 8, 9), spawn('c', -9, 0), spawn('touching', -0.5, 0)];
    const seen = () => others.map((other) => TargetSensor.lineOfSight({ fieldOfView: 90 })(agent, other));
    expect(seen()).toEqual([true, true, true, true]);
    agent.velocity.x = 0.1;
    expect(seen()).toEqual([true, false, false, true]);
    agent.facing = at(0, 0, 5);
    expect(seen()).toEqual([false, true, false, true]);
  });
});

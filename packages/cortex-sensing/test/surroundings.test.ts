import { BlackboardKey, EnvironmentSensor, HazardSensor, MovementController } from '@mobwise/cortex-sensing';
import { describe, expect, it } from 'vitest';
import { at, scene } from './support/scene';

describe('EnvironmentSensor', () => {
  it.each([
    [undefined, 15],
    [0, 15],
    [12_000, 15],
    [13_000, 9],
    [18_000, 4],
    [24_000 * 9 + 18_000, 4],
    [-6000, 4],
  ])('under open sky at time %s finds light %i', (timeOfDay, light) => {
    const { agent, level } = scene();
    level.timeOfDay = timeOfDay;
    expect(EnvironmentSensor.lightLevel(agent)).toBe(light);
    expect([light - 1, light].map((limit) => EnvironmentSensor.isInDarkness(agent, limit))).toEqual([false, true]);
  });

  it('follows edits: a room is built, lit and opened', () => {
    const { agent, world } = scene();
    const darkAfter = (from, to, state) => {
      world.fill(from, to, state);
      return EnvironmentSensor.isInDarkness(agent, 4);
    };
    world.fill(at(-3, 64, -3), at(3, 68, 3), 'stone');
    expect(darkAfter(at(-2, 64, -2), at(2, 67, 2), 'air')).toBe(true);
    expect(darkAfter(at(2, 64, 2), at(2, 64, 2), 'torch')).toBe(false);
    expect(darkAfter(at(2, 64, 2), at(2, 64, 2), 'air')).toBe(true);
    expect(darkAfter(at(2, 68, 2), at(2, 68, 2), 'glass')).toBe(false);
    agent.level.hasSky = false;
    expect(EnvironmentSensor.isInDarkness(agent, 4)).toBe(true);
  });

  it('is not in the dark for sinking into mud', () => {
    const { agent, world } = scene();
    world.setBlock(at(0, 63, 0), 'mud');
    agent.position.y = 63.875;
    expect(EnvironmentSensor.isInDarkness(agent)).toBe(false);
  });

  it.each([
    ['at its feet', at(0, 64, 0), 'water', 64, true],
    ['at its eyes', at(0, 65, 0), 'kelp', 64, true],
    ['in the slab that it stands on', at(0, 64, 0), 'oak_slab[waterlogged=true]', 64.5, true],
    ['in the next cell', at(1, 64, 0), 'water', 64, false],
    ['under the floor', at(0, 63, 0), 'oak_slab[type=top,waterlogged=true]', 64, false],
    ['too shallow to reach it', at(0, 64, 0), 'water[level=7]', 64.3, false],
    ['that is lava', at(0, 64, 0), 'lava', 64, false],
  ])('judges water %s', (_, cell, state, y, expected) => {
    const { agent, world } = scene();
    world.setBlock(cell, state);
    agent.position.y = y;
    expect(EnvironmentSensor.isInWater(agent)).toBe(expected);
  });

  it.each([
    [5, 20, 0.25],
    [30, 20, 1],
    [-3, 20, 0],
    [5, 0, 1],
    [undefined, undefined, 1],
    [Number.NaN, 20, 1],
  ])('gives health %s of %s as %s', (health, maxHealth, fraction) => {
    expect(EnvironmentSensor.healthFraction({ health, maxHealth })).toBe(fraction);
  });
});

describe('the danger scan', () => {
  const NEAR_HAZARD = BlackboardKey.of('near_hazard', Boolean);

  it('flags dangers on opposite sides, whose pushes cancel', () => {
    const { agent, spawn, sense, blackboard } = scene();
    const sensor = new HazardSensor(NEAR_HAZARD);
    const creepers = [spawn('creeper', 2, 0), spawn('minecraft:creeper', -2, 0)];
    sense(sensor);
    expect(blackboard.get(NEAR_HAZARD)).toBe(false);

    agent.hazardTypes = ['minecraft:creeper', 'zombie'];
    sense(sensor);
    expect([blackboard.get(NEAR_HAZARD), MovementController.dangerRepulsion(agent)]).toEqual([true, at(0, 0, 0)]);
    creepers[1].alive = false;
    expect(MovementController.dangerRepulsion(agent).x).toBeCloseTo(-1.25 * (1 - 2 / 5));
    creepers[0].alive = false;
    sense(sensor);
    expect(blackboard.get(NEAR_HAZARD)).toBe(false);
  });

  it('takes a test and a range, and pushes backwards from a danger exactly on top', () => {
    const { agent, spawn } = scene();
    const danger = (entity) => entity.type === 'tnt';
    spawn('tnt', 4, 4);
    expect([undefined, 6].map((range) => MovementController.hasNearbyDangerEntity(agent, { danger, range }))).toEqual([
      false,
      true,
    ]);
    spawn('tnt', 0, 0);
    agent.facing = at(0, 0, 2);
    expect(MovementController.dangerRepulsion(agent, { danger })).toEqual(at(0, 0, -1.25));
    expect(() => new HazardSensor(NEAR_HAZARD, { range: -1 })).toThrow(/range/);
  });
});

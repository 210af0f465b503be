import { MOB_NAMES, MobTraversalProfile, mobPreset } from '@mobwise/nav-core';
import { VoxelWorld } from '@mobwise/world-core';
import minecraftData from 'minecraft-data';
import { describe, expect, it } from 'vitest';
import { build, findPath, on, plain } from './support/worlds';

const { DEFAULT, derive } = MobTraversalProfile;

describe('presets', () => {
  const MOB_TYPES = ['mob', 'animal', 'hostile', 'passive', 'ambient', 'water_creature', 'player'];
  const CHANGED_IN_26_3 = [
    { name: 'bee', width: 0.55, height: 0.5 },
    { name: 'sulfur_cube', width: 0.49, height: 0.49 },
  ];
  const mobs = minecraftData('26.1')
    .entitiesArray.filter(({ name, type }) => MOB_TYPES.includes(type) && name !== 'bee')
    .concat(CHANGED_IN_26_3);

  it("cover the game's mobs, each with its size", () => {
    expect(MOB_NAMES).toEqual(mobs.map(({ name }) => name).sort());
    const sizes = (boxOf) => Object.fromEntries(mobs.map((mob) => [mob.name, boxOf(mob)]));
    expect(sizes(({ name }) => mobPreset(name).box)).toEqual(sizes(({ width, height }) => ({ width, height })));
  });

  it('each find a way through their own element', () => {
    const [land, sea] = [plain(), plain([-20, 0, -20, 20, 9, 20, 'water'])];
    const lost = MOB_NAMES.filter((name) => {
      const preset = mobPreset(name);
      return !findPath({
        ...preset,
        world: preset.mode === 'WATER' ? sea : land,
        start: on(0, 0, 0),
        goal: on(4, 0, 2),
      }).found;
    });
    expect(lost).toEqual([]);
  });

  it.each([
    ['zombie', { mode: 'GROUND', profile: { floats: false }, capabilities: { openDoors: false } }],
    [
      'minecraft:villager',
      { profile: { floats: true, costs: { FIRE: -1 } }, capabilities: { openDoors: true, openGates: false } },
    ],
    ['vex', { mode: 'FLYING' }],
    ['frog', { capabilities: { stepHeight: 1 } }],
    ['creaking', { capabilities: { stepHeight: 1.0625 } }],
    ['wandering_trader', { capabilities: { openDoors: false } }],
    ['breeze', { profile: { floats: true } }],
    ['squid', { mode: 'WATER', profile: { breaches: false } }],
    ['axolotl', { mode: 'AMPHIBIOUS' }],
    ['parrot', { mode: 'FLYING' }],
    ['spider', { mode: 'WALL_CLIMBER', capabilities: { ceilings: false } }],
  ])('know how a %s travels', (name, expected) => {
    expect(mobPreset(name)).toMatchObject(expected);
  });

  it('suggest the nearest name', () => {
    expect(() => mobPreset('zombei')).toThrow('did you mean "zombie"');
    expect(() => mobPreset('constructor')).toThrow('Unknown mob');
  });

  it('cannot be changed', () => {
    const cow = mobPreset('cow');
    expect([cow, cow.box, cow.capabilities, cow.profile, cow.profile.costs].every(Object.isFrozen)).toBe(true);
  });
});

describe("a user's own profile", () => {
  const world = build(new VoxelWorld(), [
    [0, -1, 0, 8, -1, 0, 'stone'],
    [2, -1, 0, 'sand'],
    [5, 0, 0, 'cobweb'],
  ]);
  const search = (profile) => findPath({ world, start: on(0, 0, 0), goal: on(8, 0, 0), profile });

  it('is laid over its base cost by cost, and leaves the base alone', () => {
    const base = mobPreset('cow').profile;
    expect(derive(base, { costs: { FIRE: 2 }, floats: false })).toMatchObject({
      costs: { FIRE: 2, FIRE_IN_NEIGHBOR: 16 },
      floats: false,
    });
    expect(base).toMatchObject({ costs: { FIRE: -1 }, floats: true });
  });

  it('prices the same world differently from one request to the next', () => {
    expect(
      [DEFAULT, { costs: { COBWEB: 1 } }, { costs: { WALKABLE: 1 } }, DEFAULT].map((each) => search(each).cost),
    ).toEqual([24, 9, 31, 24]);
    for (const COBWEB of [-1, Infinity]) expect(search({ costs: { COBWEB } }).stop).toBe('FRONTIER_EXHAUSTED');
  });

  it('gives a block another type of terrain', () => {
    expect(search({ blockTerrain: { sand: 'STICKY_HONEY', 'minecraft:cobweb': 'WALKABLE' } }).cost).toBe(16);
    expect(search({ blockTerrain: { sand: 'BLOCKED' } }).stop).toBe('FRONTIER_EXHAUSTED');
  });

  it('does so for a modded block', () => {
    const modded = new VoxelWorld();
    modded.defineBlock('farm:tar', 'stone');
    build(modded, [
      [0, -1, 0, 4, -1, 0, 'stone'],
      [2, -1, 0, 'farm:tar'],
    ]);
    const profile = { blockTerrain: { 'farm:tar': 'STICKY_HONEY' } };
    expect(findPath({ world: modded, start: on(0, 0, 0), goal: on(4, 0, 0), profile }).cost).toBe(12);
  });

  it('throws on a misspelt type', () => {
    expect(() => derive(DEFAULT, { costs: { WATR: 1 } })).toThrow('did you mean "WATER"');
  });
});

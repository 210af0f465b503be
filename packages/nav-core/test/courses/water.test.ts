import { mobPreset } from '@mobwise/nav-core';
import { describe, expect } from 'vitest';
import { course } from '../support/course';
import { endOf, on } from '../support/worlds';

const PLAYER = mobPreset('player');
const LONG = { maxPathLength: 256 };

/** A passage under water from x 2 to `end`, with a shaft up to the air at each end. */
const sump = (end) => [
  [-1, -3, -1, end + 3, 4, 1, 'stone'],
  [0, 0, 0, 2, 3, 0, 'air'],
  [end, 0, 0, end + 2, 3, 0, 'air'],
  [2, -2, 0, end, -1, 0, 'water'],
];
const diver = (end) => ({ ...PLAYER, blocks: sump(end), goal: on(end + 2, 0, 0), limits: LONG });

describe('a diver', () => {
  course('swims a passage that its breath allows', { ...diver(20), uses: ['SWIM'] });
  course('needs the capability', { ...diver(6), capabilities: {}, sealed: true });
  course('waits in the air before a passage that is too long', {
    ...diver(40),
    sealed: true,
    check: (result) => expect(endOf(result).x).toBeLessThan(3),
  });
  course('swims that one with a longer breath', { ...diver(40), limits: { ...LONG, breath: 600 } });
  course('goes out of its way to breathe in a side pocket', {
    ...diver(36),
    blocks: [...sump(36), [18, -3, 1, 20, 4, 3, 'stone'], [19, -2, 1, 19, -1, 2, 'water'], [19, 0, 2, 19, 2, 2, 'air']],
    through: [[19, 0, 2]],
  });
  course('never ends under a roof of water', {
    ...diver(12),
    goal: on(6, -2, 0),
    sealed: true,
    check: (result) => expect(endOf(result).y).toBeGreaterThan(-1),
  });
  course('turns back for air when it has too little left to go on', {
    ...diver(22),
    start: on(6, -2, 0),
    limits: { ...LONG, breathSpent: 200 },
    through: [[2, 0, 0]],
  });
  course('proves a goal out of breath, though the land that it stands on is wide', {
    ...diver(40),
    blocks: [[-80, -1, -60, 0, -1, 60, 'stone'], ...sump(40), [-1, 0, 0, -1, 3, 0, 'air']],
    limits: {},
    sealed: true,
  });
  course('counts no place under water as near enough', {
    ...diver(12),
    goal: on(7, -2, 0),
    limits: { reachRange: 2 },
    sealed: true,
  });
  course('crosses open water at the surface, and does not search its depths', {
    ...PLAYER,
    blocks: [
      [-1, -12, -6, 21, -1, 6, 'stone'],
      [1, -11, -5, 19, -1, 5, 'water'],
    ],
    goal: on(20, 0, 0),
    profile: { costs: { WALKABLE: 20 } },
    check: ({ visited }) => expect(visited).toBeLessThan(23 * 13),
  });
});

describe('a drop into water', () => {
  const cliff = (height, pool = 'water') => ({
    blocks: [
      [0, -1, 0, 'stone'],
      [1, -height - 2, 0, 2, -height - 1, 0, 'stone'],
      [1, -height - 1, 0, pool],
    ],
    goal: on(2, -height, 0),
  });
  course('may be deeper than maxFall', { ...cliff(40), capabilities: { maxFallIntoWater: 41 }, uses: ['FALL'] });
  course('has its own limit', { ...cliff(40), capabilities: { maxFallIntoWater: 40 }, sealed: true });
  course('is off by default', { ...cliff(6), sealed: true });
  course('needs water that the body can enter', {
    ...cliff(9, 'stone_slab[type=top,waterlogged=true]'),
    ...PLAYER,
    sealed: true,
  });
});

describe('harm', () => {
  const wall = [6, 0, 0, 6, 3, 0, 'stone'];
  const floor = [0, -1, 0, 8, -1, 0, 'stone'];
  const endsAt = (x) => (result) => expect(endOf(result)).toEqual(on(x, 0, 0));
  course('a partial route stops short of fire', {
    blocks: [floor, wall, [5, 0, 0, 'fire']],
    sealed: true,
    check: endsAt(4),
  });
  course('and crosses no magma to a goal that is sealed', {
    blocks: [floor, wall, [3, -1, 0, 'magma_block']],
    sealed: true,
    check: endsAt(2),
  });
  course('a mob that starts on magma leaves it, even away from its goal', {
    blocks: [floor, wall, [4, -1, 0, 5, -1, 0, 'magma_block']],
    start: on(5, 0, 0),
    sealed: true,
    check: endsAt(3),
  });
  course('a mob that fire cannot hurt waits in it', {
    ...mobPreset('blaze'),
    blocks: [floor, wall, [5, 0, 0, 'fire']],
    sealed: true,
    check: endsAt(5),
  });
  course('no drop ends on a stalagmite', {
    blocks: [
      [0, -1, 0, 'stone'],
      [1, -4, 0, 2, -4, 0, 'stone'],
      [1, -3, 0, 'pointed_dripstone[thickness=tip,vertical_direction=up]'],
    ],
    goal: on(2, -3, 0),
    sealed: true,
  });
  course('farmland is free to walk on', {
    blocks: [floor, [2, -1, 0, 6, -1, 0, 'farmland']],
    check: ({ cost }) => expect(cost).toBeLessThan(8.1),
  });
  course('a strider walks over lava', {
    ...mobPreset('strider'),
    blocks: [
      [0, -3, 0, 8, -1, 0, 'stone'],
      [2, -2, 0, 6, -1, 0, 'lava'],
    ],
    never: ['SWIM'],
  });
});

describe('an iron door', () => {
  const door = (plateX) => ({
    ...PLAYER,
    blocks: [
      [0, -1, 0, 8, -1, 0, 'stone'],
      [4, 0, 0, 'iron_door[facing=west,half=lower]'],
      [4, 1, 0, 'iron_door[facing=west,half=upper]'],
      [plateX, 0, 0, 'oak_pressure_plate'],
    ],
  });
  course('opens from the side that has a plate', door(3));
  course('stays shut from the other', { ...door(5), sealed: true });
});

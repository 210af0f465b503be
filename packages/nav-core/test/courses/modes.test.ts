import { mobPreset } from '@mobwise/nav-core';
import { describe, expect } from 'vitest';
import { bridge, costs, course } from '../support/course';
import { at, BEE, COD, on, SILVERFISH, SPIDER } from '../support/worlds';

/** A pond four deep between two banks. */
const pond = [
  [0, -5, 0, 8, -1, 0, 'stone'],
  [2, -4, 0, 6, -1, 0, 'water'],
];
/** The same with a wall that leaves only its lowest two cells open. */
const sump = [...pond, [4, -2, 0, 4, 4, 0, 'stone']];

describe('a walker in water', () => {
  course('swims at the surface and climbs out', {
    blocks: pond,
    check({ nodes }) {
      expect(nodes.slice(2, 7)).toMatchObject(Array(5).fill({ y: -0.5, movement: 'SWIM' }));
      expect(nodes[7]).toMatchObject({ y: 0, movement: 'STEP_UP' });
    },
  });
  course('cannot climb a bank a block above the water', { blocks: [...pond, [7, 0, 0, 'stone']], sealed: true });
  course('comes up from under a dock', { blocks: [...pond, [2, 0, 0, 3, 0, 0, 'oak_planks']], start: on(2, -3, 0) });
  course('does not dive under a waterlogged block, however short it is', {
    blocks: [...pond, [4, 0, 0, 'oak_slab[waterlogged=true]'], [4, 1, 0, 4, 3, 0, 'stone']],
    box: SILVERFISH,
    sealed: true,
  });
  course('does not dive', { blocks: sump, sealed: true });
  course('walks the bed if it does not float', {
    blocks: pond,
    profile: { floats: false },
    goal: on(5, -4, 0),
    through: [[3, -4, 0]],
    never: ['SWIM'],
  });
  course('wades through shallows', {
    blocks: [bridge(), [3, 0, 0, 5, 0, 0, 'water']],
    never: ['SWIM'],
    check: costs(32),
  });
  course('keeps to a ledge between water and a wall', {
    blocks: [bridge(3), [1, -3, 1, 7, -1, 2, 'water'], [0, 0, -1, 8, 3, -1, 'stone']],
    start: on(0, 0, 1),
    goal: on(8, 0, 1),
    never: ['SWIM'],
  });
  course('stays out if it is an enderman', { ...mobPreset('enderman'), blocks: pond, sealed: true });
  course('gets out if it is an enderman that starts there', {
    ...mobPreset('enderman'),
    blocks: pond,
    start: on(5, -1, 0),
  });
});

describe('WATER', () => {
  const tank = [0, 0, 0, 8, 3, 0, 'water'];
  const fish = { mode: 'WATER', box: COD };
  const curtain = (state) => [tank, [4, 0, 0, 4, 3, 0, state]];
  const sunkenWall = [tank, [4, 0, 0, 4, 2, 0, 'stone']];

  course('goes over a sunken wall', { ...fish, blocks: sunkenWall, through: [[4, 3, 0]] });
  course('keeps the whole body under', { ...fish, box: { width: 0.6, height: 1.5 }, blocks: sunkenWall, sealed: true });
  course('dives under a hanging wall', {
    ...fish,
    blocks: [tank, [4, 1, 0, 4, 3, 0, 'stone']],
    start: on(0, 3, 0),
    goal: on(8, 3, 0),
    through: [[4, 0, 0]],
  });
  for (const state of ['kelp_plant', 'seagrass', 'bubble_column'])
    course(`takes ${state} for water`, { ...fish, blocks: curtain(state), never: ['WALK'], check: costs(8) });
  course('swims over a waterlogged slab', {
    ...fish,
    blocks: [...curtain('stone'), [4, 1, 0, 'oak_slab[waterlogged=true]']],
  });
  course('not over a dry one', { ...fish, blocks: [...curtain('stone'), [4, 1, 0, 'oak_slab']], sealed: true });
  course('not through a waterlogged pane', {
    ...fish,
    blocks: curtain('glass_pane[north=true,south=true,waterlogged=true]'),
    sealed: true,
  });
  course('not through air', { ...fish, blocks: curtain('air'), sealed: true });
  course('lets a dolphin end in the air over the water', {
    ...mobPreset('dolphin'),
    blocks: [tank],
    goal: on(8, 4, 0),
    uses: ['BREACH'],
  });
  course('keeps a cod in it', { ...fish, blocks: [tank], goal: on(8, 4, 0), never: ['BREACH'] });
});

describe('AMPHIBIOUS', () => {
  course('walks in, dives through a sump and walks out', {
    mode: 'AMPHIBIOUS',
    blocks: sump,
    through: [[4, -4, 0]],
    uses: ['WALK', 'SWIM', 'STEP_UP'],
  });
  course('prefers water to the bank beside it, if it is a drowned', {
    ...mobPreset('drowned'),
    blocks: [bridge(2), [0, -3, 1, 8, -1, 1, 'water']],
    avoid: [[4, 0, 0]],
    uses: ['SWIM'],
  });
});

describe('FLYING', () => {
  const flier = { mode: 'FLYING', box: BEE };
  const hall = [
    [-1, -1, -1, 9, 6, 3, 'stone'],
    [0, 0, 0, 8, 5, 2, 'air'],
  ];
  const holed = (state) => [...hall, [4, 0, 0, 4, 5, 2, 'stone'], [4, 4, 2, state]];

  course('goes straight, in three dimensions', {
    ...flier,
    blocks: [],
    goal: on(5, 5, 5),
    check: costs(5 * Math.sqrt(3)),
  });
  course('goes through a hole', { ...flier, blocks: holed('air'), through: [[4, 4, 2]], uses: ['FLY'] });
  course('not through one that is too small', { mode: 'FLYING', blocks: holed('air'), sealed: true });
  course('goes over a slab in a hole if it fits', {
    ...flier,
    box: { width: 0.5, height: 0.5 },
    blocks: holed('oak_slab'),
  });
  const besideStart = [
    [1, 0, 0, 'air'],
    [0, 1, 0, 'air'],
    [0, 0, 1, 'air'],
  ];
  course('cuts no corner on three axes', {
    ...flier,
    blocks: [[-1, -1, -1, 2, 2, 2, 'stone'], [0, 0, 0, 'air'], ...besideStart, [1, 1, 1, 'air']],
    goal: on(1, 1, 1),
    sealed: true,
  });
  course('clears the top of a fence', {
    ...flier,
    blocks: [...hall, [4, 0, 0, 4, 0, 2, 'oak_fence[north=true,south=true]']],
  });
  course('pays for the water that a diagonal would brush', {
    ...flier,
    blocks: [[1, 0, 0, 'water']],
    goal: on(1, 0, 1),
    check: costs(2),
  });
  course('keeps a bee out of a waterfall', {
    ...mobPreset('bee'),
    blocks: [...hall, [4, 0, 0, 4, 5, 2, 'water']],
    sealed: true,
  });
});

describe('WALL_CLIMBER', () => {
  const spider = { mode: 'WALL_CLIMBER', box: SPIDER, start: at(1, 0, 1), goal: at(8, 0, 1) };
  const wall = [bridge(2), [4, 0, 0, 4, 7, 1, 'stone']];
  course('plans a way up a wall', { ...spider, blocks: wall, goal: at(4, 8, 1), uses: ['CLIMB'] });
  course('and down the other side', {
    ...spider,
    blocks: [[-1, -1, -1, 9, 10, 2, 'stone'], [0, 0, 0, 8, 9, 1, 'air'], ...wall],
    through: [[4, 8, 0]],
  });
  course('which a walker cannot', { ...spider, mode: 'GROUND', blocks: wall, sealed: true });
  course('does not cross open air', { ...spider, blocks: [bridge(2), [2, -1, 0, 6, -1, 1, 'air']], sealed: true });

  const roofedChasm = [
    [0, -1, 0, 'stone'],
    [12, -1, 0, 'stone'],
    [0, 1, 0, 12, 1, 0, 'stone'],
  ];
  const caveSpider = { ...mobPreset('cave_spider'), blocks: roofedChasm, goal: on(12, 0, 0) };
  course('crosses a ceiling if it may', { ...caveSpider, capabilities: { ceilings: true }, through: [[6, 0, 0]] });
  course('and not otherwise', { ...caveSpider, sealed: true });
});

import { mobPreset } from '@mobwise/nav-core';
import { describe, expect } from 'vitest';
import { bridge, costs, course, heights } from '../support/course';
import { at, GOLEM, on, SILVERFISH } from '../support/worlds';

const NO_JUMP = { jumpHeight: 0 };

describe('partial floors', () => {
  course('a bottom slab is half a step, a top slab a whole one, and a carpet its own height', {
    blocks: [bridge(), [2, 0, 0, 'oak_slab'], [4, 0, 0, 'oak_slab[type=top]'], [6, 0, 0, 'red_carpet']],
    check({ nodes }) {
      expect(nodes.slice(2, 7)).toMatchObject([
        { y: 0.5, movement: 'WALK' },
        { y: 0, movement: 'WALK' },
        { y: 1, movement: 'STEP_UP' },
        { y: 0, movement: 'FALL' },
        { y: 1 / 16, movement: 'WALK' },
      ]);
    },
  });
  course('starts and ends on slabs', {
    blocks: [bridge(), [0, 0, 0, 'stone_slab'], [3, 0, 0, 'stone_slab']],
    start: on(0, 0.5, 0),
    goal: on(3, 0.5, 0),
    check: heights(0.5, 0, 0, 0.5),
  });
  course('snow is as high as it collides', {
    blocks: [bridge(), ...[1, 2, 3, 4, 5, 6, 7, 8].map((layers) => [layers, 0, 0, `snow[layers=${layers}]`])],
    capabilities: NO_JUMP,
    check: heights(0, 0, 0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.875),
  });
  course('five layers of snow are a step', { blocks: [bridge(), [4, 0, 0, 'snow[layers=5]']], never: ['STEP_UP'] });
  course('six layers of snow need a hop', { blocks: [bridge(), [4, 0, 0, 'snow[layers=6]']], uses: ['STEP_UP'] });
  course('crops are open ground, even at the start', {
    blocks: [
      [0, -1, 0, 8, -1, 0, 'farmland'],
      [0, 0, 0, 8, 0, 0, 'wheat[age=7]'],
    ],
    check: costs(8),
  });
  course('lily pads are a bridge', {
    blocks: [bridge(), [2, -3, 0, 6, -1, 0, 'water'], [2, 0, 0, 6, 0, 0, 'lily_pad']],
    profile: { costs: { WATER: -1 } },
    never: ['SWIM', 'STEP_UP'],
  });
  course('a waterlogged top slab is a dry floor', {
    blocks: [bridge(), [2, -1, 0, 6, -1, 0, 'oak_slab[type=top,waterlogged=true]']],
    check: costs(8),
  });
});

describe('stairs', () => {
  const flight = (facing) => [
    bridge(),
    ...[0, 1, 2].map((step) => [2 + step, step, 0, `stone_stairs[facing=${facing}]`]),
    [5, 2, 0, 8, 2, 0, 'stone'],
  ];
  const goal = on(8, 3, 0);
  course('are walked with no hop', { blocks: flight('east'), goal, capabilities: NO_JUMP });
  course('need a hop from behind', { blocks: flight('west'), goal, capabilities: NO_JUMP, sealed: true });
  course('are walked down a block at a time', {
    blocks: flight('east'),
    start: goal,
    goal: on(0, 0, 0),
    capabilities: { maxFall: 1 },
  });
});

describe('rises and drops', () => {
  const cliff = (depth) => ({
    blocks: [
      [0, -1, 0, 3, -1, 0, 'stone'],
      [4, -1 - depth, 0, 8, -1 - depth, 0, 'stone'],
    ],
    goal: on(8, -depth, 0),
  });
  course('takes a drop equal to the limit', { ...cliff(3), uses: ['FALL'] });
  course('refuses one block more', { ...cliff(4), sealed: true });
  course('takes a long drop that it is allowed', { ...cliff(20), capabilities: { maxFall: 20 } });
  course('refuses one block more than that', { ...cliff(21), capabilities: { maxFall: 20 }, sealed: true });
  course('counts a slab in the depth of a drop', {
    ...cliff(3),
    blocks: [...cliff(3).blocks, [3, 0, 0, 'oak_slab']],
    sealed: true,
  });
  course('cannot go back up a drop', { ...cliff(2), start: on(8, -2, 0), goal: on(0, 0, 0), sealed: true });

  const ledge = (...fills) => ({ blocks: [bridge(), [4, 0, 0, 8, 0, 0, 'stone'], ...fills], goal: on(8, 1, 0) });
  const snow = [4, 1, 0, 'snow[layers=3]'];
  course('hops onto a block with a little snow', ledge(snow));
  course('cannot hop that high out of soul sand', { ...ledge(snow, [3, -1, 0, 'soul_sand']), sealed: true });
  course('cannot hop onto a block with a slab', { ...ledge([4, 1, 0, 'oak_slab']), sealed: true });
  course('cannot hop from honey', { ...ledge([3, -1, 0, 'honey_block']), sealed: true });
  course('needs headroom for a hop', { ...ledge([3, 2, 0, 'stone']), sealed: true });
  course('walks up a block that is within its step', {
    ...ledge(),
    capabilities: { stepHeight: 1 },
    never: ['STEP_UP'],
  });
  course('heeds a step of less than a slab', {
    blocks: [bridge(), [4, 0, 0, 'oak_slab']],
    capabilities: { stepHeight: 0.4, jumpHeight: 0 },
    sealed: true,
  });
  course('hops a diagonal beside an overhang alike in every facing', {
    blocks: [
      [0, -1, 0, 'stone'],
      [0, 0, 1, 'oak_slab[type=top]'],
      [1, 0, 1, 'stone'],
    ],
    box: SILVERFISH,
    goal: on(1, 1, 1),
    check: heights(0, 1),
  });
  course('reaches a goal overhead by a distant stair', {
    blocks: [bridge(2), [0, 2, 0, 7, 2, 0, 'stone'], [8, 0, 1, 'stone'], [8, 1, 0, 'stone']],
    goal: on(0, 3, 0),
    through: [[8, 2, 0]],
  });
});

describe('fences, walls and panes', () => {
  const FENCE = 'oak_fence[north=true,south=true]';
  const across = (state) => [bridge(), [4, 0, 0, state]];
  course('a fence is too high', { blocks: across(FENCE), sealed: true });
  course('so is a wall', { blocks: across('cobblestone_wall[north=low,south=low]'), sealed: true });
  course('and a lone post in a doorway', {
    blocks: [...across('oak_fence'), [4, 0, -1, 4, 2, -1, 'stone'], [4, 0, 1, 4, 2, 1, 'stone']],
    sealed: true,
  });
  course('a fence is crossed from a slab', { blocks: [...across(FENCE), [3, 0, 0, 'oak_slab']], through: [[4, 3, 0]] });
  course('a camel steps over a fence', {
    ...mobPreset('camel'),
    blocks: [bridge(2), [4, 0, 0, 4, 0, 1, FENCE]],
    start: at(1, 0, 1),
    goal: at(8, 0, 1),
  });
  course('two panes high stop even a silverfish', {
    blocks: [bridge(), [4, 0, 0, 4, 1, 0, 'glass_pane[north=true,south=true]']],
    box: SILVERFISH,
    sealed: true,
  });
  course('blocks that meet at a corner leave no way between', {
    blocks: [bridge(2), [4, 0, 0, 4, 2, 0, 'stone'], [5, 0, 1, 5, 2, 1, 'stone']],
    box: SILVERFISH,
    sealed: true,
  });
  const posts = [bridge(2), [4, 0, 0, 'oak_fence'], [5, 0, 1, 'oak_fence']];
  course('a narrow body slips between posts that stand corner to corner', { blocks: posts, box: SILVERFISH });
  course('a cow does not', { blocks: posts, box: { width: 0.9, height: 1.4 }, sealed: true });
});

describe('the size of the box', () => {
  const under = (y, state) => [bridge(), [4, y, 0, state], [4, y + 1, 0, 4, 5, 0, 'stone']];
  course('0.8 by 1.8 fits an opening of 1 by 2', {
    blocks: [...under(2, 'stone'), [4, 0, -1, 4, 2, -1, 'stone'], [4, 0, 1, 4, 2, 1, 'stone']],
    box: { width: 0.8, height: 1.8 },
  });
  course('an enderman does not', { blocks: under(2, 'stone'), ...mobPreset('enderman'), sealed: true });
  course('a cow passes under a top slab', { blocks: under(1, 'oak_slab[type=top]'), ...mobPreset('cow') });
  course('a zombie does not', { blocks: under(1, 'oak_slab[type=top]'), sealed: true });
  course('a player passes under a trapdoor', {
    blocks: under(1, 'oak_trapdoor[half=top]'),
    box: { width: 0.6, height: 1.8 },
  });
  course('a zombie is too tall for it', { blocks: under(1, 'oak_trapdoor[half=top]'), sealed: true });
  course('a carpet closes a doorway to a zombie', {
    blocks: [...under(2, 'stone'), [4, 0, 0, 'red_carpet']],
    sealed: true,
  });
  course('a silverfish crawls under a slab', { blocks: under(0, 'oak_slab[type=top]'), box: SILVERFISH });

  const wall = [bridge(9), [4, 0, 0, 4, 5, 8, 'stone']];
  const wide = { start: at(1, 0, 1), goal: at(8, 0, 1), box: GOLEM };
  const narrowAndLow = [
    [4, 0, 1, 4, 2, 1, 'air'],
    [4, 0, 3, 4, 1, 4, 'air'],
  ];
  course('a golem takes the doorway that is both wide and tall', {
    ...wide,
    blocks: [...wall, ...narrowAndLow, [4, 0, 6, 4, 2, 7, 'air']],
    through: [
      [4, 0, 6],
      [4, 0, 7],
    ],
  });
  course('and without one is shut out', { ...wide, blocks: [...wall, ...narrowAndLow], sealed: true });
  const giant = { box: { width: 2.9, height: 4 }, start: on(1, 0, 4), goal: on(7, 0, 4) };
  course('a wider body needs three cells', { ...giant, blocks: [...wall, [4, 0, 3, 4, 3, 5, 'air']] });
  course('and not two', { ...giant, blocks: [...wall, [4, 0, 3, 4, 3, 4, 'air']], sealed: true });
});

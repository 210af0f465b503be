import { mobPreset } from '@mobwise/nav-core';
import { describe } from 'vitest';
import { bridge, costs, course } from '../support/course';
import { at, on } from '../support/worlds';

describe('forbidden terrain', () => {
  for (const state of ['lava', 'sweet_berry_bush', 'powder_snow', 'cactus'])
    course(`${state} closes the way`, { blocks: [bridge(), [4, 0, 0, state]], sealed: true });
  course('lava at head height does too', { blocks: [bridge(), [4, 1, 0, 'lava']], sealed: true });
  course('a diagonal does not brush through lava', {
    blocks: [bridge(2), [4, 0, 0, 'lava'], [5, 0, 1, 'lava']],
    sealed: true,
  });
  course('a fall does not pass through lava', {
    blocks: [
      [0, -1, 0, 3, -1, 0, 'stone'],
      [4, -4, 0, 8, -4, 0, 'stone'],
      [4, 0, 0, 'lava'],
    ],
    goal: on(8, -3, 0),
    sealed: true,
  });
  course('a fox goes through berries for nothing', {
    ...mobPreset('fox'),
    blocks: [bridge(), [4, 0, 0, 'sweet_berry_bush']],
    check: costs(8),
  });
  course('a cow will not cross fire', { ...mobPreset('cow'), blocks: [bridge(), [4, 0, 0, 'fire']], sealed: true });
  course('nor a horse with any part of its body', {
    ...mobPreset('horse'),
    blocks: [
      [0, -1, -1, 8, 3, 2, 'stone'],
      [0, 0, 0, 8, 2, 1, 'air'],
      [4, -1, 1, 'magma_block'],
    ],
    start: at(1, 0, 1),
    goal: at(8, 0, 1),
    sealed: true,
  });

  const lavaLake = [
    [0, -4, 0, 8, -1, 0, 'stone'],
    [2, -3, 0, 6, -1, 0, 'lava'],
  ];
  course('a strider crosses lava on its surface', { ...mobPreset('strider'), blocks: lavaLake, avoid: [[4, -2, 0]] });
  course('no other floater does', { blocks: lavaLake, sealed: true });
});

describe('priced terrain', () => {
  for (const state of ['magma_block', 'campfire[lit=true]'])
    course(`a floor of ${state} is walked round`, {
      blocks: [bridge(3), [4, -1, 0, state]],
      avoid: [
        [4, 0, 0],
        [4, 0, 1],
      ],
    });
  course('fire costs 16, and the cells on either side 8', {
    blocks: [bridge(), [4, 0, 0, 'fire']],
    check: costs(8 + 32),
  });
  course('a cobweb costs 16', { blocks: [bridge(), [4, 0, 0, 'cobweb']], check: costs(8 + 16) });
  course('a rail costs nothing', { blocks: [bridge(), [4, 0, 0, 'rail']], check: costs(8) });
  course('honey is walked round', { blocks: [bridge(2), [4, -1, 0, 'honey_block']], avoid: [[4, 0, 0]] });
  course('hazards are given a margin, in a slalom', {
    blocks: [bridge(4), [2, 0, 0, 'cactus'], [6, -1, 3, 'lava']],
    start: on(0, 0, 1),
    goal: on(8, 0, 1),
    avoid: [
      [1, 0, 1],
      [2, 0, 1],
      [3, 0, 1],
      [5, 0, 2],
      [6, 0, 2],
      [7, 0, 2],
    ],
  });
  course('water beside a cell does not hide the lava beside it', {
    blocks: [bridge(), [3, -1, -1, 5, -1, -1, 'water'], [4, -1, 1, 'lava']],
    check: costs(8 + 24),
  });
});

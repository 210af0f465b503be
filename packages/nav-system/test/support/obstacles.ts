const corridor = (length, height = 5) => [
  [-1, -4, -1, length + 1, height, 1, 'stone'],
  [0, 1, 0, length, height, 0, 'air'],
];
const door = (x, properties) => [
  [x, 1, 0, x, 1, 0, `oak_door[half=lower,${properties}]`],
  [x, 2, 0, x, 2, 0, `oak_door[half=upper,${properties}]`],
  [x, 3, 0, x, 5, 0, 'stone'],
];
const tower = (climbable) => [...corridor(8, 10), [5, 1, 0, 8, 6, 0, 'stone'], [4, 1, 0, 4, 6, 0, climbable]];

/** One way each from 0.5, 1, 0.5 to `goal`, which can be walked back too unless it is `oneWay`. */
export const OBSTACLES = {
  stairs: {
    fills: [
      ...corridor(8, 8),
      ...[1, 2, 3].flatMap((step) => [
        [2 + step, step, 0, 8, step, 0, 'stone'],
        [2 + step, step, 0, 2 + step, step, 0, 'oak_stairs[facing=east]'],
      ]),
    ],
    goal: [8.5, 4, 0.5],
  },
  ledges: {
    fills: [
      ...corridor(8, 8),
      [2, 1, 0, 8, 1, 0, 'stone'],
      [3, 2, 0, 8, 2, 0, 'stone'],
      [6, 3, 0, 8, 3, 0, 'stone_slab'],
    ],
    goal: [8.5, 3.5, 0.5],
  },
  'a shaft': {
    fills: [...corridor(8), [3, -2, 0, 3, 0, 0, 'air'], [4, -2, 0, 8, -1, 0, 'air']],
    goal: [8.5, -2, 0.5],
    oneWay: true,
  },
  'gaps of one, two and three': {
    fills: [...corridor(14), [2, -4, 0, 2, 0, 0, 'air'], [4, -4, 0, 5, 0, 0, 'air'], [9, -4, 0, 11, 0, 0, 'air']],
    goal: [14.5, 1, 0.5],
  },
  'a ladder': { fills: tower('ladder[facing=west]'), goal: [8.5, 7, 0.5] },
  vines: { fills: tower('vine[east=true]'), goal: [8.5, 7, 0.5] },
  'a hatch over a ladder': {
    fills: [...tower('ladder[facing=west]'), [4, 6, 0, 4, 6, 0, 'oak_trapdoor[facing=west,half=top]']],
    goal: [8.5, 7, 0.5],
  },
  'a doorway half way up a ladder': {
    fills: [
      ...corridor(4, 10),
      [5, 1, 0, 9, 10, 0, 'stone'],
      [4, 1, 0, 4, 9, 0, 'ladder[facing=south]'],
      [5, 4, 0, 8, 5, 0, 'air'],
      [5, 1, -1, 9, 10, -1, 'stone'],
    ],
    goal: [8.5, 4, 0.5],
  },
  'a ladder that hangs over a pit': {
    fills: [...corridor(8), [4, -4, 0, 4, 0, 0, 'air'], [4, 1, 0, 4, 1, 0, 'ladder[facing=south]']],
    goal: [8.5, 1, 0.5],
  },
  scaffolding: { fills: tower('scaffolding'), goal: [8.5, 7, 0.5], bodyOnly: true },
  'doors and a gate': {
    fills: [
      ...corridor(9),
      ...door(2, 'facing=east'),
      ...door(4, 'facing=west,hinge=right'),
      [7, 1, 0, 7, 1, 0, 'oak_fence_gate[facing=east]'],
    ],
    goal: [9.5, 1, 0.5],
  },
  'a moat': { fills: [...corridor(9), [2, -3, 0, 7, 0, 0, 'water']], goal: [9.5, 1, 0.5] },
  'an ice ledge round lava': {
    fills: [
      [-2, -2, -2, 10, -1, 10, 'lava'],
      [0, 0, 0, 8, 0, 0, 'blue_ice'],
      [8, 0, 0, 8, 0, 6, 'ice'],
      [2, 0, 6, 8, 0, 6, 'packed_ice'],
    ],
    goal: [2.5, 1, 6.5],
  },
  'soul sand and a cobweb': {
    fills: [...corridor(8), [2, 0, 0, 4, 0, 0, 'soul_sand'], [6, 1, 0, 6, 1, 0, 'cobweb']],
    goal: [8.5, 1, 0.5],
  },
};

export const ALL_ABILITIES = { openDoors: true, openGates: true, openTrapdoors: true, climb: true, jumpGap: 3 };

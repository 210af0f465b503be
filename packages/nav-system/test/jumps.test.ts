import { describe, expect, it } from 'vitest';
import { HUMANOID, mobIn } from './support/stage';
import { turnedWorld, turnPoint } from './support/turn';

const PLAYER = { width: 0.6, height: 1.8 };

/** A causeway over lava, with its floor at y 1 and a gap that begins at x 5. */
const gap = (width, ...fills) => [
  [-2, -2, -2, 16, -2, 2, 'stone'],
  [-2, -1, -2, 16, -1, 2, 'lava'],
  [0, 0, 0, 4, 0, 0, 'stone'],
  [5 + width, 0, 0, 14, 0, 0, 'stone'],
  ...fills,
];
const farSide = (width, state) => [5 + width, 1, 0, 14, 1, 0, state];
const roof = (y, state = 'stone') => [0, y, 0, 14, y, 0, state];

const JUMPS = {
  'a gap of 1 to a block higher': { fills: gap(1, farSide(1, 'stone')), goalY: 2 },
  'a gap of 2 to a block higher': { fills: gap(2, farSide(2, 'stone')), goalY: 2 },
  'a gap of 3 to a slab higher': { fills: gap(3, farSide(3, 'oak_slab')), goalY: 1.5 },
  'a dip too deep to climb out of': { fills: gap(1, [5, -1, 0, 5, -1, 0, 'stone'], farSide(1, 'stone')), goalY: 2 },
  'a gap of 1 under a roof 2 high': { fills: gap(1, roof(3)) },
  'a gap of 1 under a roof that brushes the head': { fills: gap(1, roof(3)), box: HUMANOID },
  'a gap of 2 under a roof 2.5 high': { fills: gap(2, roof(3, 'oak_slab[type=top]')) },
  'a gap of 3 under a roof 3 high': { fills: gap(3, roof(4)) },
  'a gap of 2 under a roof that begins at the edge': { fills: gap(2, [5, 3, 0, 14, 3, 0, 'oak_slab[type=top]']) },
  'a gap of 3 after a carpet': { fills: gap(3, [1, 1, 0, 3, 1, 0, 'white_carpet']) },
  'a gap of 3 after deep snow': { fills: gap(3, [1, 1, 0, 3, 1, 0, 'snow[layers=5]']) },
  'a gap of 3 from a carpet': { fills: gap(3, [4, 1, 0, 4, 1, 0, 'white_carpet']) },
  'a gap of 2 from snow to a block higher': {
    fills: gap(2, [1, 1, 0, 4, 1, 0, 'snow[layers=3]'], farSide(2, 'stone')),
    goalY: 2,
  },
};

const mobAt = (fills, quarters, body, jumpGap = 3) =>
  mobIn(turnedWorld(fills, quarters), { from: turnPoint([0.5, 1, 0.5], quarters), body, capabilities: { jumpGap } });
const lowestOf = ({ trail }) => Math.min(...trail.map(({ y }) => y));

describe.each([0, 1, 2, 3])('turned by %i quarters, a mob jumps', (quarters) => {
  it.each(Object.entries(JUMPS))('%s', (_, { fills, goalY = 1, box = PLAYER }) => {
    const mob = mobAt(fills, quarters, { box });
    expect(mob.travel(turnPoint([13.5, goalY, 0.5], quarters))).toBe('COMPLETED');
    expect(mob.replans).toEqual(['NEW_TARGET']);
    expect(lowestOf(mob)).toBe(1);
  });
});

it.each([
  ['a gap of 3 to a block higher', gap(3, farSide(3, 'stone')), 2],
  ['a gap of 2 under a roof 2 high', gap(2, roof(3)), 1],
  ['into the side of a lintel', gap(2, [6, 3, 0, 14, 4, 0, 'stone']), 1],
])('no route jumps %s', (_, fills, goalY) => {
  const mob = mobAt(fills, 0, { box: PLAYER });
  expect(mob.travel(turnPoint([13.5, goalY, 0.5], 0))).toBe('PARTIAL');
  expect(mob.controller.targetUnreachable).toBe(true);
});

it('stays on the edge if it is too slow for a jump that a player would make', () => {
  const mob = mobAt(gap(1, roof(3)), 0, { box: HUMANOID, speed: 0.06 }, 1);
  expect(mob.travel(turnPoint([13.5, 1, 0.5], 0))).toBe('STUCK');
  expect(lowestOf(mob)).toBe(1);
});

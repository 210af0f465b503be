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
  'a gap of 3 to a block higher': { fills: gap(3, farSide(3, 'stone')), goalY: 2 },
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
  ['a gap of 3 under a roof 2.5 high', gap(3, roof(3, 'oak_slab[type=top]')), 1],
  ['a gap of 2 under a roof 2 high', gap(2, roof(3)), 1],
  ['into the side of a lintel', gap(2, [6, 3, 0, 14, 4, 0, 'stone']), 1],
])('no route jumps %s', (_, fills, goalY) => {
  const mob = mobAt(fills, 0, { box: PLAYER });
  expect(mob.travel(turnPoint([13.5, goalY, 0.5], 0))).toBe('PARTIAL');
  expect(mob.controller.targetUnreachable).toBe(true);
});

it('knows that there is no route if it is too slow for a jump that a player would make', () => {
  const mob = mobAt(gap(1, roof(3)), 0, { box: HUMANOID, speed: 0.06 }, 1);
  expect(mob.travel(turnPoint([13.5, 1, 0.5], 0))).toBe('PARTIAL');
  expect(mob.controller.targetUnreachable).toBe(true);
});

it.each([
  ...[0.08, 0.12, 0.15, 0.18].map((speed) => ({ speed })),
  ...[0.2, 0.23, 0.3].map((speedAttribute) => ({ speedAttribute })),
])('a body with %o is given only jumps that it makes', (body) => {
  const courses = [1, 2].flatMap((width) => [
    { fills: gap(width, farSide(width, 'stone')), goalY: 2 },
    { fills: gap(width, farSide(width, 'oak_slab')), goalY: 1.5 },
    { fills: gap(width, roof(3)), goalY: 1 },
    { fills: gap(width, roof(3, 'oak_slab[type=top]')), goalY: 1 },
  ]);
  for (const { fills, goalY } of courses) {
    const mob = mobAt(fills, 0, { box: PLAYER, ...body }, 2);
    mob.travel(turnPoint([13.5, goalY, 0.5], 0));
    expect(['ARRIVED', 'UNREACHABLE']).toContain(mob.controller.reason);
    expect([mob.replans, lowestOf(mob)]).toEqual([['NEW_TARGET'], 1]);
  }
});

it('a mob that drops on to slime lets the bounce die down before it jumps', () => {
  const fills = gap(2, [0, 1, 0, 3, 2, 0, 'stone'], [4, 0, 0, 4, 0, 0, 'slime_block']);
  const mob = mobIn(turnedWorld(fills, 0), { from: turnPoint([0.5, 3, 0.5], 0), capabilities: { jumpGap: 2 } });
  expect(mob.travel(turnPoint([13.5, 1, 0.5], 0))).toBe('COMPLETED');
  expect(lowestOf(mob)).toBe(1);
});

it.each([1, 2, 3])('a mob goes down a stair of slime with steps of %i, and does not stall on its bounces', (drop) => {
  const steps = [0, 1, 2, 3].map((x) => [x, 0, 0, x, (3 - x) * drop, 0, 'slime_block']);
  const mob = mobIn(turnedWorld(gap(2, ...steps), 0), { from: turnPoint([0.5, 3 * drop + 1, 0.5], 0) });
  expect([mob.travel(turnPoint([4.5, 1, 0.5], 0), 80 + 20 * drop), mob.replans]).toEqual(['COMPLETED', ['NEW_TARGET']]);
});

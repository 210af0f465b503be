import { Influences } from '@mobwise/nav-core';
import { describe, expect, it } from 'vitest';
import { apart, at, mobIn, yardWith } from './support/stage';

const GOAL = at(6.3, 1, 0.7);
const searchesBy = (mob) => mob.navigation.metricsSnapshot().searches.submitted;

describe('with a directRange', () => {
  it.each([0, 1.2])('a mob walks to a point %s above open ground with no search', async (lift) => {
    const mob = mobIn(yardWith(), { directRange: 8 });
    mob.tick(2);
    const outcome = mob.controller.goto({ ...GOAL, y: 1 + lift });
    mob.finish();
    expect((await outcome).reason).toBe('ARRIVED');
    expect(apart(mob.body.position, GOAL)).toBeLessThan(0.2);
    expect(searchesBy(mob)).toBe(0);
  });

  it.each([
    ['is out of range', [], { directRange: 4 }],
    ['is behind a wall', [[3, 1, -2, 3, 3, 2, 'stone']]],
    ['is over a pit', [[3, 0, -2, 3, 0, 2, 'air']]],
    ['is past lava', [[3, 0, 1, 3, 0, 1, 'lava']]],
    ['is past an influence', [], { influences: [Influences.zone(at(3, 1, -1), at(3, 2, 1))] }],
  ])('a mob still searches for a point that %s', (_, fills, options = {}) => {
    const mob = mobIn(yardWith(...fills), { directRange: 8, ...options });
    mob.tick(2);
    expect([mob.travel(GOAL), searchesBy(mob)]).toEqual(['COMPLETED', 1]);
  });

  it('a mob keeps off ground that its profile forbids', () => {
    const mob = mobIn(yardWith(), { directRange: 8, profile: { costs: { WALKABLE: -1 } } });
    mob.tick(2);
    expect([mob.travel(GOAL), mob.controller.reason]).toEqual(['PARTIAL', 'UNREACHABLE']);
  });

  it('a mob goes round a wall that is built across its line', () => {
    const mob = mobIn(yardWith(), { directRange: 8 });
    mob.tick(2);
    mob.controller.moveTo(GOAL);
    mob.tick(4);
    mob.body.world.fill(at(4, 1, -2), at(4, 3, 2), 'stone');
    expect([mob.finish(), mob.replans]).toEqual(['COMPLETED', ['BLOCK_CHANGE']]);
  });
});

import { mobPreset } from '@mobwise/nav-core';
import { describe, expect, it } from 'vitest';
import { mobIn } from './support/stage';
import { turnedWorld, turnPoint } from './support/turn';

describe.each([0, 1, 2, 3])('turned by %i quarters', (quarters) => {
  /** Sends a mob from x 0 to x 12, and returns the ticks that it took. */
  function cross(name, fills, goalY, options = {}) {
    const preset = mobPreset(name);
    const { profile, capabilities } = preset;
    const world = turnedWorld([[-1, 0, -1, 13, 6, 1, 'stone'], [0, 1, 0, 12, 5, 0, 'air'], ...fills], quarters);
    const from = turnPoint([0.5, 1, 0.5], quarters);
    const mob = mobIn(world, { from, body: { ...preset, speed: 0.3 }, profile, capabilities, ...options });
    expect(mob.travel(turnPoint([12.5, goalY, 0.5], quarters))).toBe('COMPLETED');
    expect(mob.replans).toEqual(['NEW_TARGET']);
    return mob.trail.length;
  }

  it('a dolphin keeps up its speed as it leaps through shallows and up a sill', () => {
    const fills = [
      [0, 1, 0, 5, 1, 0, 'water'],
      [6, 1, 0, 12, 1, 0, 'stone'],
      [6, 2, 0, 12, 2, 0, 'water'],
    ];
    const profile = { breaches: true, costs: { WATER: 1, BREACH: 0 } };
    expect(cross('dolphin', fills, 2, { profile })).toBeLessThan(86);
  });

  it('an axolotl swims through a shelf, and not on to it', () => {
    const fills = [
      [0, 1, -1, 12, 2, 0, 'water'],
      [6, 1, -1, 6, 2, -1, 'stone'],
      [6, 1, 0, 6, 1, 0, 'oak_shelf[facing=north,waterlogged=true]'],
      [0, 1, -1, 4, 2, -1, 'stone'],
    ];
    expect(cross('axolotl', fills, 1)).toBeLessThan(70);
  });

  it('a cave spider climbs into a slot of its own height', () => {
    const fills = [
      [6, 1, 0, 6, 1, 0, 'stone'],
      [6, 2, 0, 6, 2, 0, 'oak_slab[type=top]'],
      [6, 3, 0, 6, 5, 0, 'stone'],
    ];
    expect(cross('cave_spider', fills, 1)).toBeLessThan(90);
  });
});

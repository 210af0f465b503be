import { Goals, Influences } from '@mobwise/nav-core';
import { describe, expect, it } from 'vitest';
import { at, BEE, build, distance, endOf, findPath, GOLEM, loadedChunks, on, plain, UNLIMITED } from './support/worlds';

const start = on(0, 0, 0);
const SEALED = { status: 'PARTIAL', stop: 'FRONTIER_EXHAUSTED' };
/** Its floor is x 11 to 17 and z -3 to 3, and its roof is at y 5. */
const HOUSE = [
  [10, 0, -4, 18, 4, 4, 'bricks'],
  [11, 0, -3, 17, 3, 3, 'air'],
];
const [indoors, rooftop] = [on(14, 0, 0), on(14, 5, 0)];

describe('on open ground, a goal is proved sealed', () => {
  it.each([
    ['when buried', { goal: on(9, -5, 0) }, on(9, 0, 0)],
    ['in a shut room', { goal: on(12, 0, 0) }, on(9, 0, 0)],
    ['on a rooftop', { goal: on(12, 5, 0) }, on(9, 0, 0)],
    ['with a range', { goal: Goals.near(on(12, 0, 0), 2) }, on(9, 0, 0)],
    ['as a column', { goal: Goals.column(12, 0) }, on(9, 0, 0)],
    ['with no limits', { goal: on(12, 0, 0), limits: UNLIMITED }, on(9, 0, 0)],
    ['for a flier', { goal: on(12, 0, 0), mode: 'FLYING', box: BEE }, on(9, 0, 0)],
    ['for a wall-climber', { goal: on(12, 0, 0), mode: 'WALL_CLIMBER' }, on(9, 0, 0)],
    ['for a wide body', { goal: at(12, 0, 0), box: GOLEM }, at(9, 0, 0)],
  ])('%s, and the route ends as near as it can', (_, request, nearest) => {
    const result = findPath({ world: plain(...HOUSE), start, ...request });
    expect(result).toMatchObject(SEALED);
    expect(endOf(result)).toEqual(nearest);
    expect(result.visited).toBeLessThan(10_000);
  });

  it('from beyond the length limit', () => {
    expect(findPath({ world: plain(...HOUSE), start: on(-80, 0, 0), goal: indoors })).toMatchObject(SEALED);
  });

  it('in a hall of a thousand places', () => {
    const world = plain([10, 0, -17, 43, 4, 16, 'bricks'], [11, 0, -16, 42, 3, 15, 'air']);
    expect(findPath({ world, start, goal: on(26, 0, 0) })).toMatchObject(SEALED);
  });

  it('by a moat of lava, or a forbidden zone', () => {
    const world = plain([10, -1, -4, 18, -1, 4, 'lava'], [12, -1, -2, 16, -1, 2, 'stone']);
    expect(findPath({ world, start, goal: indoors })).toMatchObject(SEALED);
    const influences = [Influences.sphere(on(0, 0, 20), 3)];
    expect(findPath({ world, start, goal: on(0, 0, 20), influences })).toMatchObject(SEALED);
  });

  it('only if all of its alternatives are', () => {
    const world = plain(...HOUSE);
    expect(findPath({ world, start, goal: Goals.anyOf([indoors, rooftop]) })).toMatchObject(SEALED);
    expect(findPath({ world, start, goal: Goals.anyOf([indoors, on(-90, 0, 0)]) }).stop).toBe('LENGTH_BOUNDED');
  });

  it('until the wall is opened, and again once it is shut', () => {
    const request = { world: plain(...HOUSE), start, goal: indoors };
    const stopWith = (state) =>
      findPath({ ...request, world: build(request.world, [[18, 0, 0, 18, 1, 0, state]]) }).stop;
    expect(['bricks', 'air', 'glass'].map(stopWith)).toEqual([SEALED.stop, 'REACHED', SEALED.stop]);
  });
});

describe('the proof respects one-way moves', () => {
  const limits = { maxPathLength: 6 };

  it('a pit that can be dropped into is not sealed, though nothing leads out', () => {
    const world = plain([10, -3, -1, 12, -1, 1, 'air']);
    const pit = on(11, -3, 0);
    expect(findPath({ world, start, goal: pit, limits }).stop).toBe('LENGTH_BOUNDED');
    expect(findPath({ world, start, goal: pit }).stop).toBe('REACHED');
    expect(findPath({ world, start: pit, goal: start })).toMatchObject(SEALED);
  });

  it('a platform that can be dropped from is sealed, though every way leads out', () => {
    const world = plain([10, 0, -1, 12, 1, 1, 'stone']);
    const platform = on(11, 2, 0);
    expect(findPath({ world, start, goal: platform })).toMatchObject(SEALED);
    expect(findPath({ world, start: platform, goal: start }).stop).toBe('REACHED');
  });

  it.each([
    ['a ladder', [[19, 0, 0, 19, 4, 0, 'ladder[facing=east]']], { climb: true }],
    ['a jump', [0, 1, 2, 3, 4].map((y) => [25 - y, y, 0, 'stone']), { jumpGap: 2 }],
  ])('a rooftop with %s is sealed only for a mob that cannot use it', (_, fills, capabilities) => {
    const request = { world: plain(...HOUSE, ...fills), start, goal: rooftop };
    expect(findPath(request)).toMatchObject(SEALED);
    expect(findPath({ ...request, capabilities, limits }).stop).toBe('LENGTH_BOUNDED');
    expect(findPath({ ...request, capabilities }).stop).toBe('REACHED');
  });
});

describe('next to unloaded chunks', () => {
  const room = (farWall) =>
    build(loadedChunks([0, 0]), [
      [8, 0, 4, 15, 4, 10, 'bricks'],
      [9, 0, 5, farWall - 1, 3, 9, 'air'],
    ]);
  const goal = on(11, 0, 7);

  it('a room that is open towards one is not sealed', () => {
    expect(findPath({ world: room(16), start, goal }).stop).toBe('CHUNK_UNLOADED');
    expect(findPath({ world: room(16), start: goal, goal: start }).stop).toBe('CHUNK_UNLOADED');
  });

  it('a room whose walls are all loaded is', () => {
    const result = findPath({ world: room(15), start, goal });
    expect(result).toMatchObject(SEALED);
    expect(distance(endOf(result), goal)).toBe(4);
  });

  it('a rooftop that borders one is not', () => {
    expect(findPath({ world: room(15), start, goal: on(11, 5, 7) }).stop).toBe('CHUNK_UNLOADED');
  });
});

import { Influences } from '@mobwise/nav-core';
import { VoxelWorld } from '@mobwise/world-core';
import { describe, expect, it } from 'vitest';
import {
  at,
  BEE,
  build,
  cellsTouched,
  distance,
  endOf,
  findPath,
  GOLEM,
  OPTIMAL,
  on,
  plain,
  ZOMBIE,
} from './support/worlds';

const [start, goal] = [on(0, 0, 0), on(10, 0, 0)];
const middle = on(5, 0, 0);
const field = plain();
const lane = (...fills) => build(new VoxelWorld(), [[0, -1, 0, 10, -1, 0, 'stone'], ...fills]);
const search = (world, influences, more = {}) => findPath({ world, start, goal, influences, limits: OPTIMAL, ...more });
const nearestTo = (point, { nodes }) => Math.min(...nodes.map((node) => distance(node, point)));

describe('a zone', () => {
  it('includes both of its corners, in either order', () => {
    for (const corners of [
      [at(5, -3, -3), at(6, 0, 0)],
      [at(6, 0, 0), at(5, -3, -3)],
    ])
      expect(search(lane(), [Influences.zone(...corners)]).stop).toBe('FRONTIER_EXHAUSTED');
    expect(search(lane(), [Influences.zone(at(5, 0, -3), at(6, 0, -1))]).cost).toBe(10);
  });

  it('is hit by any touch of the body', () => {
    const overhead = [Influences.zone(at(5, 1, 0), at(5, 1, 0))];
    expect(search(lane(), overhead).found).toBe(false);
    expect(search(lane(), overhead, { box: BEE }).found).toBe(true);
    const wide = search(field, overhead, { box: GOLEM });
    expect(wide.found).toBe(true);
    expect(cellsTouched(wide.nodes, GOLEM)).not.toContain('5,1,0');
  });

  it.each(['GROUND', 'FLYING'])('has no corner that %s may cut', (mode) => {
    const result = search(field, [Influences.zone(at(1, 0, 0), at(1, 0, 0))], { goal: on(1, 0, 1), mode });
    expect(result.cost).toBe(2);
  });

  it('with a price is crossed only when that is cheaper than going round', () => {
    const costAt = (price) => search(field, [Influences.zone(at(5, 0, -2), at(5, 0, 2), price)]).cost;
    expect(costAt(1)).toBe(11);
    expect(costAt(9)).toBeCloseTo(4 + 6 * Math.SQRT2);
  });

  it('lets out a mob that starts inside, by the shortest way', () => {
    const result = search(field, [Influences.zone(at(-1, 0, -5), at(8, 0, 5))]);
    expect(result.found).toBe(true);
    expect(result.nodes[2].x).toBe(-1.5);
  });
});

describe('costs', () => {
  const everywhere = (cost) => Influences.zone(at(0, 0, 0), at(10, 0, 0), cost);

  it('add up, but never take a step below its length', () => {
    expect(search(lane(), [everywhere(2), everywhere(3), everywhere(-1)]).cost).toBe(50);
    expect(search(lane([5, 0, 0, 'cobweb']), [everywhere(-100)]).cost).toBe(10);
  });

  it('cannot open forbidden terrain', () => {
    expect(search(lane([5, 0, 0, 'lava']), [everywhere(-100)]).found).toBe(false);
  });

  it('last for one request only', () => {
    const world = lane();
    expect([[everywhere(1)], [], [everywhere(2)]].map((each) => search(world, each).cost)).toEqual([20, 10, 30]);
  });
});

it('a sphere or a line is kept out of', () => {
  expect(nearestTo(middle, search(field, [Influences.sphere(middle, 3)]))).toBeGreaterThan(3);
  const { found, nodes } = search(field, [Influences.line(on(5, 0, -20), on(5, 0, 4), 1)]);
  expect(found).toBe(true);
  expect(Math.max(...nodes.map((node) => node.z))).toBe(6.5);
});

it('allowed areas must hold the whole body, and so must overlap for a wide one', () => {
  const areas = (secondFrom, top = 2) => [
    Influences.allowedAreas([
      { from: at(-1, 0, -1), to: at(4, 2, 1) },
      { from: at(secondFrom, 0, -1), to: at(11, top, 1) },
    ]),
  ];
  expect(search(field, areas(5)).found).toBe(true);
  expect(search(field, areas(5, 0)).stop).toBe('FRONTIER_EXHAUSTED');
  expect(search(field, areas(5), { box: GOLEM }).stop).toBe('FRONTIER_EXHAUSTED');
  expect(search(field, areas(4), { box: GOLEM }).found).toBe(true);
});

it('blocks are avoided by a radius, or at a price', () => {
  const world = plain([5, -1, 0, 'gold_block']);
  const sidestep = (radius) =>
    Math.max(
      ...search(world, [Influences.avoidBlocks(['gold_block'], { radius })]).nodes.map(({ z }) => Math.abs(z - 0.5)),
    );
  expect([0, 1, 3].map(sidestep)).toEqual([1, 2, 4]);
  expect(
    search(lane([5, -1, 0, 'gold_block']), [Influences.avoidBlocks(['minecraft:gold_block'], { cost: 2 })]).cost,
  ).toBe(16);
});

it('the sky is avoided along a roof, and a goal in the open is not claimed', () => {
  const world = plain([0, 3, 0, 0, 3, 4, 'stone'], [0, 3, 4, 10, 3, 4, 'stone'], [10, 3, 0, 10, 3, 4, 'stone']);
  expect(search(world, [Influences.avoidSky()]).cost).toBeCloseTo(14 + 2 * Math.SQRT2);
  expect(search(world, [Influences.avoidSky()], { goal: middle }).status).toBe('PARTIAL');
});

describe('fear', () => {
  it('fades with the square of the distance, for each threat', () => {
    const fear = Influences.fear([middle, middle], { radius: 2, maxPenalty: 8 });
    expect(search(lane(), [fear]).cost).toBe(10 + 2 * (2 + 8 + 2));
  });

  it('forbids an inner radius around where an entity was', () => {
    const wolf = { position: { ...middle } };
    const fear = Influences.fear([wolf], { radius: 3, innerRadius: 3 });
    wolf.position.z = 40;
    expect(nearestTo(middle, search(field, [fear]))).toBeGreaterThanOrEqual(3);
  });
});

describe('a home radius', () => {
  const home = [Influences.home(start, 6)];

  it('ends a route at the rim', () => {
    const result = search(field, home);
    expect(result.stop).toBe('FRONTIER_EXHAUSTED');
    expect(endOf(result)).toEqual(on(6, 0, 0));
  });

  it.each([on(12, 0, 0), at(12.1, 0, 0.5), at(12.9, 3, 0.5)])(
    'lets a mob at %o come back, but go no further',
    (outside) => {
      expect(search(field, home, { start: outside, goal: start }).cost).toBe(12);
      expect(search(field, home, { start: outside, goal: on(13, 0, 0) }).found).toBe(false);
    },
  );
});

describe("a user's own cost code", () => {
  it('sees each place once, with the box, its data and the blocks', () => {
    const asked = [];
    const cost = (place, { box, data, blockNameAt }) => {
      asked.push(place.x);
      expect(box).toEqual(ZOMBIE);
      return blockNameAt({ ...place, y: place.y - 1 }) === 'minecraft:sand' ? data.price : 0;
    };
    expect(search(lane([4, -1, 0, 5, -1, 0, 'sand']), [Influences.custom(cost, { data: { price: 3 } })]).cost).toBe(16);
    expect(new Set(asked).size).toBe(asked.length);
  });

  it.each([
    ['throws', () => JSON.parse('{'), /JSON/],
    ['gives no number', () => Number.NaN, /must be a number/],
    ['searches the same world', () => search(field, []).cost, /inside another/],
  ])('fails only its own search when it %s', (_, cost, message) => {
    const result = search(field, [Influences.custom(cost)]);
    expect(result).toMatchObject({ status: 'FAILED', found: false, nodes: [] });
    expect(result.error.message).toMatch(message);
    expect(search(field, []).cost).toBe(10);
  });
});

it.each([0, 29, 31, 63, 200])('a mob in one forbidden sphere stays out of another, with %i listed between', (count) => {
  const between = Array.from({ length: count }, (_, i) => Influences.sphere(on(500, 0, i), 1));
  const influences = [Influences.sphere(on(0, 0, 0), 5), ...between, Influences.sphere(on(9, 0, 0), 4.2)];
  const world = build(new VoxelWorld(), [[0, -1, 0, 20, -1, 0, 'stone']]);
  expect(findPath({ world, start: on(0, 0, 0), goal: on(20, 0, 0), influences }).stop).toBe('FRONTIER_EXHAUSTED');
});

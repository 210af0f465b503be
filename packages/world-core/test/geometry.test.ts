import { boxCollides, raycast, sweepBox, VoxelWorld } from '@mobwise/world-core';
import { describe, expect, it } from 'vitest';
import { seeded } from '../../../tools/testing/random';
import { at } from './support/cells';

const CLUTTER = [
  'stone',
  'oak_slab[type=top]',
  'oak_stairs[facing=east,shape=outer_left]',
  'oak_fence[north=true,east=true]',
  'cobblestone_wall',
  'glass_pane[west=true]',
  'oak_door',
  'white_carpet',
  'hopper',
  'water',
];
const AXES = ['x', 'y', 'z'];
const ZOMBIE = { width: 0.6, height: 1.95 };
const SIDE = 12;

/** A world of scattered blocks, and a flat list of its boxes measured from `origin`. */
function cluttered(origin, random) {
  const world = new VoxelWorld();
  const blocks = new Map();
  for (let count = 0; count < 130; count++) {
    const cell = AXES.map(() => random.int(0, SIDE - 1));
    blocks.set(String(cell), { cell, state: random.pick(CLUTTER) });
  }
  const boxes = [...blocks.values()].flatMap(({ cell, state }) => {
    world.setBlock(shifted(origin, cell), state);
    return world.collisionShape(state).map((box) => box.map((value, place) => value + cell[place % 3]));
  });
  return { world, boxes };
}

const shifted = (origin, [x, y, z]) => at(origin.x + x, origin.y + y, origin.z + z);

/** A line between points on a fine grid, which are exact far from the origin too. It may keep to an axis or a plane. */
function anyLine(random) {
  const coordinate = () => random.int(-1024, (SIDE + 1) * 1024) / 1024 + 1 / 4096;
  const from = AXES.map(coordinate);
  return [from, from.map((value) => (random.next() < 0.25 ? value : coordinate()))];
}

/** How deep a body is in the boxes; negative if it is clear. */
function depthIn(boxes, [x, y, z], { width, height }) {
  const half = width / 2;
  const depthOf = (box) =>
    Math.min(
      box[3] - x + half,
      x + half - box[0],
      box[4] - y,
      y + height - box[1],
      box[5] - z + half,
      z + half - box[2],
    );
  return boxes.reduce((deepest, box) => Math.max(deepest, depthOf(box)), -Infinity);
}

/** Walks the line in small steps: it must be clear up to `share`, and touch something there unless that is its end. */
function expectFirstContact(boxes, [from, to], body, share) {
  const depthAt = (time) =>
    depthIn(
      boxes,
      from.map((value, axis) => value + (to[axis] - value) * time),
      body,
    );
  if (share < 1) expect(depthAt(share)).toBeGreaterThan(-1e-6);
  if (share === 0) return;
  const depths = Array.from({ length: 151 }, (_, step) => depthAt((share * step) / 150));
  expect(Math.max(...depths)).toBeLessThan(1e-6);
}

describe.each([at(-6, -6, -6), at(29_999_980, 300, -29_999_990)])('against brute force at %j', (origin) => {
  it('sweeps stop at the first contact', () => {
    const random = seeded(origin.y);
    const { world, boxes } = cluttered(origin, random);
    const outcomes = new Set();
    for (let trial = 0; trial < 500; trial++) {
      const line = anyLine(random);
      const body = random.pick([ZOMBIE, { width: 0.1, height: 0.1 }, { width: 1.4, height: 0.9 }]);
      const [from, to] = line.map((point) => shifted(origin, point));
      const share = sweepBox(world, from, to, body);
      expectFirstContact(boxes, line, body, share);
      expect(boxCollides(world, from, body)).toBe(depthIn(boxes, line[0], body) > 1e-7);
      outcomes.add(share % 1 === 0 ? share : 'part');
    }
    expect(outcomes).toEqual(new Set([0, 1, 'part']));
  });

  it('rays stop at the first shape, and name its block', () => {
    const random = seeded(origin.y + 1);
    const { world, boxes } = cluttered(origin, random);
    let hits = 0;
    for (let trial = 0; trial < 500; trial++) {
      const line = anyLine(random);
      const [from, to] = line.map((point) => shifted(origin, point));
      const hit = raycast(world, from, to);
      const length = Math.hypot(...AXES.map((axis) => to[axis] - from[axis]));
      expectFirstContact(boxes, line, { width: 0, height: 0 }, hit ? hit.distance / (length || 1) : 1);
      if (!hit) continue;
      hits++;
      const inBlock = AXES.map((axis) => hit.point[axis] - hit.block[axis]);
      const shape = world.collisionShape(world.getBlock(hit.block));
      expect(depthIn(shape, inBlock, { width: 0, height: 0 })).toBeGreaterThan(-1e-6);
    }
    expect(hits).toBeGreaterThan(50);
    expect(hits).toBeLessThan(450);
  });
});

describe('edges', () => {
  const room = () => {
    const world = new VoxelWorld();
    world.fill(at(-8, -1, -8), at(8, -1, 8), 'stone');
    world.fill(at(4, 0, -8), at(4, 2, 8), 'stone');
    return world;
  };

  it('lets a box slide along a floor and a wall, and leave them', () => {
    expect(sweepBox(room(), at(3.7, 0, -5), at(3.7, 0, 5), ZOMBIE)).toBe(1);
    expect(sweepBox(room(), at(3.7, 0, 0), at(0, 3, 0), ZOMBIE)).toBe(1);
    expect(sweepBox(room(), at(3.7, 0, 0), at(6, 0, 0), ZOMBIE)).toBeCloseTo(0, 6);
  });

  it('lets no ray through the seam between blocks, or the corner where two touch', () => {
    expect(raycast(room(), at(0, 1, 2), at(8, 1, 2)).distance).toBeCloseTo(4, 6);
    const world = new VoxelWorld();
    world.setBlock(at(1, 0, 0), 'stone');
    world.setBlock(at(0, 0, 1), 'stone');
    expect(raycast(world, at(0.5, 0.5, 0.5), at(1.5, 0.5, 1.5))).toBeDefined();
    expect(raycast(world, at(1.5, 0.5, 1.5), at(0.5, 0.5, 0.5))).toBeDefined();
  });

  it('finds the top of a fence from the cell above it', () => {
    const world = new VoxelWorld();
    world.setBlock(at(2, 0, 0), 'oak_fence');
    expect(raycast(world, at(0.5, 1.4, 0.5), at(5, 1.4, 0.5)).block).toEqual(at(2, 0, 0));
    expect(raycast(world, at(0.5, 1.6, 0.5), at(5, 1.6, 0.5))).toBeUndefined();
    expect(boxCollides(world, at(2.5, 1.25, 0.5), ZOMBIE)).toBe(true);
  });

  it('makes scaffolding a floor from above and no obstacle from below', () => {
    const world = new VoxelWorld();
    world.setBlock(at(0, 4, 0), 'scaffolding');
    expect(sweepBox(world, at(0.5, 7, 0.5), at(0.5, 3, 0.5), ZOMBIE)).toBeCloseTo(0.5, 6);
    expect(sweepBox(world, at(0.5, 0, 0.5), at(0.5, 7, 0.5), ZOMBIE)).toBe(1);
  });

  it('treats an unloaded chunk as solid, and leaves it unloaded', () => {
    const world = new VoxelWorld({ missingChunks: 'unloaded' });
    world.setChunk(0, 0, []);
    expect(raycast(world, at(8, 5.5, 8.5), at(24, 5.5, 8.5))).toMatchObject({ distance: 8, unloaded: true });
    expect(sweepBox(world, at(5.7, 5, 8), at(25.7, 5, 8), ZOMBIE)).toBeCloseTo(0.5, 6);
    expect(world.chunks()).toHaveLength(1);
  });

  it('refuses bad points, boxes and worlds', () => {
    const point = at(0, 0, 0);
    expect(() => raycast(room(), point, at(Infinity, 0, 0))).toThrow(/to must have finite/);
    expect(() => sweepBox(room(), point, point, { width: 0, height: 1 })).toThrow(/box.width must be/);
    expect(() => boxCollides(room(), point, undefined)).toThrow(/box must have/);
    expect(() => raycast({}, point, point)).toThrow(/must be a VoxelWorld/);
  });
});

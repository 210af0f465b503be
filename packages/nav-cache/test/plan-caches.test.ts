import { CorridorPlanCache, NavigationPlanCache } from '@mobwise/nav-cache';
import { NavigationPlan, PathResult } from '@mobwise/nav-core';
import { VoxelWorld } from '@mobwise/world-core';
import { describe, expect, it } from 'vitest';

const box = { width: 0.6, height: 1.95 };
const start = { x: 0.5, y: 1, z: 0.5 };

/** Straight along x, from the origin. */
function planOf(length: number, status = 'FOUND') {
  const nodes = Array.from({ length }, (_, x) => ({ x: x + 0.5, y: 1, z: 0.5, movement: 'WALK' }));
  const stop = status === 'FOUND' ? 'REACHED' : 'LENGTH_BOUNDED';
  return NavigationPlan.fromJSON({ version: 1, status, stop, box, mode: 'GROUND', cost: length - 1, nodes });
}

describe('NavigationPlanCache', () => {
  it('gives a plan back at its own revision only', () => {
    const [routes, plan] = [new NavigationPlanCache<string>(256), planOf(5)];
    routes.put('a-to-b', 7, plan);
    expect(routes.get('a-to-b', 7, start, 0.5)).toBe(plan);
    expect(routes.get('b-to-a', 7, start, 0.5)).toBeUndefined();
    expect(routes.get('a-to-b', 6, start, 0.5)).toBeUndefined();
    expect(routes.size).toBe(1);
    expect(routes.get('a-to-b', 8, start, 0.5)).toBeUndefined();
    expect(routes.size).toBe(0);
  });

  it('withholds a plan from a mob beyond the tolerance, and keeps it for the next', () => {
    const [routes, plan] = [new NavigationPlanCache(4), planOf(5)];
    routes.put('leg', 0, plan);
    expect(routes.get('leg', 0, { ...start, z: 1.01 }, 0.5)).toBeUndefined();
    expect(routes.get('leg', 0, { ...start, y: 2 }, 0.5)).toBeUndefined();
    expect(routes.get('leg', 0, { ...start, z: 1 }, 0.5)).toBe(plan);
  });

  it('drops the least recently used', () => {
    const routes = new NavigationPlanCache(2);
    routes.put('a', 0, planOf(2));
    routes.put('b', 0, planOf(3));
    routes.get('a', 0, start, 0);
    routes.put('c', 0, planOf(4));
    expect(['a', 'b', 'c'].map((key) => routes.get(key, 0, start, 0)?.nodes.length)).toEqual([2, undefined, 4]);
    expect([routes.delete('a'), routes.delete('a'), routes.size]).toEqual([true, false, 1]);
    routes.clear();
    expect(routes.size).toBe(0);
  });

  it('does not let a shed plan replace a good one', () => {
    const [routes, plan] = [new NavigationPlanCache(2), planOf(5)];
    expect(routes.put('leg', 0, plan)).toBe(true);
    expect(routes.put('leg', 0, NavigationPlan.from({ box }, PathResult.SHED))).toBe(false);
    expect(routes.get('leg', 0, start, 0)).toBe(plan);
  });

  it('names what is wrong with its arguments', () => {
    const routes = new NavigationPlanCache(2);
    expect(() => new NavigationPlanCache(0)).toThrow(/capacity/);
    expect(() => routes.put('leg', 0, Promise.resolve(planOf(2)) as never)).toThrow(/must be a NavigationPlan/);
    expect(() => routes.put('leg', Number.NaN, planOf(2))).toThrow(/revision/);
    expect(() => routes.get('leg', 0, { ...start, x: Number.NaN }, 1)).toThrow(/position/);
    expect(() => routes.get('leg', 0, start, -1)).toThrow(/tolerance/);
  });
});

describe('CorridorPlanCache', () => {
  function stored() {
    const world = new VoxelWorld({ missingChunks: 'air' });
    world.fill({ x: -8, y: 0, z: -8 }, { x: 47, y: 0, z: 8 }, 'stone');
    const [routes, plan] = [new CorridorPlanCache(world, 8), planOf(40)];
    expect(routes.put('leg', world.revision, plan)).toBe(true);
    return { world, routes, plan, get: () => routes.get('leg', start, 0.5) };
  }

  it('outlives any number of edits elsewhere, even in the sections that it crosses', () => {
    const { world, plan, get } = stored();
    for (let edit = 0; edit < 5000; edit++) world.setBlock({ x: 9, y: 1, z: 3 }, edit % 2 ? 'stone' : 'dirt');
    world.setBlock({ x: 9, y: 6, z: 0 }, 'stone');
    expect(get()).toBe(plan);
  });

  it.each([
    ['a wall across it', { x: 20, y: 1, z: 0 }, 'stone'],
    ['a beam at head height', { x: 39, y: 2, z: 0 }, 'stone'],
    ['a hole in its floor', { x: 0, y: 0, z: 0 }, 'air'],
    ['a fire beside it', { x: 16, y: 1, z: -1 }, 'fire'],
  ])('is withheld after %s, until that is undone', (_, cell, state) => {
    const { world, plan, get } = stored();
    const before = world.getBlock(cell)!;
    world.setBlock(cell, state);
    expect(get()).toBeUndefined();
    expect(get()).toBeUndefined();
    world.setBlock(cell, before);
    expect(get()).toBe(plan);
  });

  it('is withheld while a chunk under it is unloaded', () => {
    const { world, plan, get } = stored();
    const chunk = world.getChunk(1, 0)!;
    world.unloadChunk(1, 0);
    expect(get()).toBeUndefined();
    world.setChunk(1, 0, chunk);
    expect(get()).toBe(plan);
  });

  it('refuses a plan whose corridor was edited while it was being planned, and a partial one', () => {
    const { world, routes, plan } = stored();
    const askedAt = world.revision;
    world.setBlock({ x: 9, y: 0, z: 5 }, 'air');
    expect(routes.put('late', askedAt, plan)).toBe(true);
    expect(routes.put('partial', askedAt, planOf(5, 'PARTIAL'))).toBe(false);
    world.setBlock({ x: 9, y: 1, z: 0 }, 'stone');
    expect(routes.put('raced', askedAt, plan)).toBe(false);
    expect(() => routes.put('leg', world.revision + 1, plan)).toThrow(/one that the world has had/);
  });
});

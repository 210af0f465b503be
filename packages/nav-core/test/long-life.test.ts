import { Influences, plannerMemory } from '@mobwise/nav-core';
import { VoxelWorld } from '@mobwise/world-core';
import { storeOf } from '@mobwise/world-core/internal';
import { describe, expect, it, vi } from 'vitest';
import { at, pathfinder } from './support/worlds';

function walledPlain() {
  const world = new VoxelWorld();
  world.fill(at(-100, 0, -100), at(100, 0, 100), 'stone');
  world.fill(at(20, 1, -30), at(20, 20, 30), 'stone');
  return { world, box: { width: 0.6, height: 1.95 }, start: at(0.5, 1, 0.5), goal: at(40.5, 1, 0.5) };
}

describe('the memory kept between searches', () => {
  it('has one cap across worlds, and goes first from those searched longest ago', () => {
    const requests = Array.from({ length: 300 }, () => ({ ...walledPlain(), goal: at(3.5, 1, 0.5) }));
    for (const request of requests) {
      pathfinder.findPath(request);
      pathfinder.findPath(requests[0]);
    }
    const bytes = requests.map(({ world }) => plannerMemory(world).bytes);
    expect([bytes[0] > 0, bytes[1], bytes.at(-1) > 0]).toEqual([true, 0, true]);
  });

  it('goes when its world closes', () => {
    const request = walledPlain();
    pathfinder.findPath(request);
    request.world.close();
    expect(plannerMemory(request.world).bytes).toBe(0);
    expect(pathfinder.findPath(request)).toMatchObject({ status: 'INVALID_REQUEST', reason: 'world is closed' });
  });
});

describe('a search whose steps are slow', () => {
  it('stops within a few places of its timeout, however dear each is to price', () => {
    vi.useFakeTimers({ toFake: ['performance'] });
    const slow = Influences.custom(() => {
      vi.advanceTimersByTime(5);
      return 0;
    });
    const { status } = pathfinder.findPath({ ...walledPlain(), influences: [slow] }, { timeoutMs: 50 });
    const elapsed = performance.now();
    vi.useRealTimers();
    expect([status, elapsed < 100]).toEqual(['TIMED_OUT', true]);
  });

  it('reads no more blocks for two hundred kinds to avoid than for one', () => {
    const readsFor = (count) => {
      const request = { ...walledPlain(), limits: { maxVisited: 2 } };
      const reads = vi.spyOn(storeOf(request.world), 'storedStateAt');
      const influences = Array.from({ length: count }, () => Influences.avoidBlocks(['tnt'], { radius: 2 }));
      pathfinder.findPath({ ...request, influences });
      return reads.mock.calls.length;
    };
    expect(readsFor(200)).toBe(readsFor(1));
  });

  it('can be stopped while it still looks for the place of a wide box', () => {
    const request = { ...walledPlain(), box: { width: 12, height: 18 }, start: at(0.5, 3, 0.5) };
    const reads = vi.spyOn(storeOf(request.world), 'outlineAt');
    const readsUntil = (signal) => {
      reads.mockClear();
      const { status } = pathfinder.findPath({ ...request, limits: { maxVisited: 1 } }, { signal });
      return [status, reads.mock.calls.length] as const;
    };
    const [[status, stopped], [, whole]] = [readsUntil(AbortSignal.abort()), readsUntil(undefined)];
    expect([status, stopped < whole / 10]).toEqual(['CANCELLED', true]);
  });

  it('finds the same route as one that cannot be interrupted', () => {
    const request = { ...walledPlain(), box: { width: 3, height: 3 }, limits: { maxPathLength: 200 } };
    const { nodes, visited } = pathfinder.findPath(request);
    expect(pathfinder.findPath(request, { timeoutMs: 600_000 })).toMatchObject({ status: 'FOUND', nodes, visited });
  });
});

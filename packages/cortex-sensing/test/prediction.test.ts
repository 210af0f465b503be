import { TargetPrediction } from '@mobwise/cortex-sensing';
import { describe, expect, it } from 'vitest';
import { at, scene } from './support/scene';

const SEEN = at(-0.25, 64, 0.75);
const predict = (options) =>
  TargetPrediction.predictInterceptPosition({
    lastSeenPos: SEEN,
    lastSeenVelocity: at(0.25, 0, 0),
    lastSeenTick: 100,
    currentTick: 120,
    ...options,
  });

describe('predictInterceptPosition', () => {
  it.each([
    ['speed times age', {}, [5, 0, 0]],
    ['the same the other way', { lastSeenVelocity: at(0, 0, -0.25) }, [0, 0, -5]],
    ['at least minDistance', { currentTick: 100 }, [2, 0, 0]],
    ['at most maxDistance, up to the last fresh tick', { currentTick: 200 }, [8, 0, 0]],
    ['upwards too', { lastSeenVelocity: at(0.2, 0.15, 0) }, [4, 3, 0]],
    [
      'level for a walker whose velocity holds a tick of gravity',
      { lastSeenVelocity: at(0.25, -0.0784, 0) },
      [5, 0, 0],
    ],
  ])('goes %s', (_, options, offset) => {
    const { x, y, z } = predict(options);
    expect([x - SEEN.x, y - SEEN.y, z - SEEN.z]).toEqual(offset.map((value) => expect.closeTo(value)));
  });

  it.each([
    ['no velocity', { lastSeenVelocity: undefined }],
    ['no tick', { lastSeenTick: undefined }],
    ['a null tick', { lastSeenTick: null, currentTick: 5 }],
    ['a stale sighting', { currentTick: 201 }],
    ['a sighting in the future', { currentTick: 99 }],
    ['a slow target', { lastSeenVelocity: at(0.019, 0, 0) }],
    ['a target at rest', { lastSeenVelocity: at(0, 0, 0), minSpeed: 0 }],
    ['a point that is not standable', { standable: (point) => point.x < 4 }],
  ])('falls back to the last seen position for %s', (_, options) => {
    expect(predict(options)).toEqual(SEEN);
  });

  it.each([{ minDistance: 9 }, { maxDistance: -1 }, { minSpeed: Number.NaN }, { maxStalenessTicks: -1 }])(
    'names the bad option in %o',
    (options) => expect(() => predict(options)).toThrow(Object.keys(options)[0]),
  );
});

describe('standableIn', () => {
  it.each([
    ['open floor', {}, true],
    ['a corridor two high', { 66: 'stone' }, true],
    ['a slab', { 64: 'oak_slab' }, true],
    ['a carpet under a ceiling', { 64: 'red_carpet', 67: 'stone' }, true],
    ['grass', { 64: 'short_grass' }, true],
    ['a path', { 63: 'dirt_path' }, true],
    ['a wall', { 64: 'stone' }, false],
    ['a fence post', { 64: 'oak_fence' }, false],
    ['no headroom', { 65: 'stone' }, false],
    ['a hole', { 63: 'air' }, false],
    ['the top of water', { 63: 'water' }, false],
    ['lava', { 64: 'lava' }, false],
    ['fire', { 64: 'fire' }, false],
    ['magma', { 63: 'magma_block' }, false],
  ])('judges %s', (_, column, expected) => {
    const { world, level } = scene();
    for (const [y, state] of Object.entries(column)) world.setBlock(at(-3, Number(y), 2), state);
    const standable = TargetPrediction.standableIn(level);
    expect([at(-3, 64, 2), at(-2.1, 64, 2.5)].map(standable)).toEqual([expected, expected]);
  });

  it('refuses mid-air, unloaded ground, and a gap too small for the box given', () => {
    const { world, level } = scene();
    world.unloadChunk(1, 0);
    world.setBlock(at(1, 64, 0), 'stone');
    expect([at(0, 65, 0), at(20, 64, 0), at(0, 64, 0)].map(TargetPrediction.standableIn(level))).toEqual([
      false,
      false,
      true,
    ]);
    expect(TargetPrediction.standableIn(level, { width: 1.4, height: 0.9 })(at(0, 64, 0))).toBe(false);
  });
});

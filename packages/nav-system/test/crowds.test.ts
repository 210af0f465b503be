import { describe, expect, it } from 'vitest';
import { apart, at, doorAt, mobIn, pen, systemFor, yardWith } from './support/stage';

/** Sends each mob from one place to another, and returns the share of its ticks that a mob spent well inside another. */
function march(world, trips, options = {}) {
  const navigation = systemFor();
  const mobs = trips.map(([from]) => mobIn(world, { navigation, from, ...options }));
  for (const [index, mob] of mobs.entries()) mob.controller.moveTo(trips[index][1]);
  let [ticks, walked, overlapped] = [0, 0, 0];
  for (; ticks < 1500 && mobs.some(({ controller }) => controller.active); ticks++) {
    for (const mob of mobs) mob.tick();
    for (const { body, controller } of mobs) {
      if (!controller.active) continue;
      walked++;
      if (mobs.some((other) => other.body !== body && apart(other.body.position, body.position) < 0.45)) overlapped++;
    }
  }
  for (const mob of mobs) expect([mob.controller.state, mob.replans.slice(1)]).toEqual(['COMPLETED', []]);
  return { mobs, ticks, overlap: overlapped / walked };
}

const block = (count, x, goalX) =>
  Array.from({ length: count }, (_, index) => {
    const [row, z] = [Math.floor(index / 6), (index % 6) * 2 - 4.5];
    return [at(x + row * Math.sign(x), 1, z), at(goalX - row * 2 * Math.sign(goalX), 1, z)];
  });
const WALL = [0, 1, -24, 0, 4, 24, 'stone'];
const GAP = [0, 1, 0, 0, 2, 0, 'air'];

describe('a crowd', () => {
  it('of two that meet head on pass each other without touching', () => {
    const [west, east] = [at(-8.5, 1, 0.5), at(9.5, 1, 0.5)];
    const { mobs } = march(yardWith(), [
      [west, east],
      [east, west],
    ]);
    const gaps = mobs[0].trail.map((place, tick) => apart(place, mobs[1].trail[tick]));
    expect(Math.min(...gaps)).toBeGreaterThan(0.6);
  });

  it('goes round one that stands in its way', () => {
    const still = at(3.5, 1, 0.5);
    const { mobs } = march(yardWith(), [
      [at(-3.5, 1, 0.5), at(9.5, 1, 0.5)],
      [still, still],
    ]);
    expect(Math.min(...mobs[0].trail.map((place) => apart(place, still)))).toBeGreaterThan(0.55);
  });

  it('files through a doorway, keeping far further apart than one that does not try', () => {
    const heedless = march(yardWith(WALL, GAP), block(24, -6.5, 14.5), { keepApart: false });
    const heedful = march(yardWith(WALL, GAP), block(24, -6.5, 14.5));
    expect(heedful.overlap).toBeLessThan(0.05);
    expect(heedful.overlap).toBeLessThan(heedless.overlap / 5);
    expect(heedful.ticks).toBeLessThan(400);
  });

  it('clears a door from both sides at once, and shuts it on nobody', () => {
    const world = yardWith(WALL, ...doorAt(0, 0));
    const trips = [...block(18, -6.5, 18.5), ...block(18, 7.5, -17.5)];
    expect(march(world, trips, { capabilities: { openDoors: true }, closeDoors: true }).ticks).toBeLessThan(500);
  });

  it('passes in a tunnel with no room to', () => {
    const [west, east] = [at(-8.5, 1, 0.5), at(9.5, 1, 0.5)];
    expect(
      march(yardWith(...pen(-9, 0, 9, 0)), [
        [west, east],
        [east, west],
      ]).ticks,
    ).toBeLessThan(150);
  });

  it('pushes nobody off a bridge', () => {
    const world = yardWith([-4, 0, -24, 4, 0, 24, 'lava'], [-4, 0, 0, 4, 0, 0, 'stone']);
    const { mobs } = march(world, [...block(12, -7.5, 18.5), ...block(12, 8.5, -17.5)]);
    expect(mobs.every(({ trail }) => trail.every(({ y }) => y === 1))).toBe(true);
  });

  it('that starts on one spot and makes for another spreads out on the way, and at the end', () => {
    const trip = [at(-15.5, 1, 0.5), at(15.5, 1, 0.5)];
    const { mobs, overlap } = march(yardWith(), Array(12).fill(trip));
    expect(overlap).toBeLessThan(0.25);
    for (let tick = 0; tick < 100; tick++) for (const mob of mobs) mob.tick();
    for (const { body } of mobs) {
      expect(apart(body.position, trip[1])).toBeLessThan(2.5);
      for (const other of mobs)
        if (other.body !== body) expect(apart(other.body.position, body.position)).toBeGreaterThan(0.5);
    }
  });
});

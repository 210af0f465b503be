import { expect, it } from 'vitest';
import { at, field, spot } from './support/field';

const isInside = (a, b) => a !== b && Math.abs(a.x - b.x) < 0.3 && Math.abs(a.z - b.z) < 0.3;

it('sixty zombies ring one villager, and do not stand in each other', () => {
  const { level, run, events } = field();
  level.spawn('villager', spot(0, 0), { brain: null });
  level.on('hurt', ({ cancel }) => cancel());
  const horde = Array.from({ length: 60 }, (_, i) => level.spawn('zombie', spot(8 + (i % 8), (i >> 3) - 4)).position);
  run(300);
  let inside = 0;
  run(400, () => {
    inside += horde.filter((a) => horde.some((b) => isInside(a, b))).length;
  });
  expect(inside / 400).toBeLessThan(4);
  expect(events.attack.length).toBeGreaterThan(100);
});

it.each([
  ['lava', 63, 'lava'],
  ['a drop', 63, 'air'],
  ['cactus', 64, 'cactus'],
])('a crowd that is packed onto an island parts, and pushes nobody into %s', (_, y, block) => {
  const { world, level, run, events } = field();
  world.fill(at(-8, y, -8), at(8, y, 8), block);
  world.fill(at(-2, 63, -2), at(2, 63, 2), 'stone');
  world.fill(at(-2, 64, -2), at(2, 64, 2), 'air');
  const herd = Array.from({ length: 50 }, () => level.spawn('villager', spot(0, 0), { brain: null }).position);
  let farthest = 0;
  run(200, () => {
    for (const { x, z } of herd) farthest = Math.max(farthest, Math.abs(x - 0.5), Math.abs(z - 0.5));
  });
  expect(farthest).toSatisfy((blocks) => blocks > 1.2 && blocks < 2.2);
  expect(events.hurt).toEqual([]);
});

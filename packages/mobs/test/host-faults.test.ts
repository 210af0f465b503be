import { Brains, MobLevel } from '@mobwise/mobs';
import { describe, expect, it } from 'vitest';
import { at, field, spot } from './support/field';

const tick = (level, times) => Array.from({ length: times }, () => level.tick());

describe('what is no number harms no other mob', () => {
  it.each([
    ['position', false],
    ['velocity', true],
  ])("in a mob's %s", (part, stays) => {
    const { level, errors } = field();
    const faulty = level.spawn('cow', spot(0, 0), { brain: null });
    const falling = level.spawn('pig', at(3.5, 66, 0.5), { brain: null });
    faulty[part].x = Number.NaN;
    tick(level, 20);
    expect(errors.map(String)).toEqual([expect.stringContaining(part)]);
    expect([falling.position.y, level.mobs.includes(faulty)]).toEqual([64, stays]);
  });

  it("in a player's position, and the hunt goes on once it is sound", () => {
    const { level, errors, events, player } = field();
    const zombie = level.spawn('zombie', spot(0, 0));
    const alex = player(6, 0);
    tick(level, 5);
    alex.position.x = Number.NaN;
    tick(level, 20);
    alex.position.x = 6.5;
    tick(level, 100);
    expect(errors.map(String)).toEqual([expect.stringMatching(/player alex.*position/)]);
    expect(events.attack.length).toBeGreaterThan(0);
    expect([zombie.yaw, zombie.headYaw, zombie.pitch].every(Number.isFinite)).toBe(true);
  });
});

it.each([
  ['oak_slab', 64, 64.5],
  ['oak_fence', 65, 65.5],
  ['white_carpet', 64, 64.0625],
  ['short_grass', 64, 64],
])('stands a mob that is spawned in %s on its floor', (block, y, floor) => {
  const { level, world } = field();
  world.setBlock(at(0, 64, 0), block);
  const { position } = level.spawn('zombie', at(0.5, y, 0.5), { brain: null });
  tick(level, 10);
  expect(position.y).toBeCloseTo(floor, 6);
});

it('takes damage that armour has brought below 0 as none', () => {
  const { level, run, events } = field();
  for (const type of ['attack', 'hurt']) level.on(type, (event) => Object.assign(event, { damage: event.damage - 5 }));
  level.spawn('zombie', spot(0, 0));
  const villager = level.spawn('villager', spot(1, 0), { brain: null });
  run(30);
  expect([events.hurt.length > 0, villager.health]).toEqual([true, 20]);
});

it('saves a mob that the host has made immortal and far-sighted', () => {
  const { level, world } = field();
  Object.assign(level.spawn('zombie', spot(0, 0)), { health: Infinity, maxHealth: Infinity, followRange: 5000 });
  const [restored] = MobLevel.fromJSON(JSON.parse(JSON.stringify(level)), { world }).mobs;
  restored.hurt(1e9);
  expect([restored.alive, restored.followRange]).toEqual([true, 5000]);
});

it('does not restore a brain that was spread from a ready one as that one', () => {
  const { level, world } = field();
  const brain = { ...Brains.zombie, tree: Brains.grazer.tree };
  level.spawn('zombie', spot(0, 0), { brain });
  level.spawn('zombie', spot(2, 0));
  expect(() => MobLevel.fromJSON(level.toJSON(), { world })).toThrow(/mobs\[0\]\.brain.*options\.brains/);
  const { mobs } = MobLevel.fromJSON(level.toJSON(), { world, brains: [brain] });
  expect(mobs.map((mob) => mob.brain === brain)).toEqual([true, false]);
});

import { Brains, Mob, MobLevel } from '@mobwise/mobs';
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

describe("a fault in the host's code is reported, and the level goes on", () => {
  const fail = () => {
    throw new Error('a fault');
  };
  const spoil = (type, fields) => (level) => level.on(type, (event) => Object.assign(event, fields));

  describe.each(['zombie', 'skeleton'])('when a %s lands a hit', (type) => {
    it.each([
      ['on damage that is no number', spoil('attack', { damage: Number.NaN }), null],
      ['on a push that is no point', spoil('knockback', { velocity: null }), null],
      ['on a victim whose onHurt throws', () => {}, { ...Brains.grazer, onHurt: fail }],
    ])('%s', (_, prepare, brain) => {
      const { level, errors } = field();
      prepare(level);
      const victim = level.spawn('villager', spot(4, 0), { brain, maxHealth: 1000, speed: 0.01 });
      level.spawn(type, spot(0, 0)).target = victim;
      tick(level, 300);
      expect(errors.length).toBeGreaterThan(1);
    });
  });

  it('when a creeper explodes', () => {
    const { level, errors } = field();
    spoil('attack', { damage: Number.NaN })(level);
    for (const x of [-1, 1]) level.spawn('cow', spot(x, 0));
    level.spawn('creeper', spot(0, 0)).explode();
    expect([errors.length, level.mobs.map(({ type }) => type)]).toEqual([2, ['cow', 'cow']]);
  });

  it('when a subclass thinks', () => {
    const { level, errors } = field();
    class Faulty extends Mob {
      think = fail;
    }
    level.add(new Faulty(level.habitat, 'cow', spot(0, 0)));
    const falling = level.spawn('pig', at(3.5, 66, 0.5), { brain: null });
    tick(level, 20);
    expect([errors.length, falling.position.y]).toEqual([20, 64]);
  });
});

it.each([
  ['oak_slab', 64, 64.5],
  ['oak_fence', 65, 65.5],
  ['stone', 64, 65],
  ['white_carpet', 64, 64.0625],
  ['short_grass', 64, 64],
])('stands a mob that is spawned in %s on its floor', (block, y, floor) => {
  const { level, world } = field();
  world.setBlock(at(0, 64, 0), block);
  const { position } = level.spawn('zombie', at(0.5, y, 0.5), { brain: null });
  tick(level, 10);
  expect(position.y).toBeCloseTo(floor, 6);
});

it('does not let a fish that is spawned on land walk', () => {
  const { level, run } = field();
  const cod = level.spawn('cod', spot(0, 0), { brain: null });
  run(4);
  cod.controller.moveTo(spot(6, 0));
  run(100);
  expect([cod.controller.reason, cod.position.x]).toEqual(['UNREACHABLE', 0.5]);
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

import { IdleAction } from '@mobwise/cortex-runtime';
import { Brains, Mob, MobLevel } from '@mobwise/mobs';
import { MOB_NAMES, mobPreset } from '@mobwise/nav-core';
import { NavigationSystem } from '@mobwise/nav-system';
import { describe, expect, it, vi } from 'vitest';
import { apart, at, buildHut, field, meadow, playerAt, spot } from './support/field';

const turnBetween = (a, b) => Math.abs(Math.atan2(Math.sin(a - b), Math.cos(a - b)));

describe('spawning', () => {
  it.each([
    ['zombie', 0.114, 20, 1.74, 35],
    ['minecraft:skeleton', 0.135, 20, 1.74, 16],
    ['spider', 0.194, 16, 0.65, 16],
    ['iron_golem', 0.135, 100, 2.295, 16],
    ['cow', 0.086, 10, 1.3, 16],
  ])("gives a %s the game's figures", (type, speed, health, eyeHeight, followRange) => {
    const { level, run } = field();
    const mob = level.spawn(type, spot(0, 0), { brain: null });
    mob.controller.moveTo(spot(40, 0));
    run(20);
    const before = mob.position.x;
    run(50);
    expect((mob.position.x - before) / 50).toBeCloseTo(speed, 2);
    expect(mob).toMatchObject({ health, followRange, eyeHeight: expect.closeTo(eyeHeight) });
  });

  it('brings every preset to life', () => {
    const still = MOB_NAMES.filter((type) => {
      const { world, level, run } = field();
      if (mobPreset(type).mode === 'WATER') world.fill(at(-20, 64, -20), at(20, 70, 20), 'water');
      const mob = level.spawn(type, spot(0, 0));
      expect(mob.eyeHeight).toBeLessThan(mob.box.height);
      return !run(400, () => Math.hypot(mob.position.x - 0.5, mob.position.z - 0.5) > 1);
    });
    expect(still).toEqual(['player']);
  });

  it('takes another brain, by name or of your own, and a subclass', () => {
    const { level, run, player } = field();
    const alex = player(5, 0);
    const angry = level.spawn('cow', spot(0, 0), { brain: 'zombie' });
    const calm = level.spawn('zombie', spot(0, 3), {
      brain: { ...Brains.zombie, name: 'calm', tree: new IdleAction() },
    });
    class Counter extends Mob {
      thoughts = 0;
      think() {
        this.thoughts++;
      }
    }
    const counter = level.add(new Counter(level.habitat, 'pig', spot(0, 6)));
    run(30);
    expect([angry.target, calm.explain(), counter.thoughts]).toEqual([alex, 'Standing idle.', 30]);
  });

  it("senses a player who has the same id as the mob's own", () => {
    const { level, run, player } = field();
    const zombie = level.spawn('zombie', spot(0, 0));
    const alex = player(5, 0, zombie.id);
    run(2);
    expect(zombie.target).toBe(alex);
  });

  it.each([
    [/did you mean "zombie"/, (level) => level.spawn('zombi', spot(0, 0))],
    [/position/, (level) => level.spawn('zombie', at(Number.NaN, 0, 0))],
    [/brain/, (level) => level.spawn('zombie', spot(0, 0), { brain: 'genius' })],
    [/tree/, (level) => level.spawn('zombie', spot(0, 0), { brain: { name: 'empty' } })],
    [/health/, (level) => level.spawn('zombie', spot(0, 0), { health: 30, maxHealth: 20 })],
    [/scale/, (level) => level.spawn('zombie', spot(0, 0), { scale: 0 })],
    [/box/, (level) => level.track({ ...playerAt(spot(0, 0)), box: undefined })],
    [/event/, (level) => level.on('died', () => {})],
    [/world/, () => new MobLevel({})],
  ])('refuses with %s, and adds nothing', (message, misuse) => {
    const { level } = field();
    expect(() => misuse(level)).toThrow(message);
    expect(level.habitat.entities.size).toBe(0);
  });
});

it('changes speed and size in life', () => {
  const { world, level, run } = field();
  world.fill(at(10, 65, -64), at(10, 70, 64), 'stone');
  const zombie = level.spawn('zombie', spot(0, 0), { brain: null });
  zombie.controller.moveTo(spot(20, 0));
  run(10);
  Object.assign(zombie, { speed: 0.25, scale: 0.5 });
  expect(run(110, () => zombie.position.x > 20)).toBe(true);
  expect([zombie.box, zombie.eyeHeight]).toEqual([{ width: 0.3, height: 0.975 }, expect.closeTo(0.87)]);
});

describe('facing', () => {
  it('turns by degrees to face the way that it walks', () => {
    const { level, run } = field();
    const zombie = level.spawn('zombie', spot(0, 0), { brain: null });
    for (const [goal, way] of [
      [spot(0, -9), at(0, 0, -1)],
      [spot(30, -4), at(1, 0, 0)],
    ]) {
      zombie.controller.moveTo(goal);
      let before = zombie.yaw;
      run(40, () => {
        expect(turnBetween(zombie.yaw, before)).toBeLessThan(0.35);
        before = zombie.yaw;
      });
      expect(-Math.sin(zombie.yaw) * way.x + Math.cos(zombie.yaw) * way.z).toBeGreaterThan(0.95);
      expect(zombie.headYaw).toBeCloseTo(zombie.yaw);
    }
  });

  it('faces its victim, looks up at one above it, and does not turn round when knocked back', () => {
    const { world, level, run, player } = field();
    world.fill(at(-4, 64, 0), at(-4, 65, 0), 'stone');
    const [zombie, alex] = [level.spawn('zombie', spot(0, 0)), player(-4, 0)];
    alex.position.y = 66;
    run(80);
    expect([zombie.yaw, zombie.headYaw]).toEqual([expect.closeTo(Math.PI / 2, 1), expect.closeTo(Math.PI / 2, 1)]);
    expect(zombie.pitch).toBeLessThan(-0.7);
    zombie.hurt(1, { by: alex });
    run(12, () => void expect(turnBetween(zombie.yaw, Math.PI / 2)).toBeLessThan(0.3));
  });
});

describe('harm', () => {
  it('knocks a mob back, and kills and removes it, with an event for each', () => {
    const { level, run, player, events } = field();
    const [pig, alex] = [level.spawn('pig', spot(0, 0), { brain: null }), player(-1, 0)];
    run(2);
    expect(pig.hurt(4, { by: alex })).toBe(true);
    run(20);
    expect(pig).toMatchObject({ health: 6, attacker: alex });
    expect(pig.position.x).toSatisfy((x) => x > 2 && x < 3.5);
    pig.hurt(100, { by: alex });
    expect([pig.alive, pig.health, level.mobs, pig.hurt(1), pig.remove()]).toEqual([false, 0, [], false, false]);
    expect([events.death, events.remove]).toMatchObject([
      [{ mob: pig, by: alex, cause: 'melee' }],
      [{ reason: 'died' }],
    ]);
  });

  it.each([
    ['hurt', 4, { health: 10, alive: true, isListed: true, isPushed: false }],
    ['knockback', 4, { health: 6, alive: true, isListed: true, isPushed: false }],
    ['death', 50, { health: 1, alive: true, isListed: true, isPushed: true }],
    ['remove', 50, { health: 0, alive: false, isListed: true, isPushed: false }],
  ])('can be vetoed at %s', (type, damage, expected) => {
    const { level, player } = field();
    const pig = level.spawn('pig', spot(0, 0));
    const stop = level.on(type, (event) => event.cancel());
    pig.hurt(damage, { by: player(-1, 0) });
    const { health, alive } = pig;
    expect({ health, alive, isListed: level.mobs.includes(pig), isPushed: pig.velocity.x > 0 }).toEqual(expected);
    stop();
    expect([pig.remove(), level.mobs]).toEqual([true, []]);
  });

  it('kills a mob whose health the host has set to nothing', () => {
    const { level, run, events } = field();
    level.spawn('pig', spot(0, 0)).health = 0;
    run(1);
    expect([events.death.length, level.mobs]).toEqual([1, []]);
  });

  it('lets a listener change or cancel a blow', () => {
    const { level, run, events } = field();
    const villager = level.spawn('villager', spot(1, 0), { brain: null });
    level.spawn('zombie', spot(0, 0));
    level.on('attack', (event) => (events.attack.length === 1 ? event.cancel() : Object.assign(event, { damage: 7 })));
    run(200, () => events.attack.length === 2);
    expect(villager.health).toBe(13);
  });

  it.each([
    ['zombie', 3, 'stone', 0],
    ['zombie', 10, 'stone', 7],
    ['zombie', 10, 'water', 0],
    ['horse', 10, 'stone', 2],
    ['cat', 10, 'stone', 0],
  ])('a %s that falls %i blocks onto %s loses %i', (type, height, floor, damage) => {
    const { world, level, run, events } = field();
    world.fill(at(-3, 64, -3), at(3, 64, 3), floor);
    const mob = level.spawn(type, at(0.5, 65 + height, 0.5), { brain: null });
    run(40);
    expect([mob.maxHealth - mob.health, events.hurt[0]?.cause]).toEqual([damage, damage > 0 ? 'fall' : undefined]);
  });

  it('comes from lava, unless the mob is fireproof, and from the void', () => {
    const { world, level, run, events } = field();
    world.fill(at(-2, 64, -2), at(2, 64, 2), 'lava');
    const [, blaze] = ['zombie', 'blaze'].map((type) => level.spawn(type, spot(0, 0), { brain: null }));
    level.spawn('pig', spot(100, 0), { brain: null });
    run(200);
    expect([events.death.map(({ cause }) => cause), level.mobs]).toEqual([['lava', 'void'], [blaze]]);
  });
});

describe('a level', () => {
  it('freezes the mobs of a chunk that is unloaded, and they go on when it is back', () => {
    const { world, level, run, player, events } = field();
    const zombie = level.spawn('zombie', spot(4, 4));
    player(20, 4);
    run(10);
    const [chunk, before] = [world.getChunk(0, 0), { ...zombie.position }];
    world.unloadChunk(0, 0);
    run(200);
    expect([{ ...zombie.position }, zombie.explain()]).toEqual([before, expect.stringMatching(/not loaded/)]);
    world.setChunk(0, 0, chunk);
    expect(run(300, () => events.attack.length > 0)).toBe(true);
  });

  it.each([
    ['is untracked', (alex, level) => level.untrack(alex)],
    ['turns creative', (alex) => Object.assign(alex, { gameMode: 'creative' })],
    ['dies', (alex) => Object.assign(alex, { alive: false })],
  ])('has a mob let go of an attacker who %s', (_, change) => {
    const { level, run, player } = field();
    const [golem, alex] = [level.spawn('iron_golem', spot(0, 0)), player(10, 0)];
    golem.hurt(1, { by: alex });
    run(5);
    expect(golem.target).toBe(alex);
    change(alex, level);
    run(2);
    expect(golem.target).toBeUndefined();
  });

  it("sends edits to the host's own hook, and waits for them", () => {
    const edits = [];
    const { world, level, run } = field({ setBlock: (cell, state) => edits.push([cell, state]) });
    const door = buildHut(world, 10, 0);
    const villager = level.spawn('villager', spot(4, 0), { brain: null });
    villager.controller.moveTo(spot(10, 0));
    run(100, () => edits.length > 0);
    run(10);
    expect([edits.length, world.getBlock(door)]).toEqual([2, expect.stringMatching(/open=false/)]);
    for (const [cell, state] of edits) world.setBlock(cell, state);
    expect(run(100, () => apart(villager.position, spot(10, 0)) < 1)).toBe(true);
  });

  it('survives listeners that throw, spawn and remove in mid-tick', () => {
    const { level, errors } = field();
    const [zombie, villager] = [level.spawn('zombie', spot(0, 0)), level.spawn('villager', spot(1, 0))];
    level.on('attack', () => {
      throw new Error('boom');
    });
    level.on('attack', ({ attacker }) => attacker.remove() && level.spawn('pig', spot(5, 5)));
    for (let tick = 0; tick < 10; tick++) level.tick();
    expect([errors, level.mobs.map(({ type }) => type)]).toEqual([[new Error('boom')], ['villager', 'pig']]);
    expect([zombie.mind.actions, villager.health]).toEqual([[], 17]);
  });

  it('closes its mobs, and leaves open a navigation system that it was given', async () => {
    const navigation = new NavigationSystem({ parallelism: 0 });
    const [first, second] = [1, 2].map(() => new MobLevel({ world: meadow(), navigation }));
    const zombie = first.spawn('zombie', spot(0, 0));
    await first.close();
    expect([zombie.alive, first.mobs]).toEqual([false, []]);
    expect(() => first.spawn('zombie', spot(0, 0))).toThrow(/closed/);
    expect(second.spawn('zombie', spot(0, 0)).alive).toBe(true);
    await navigation.close();
  });
});

describe('a zombie that may dig and build', () => {
  const controller = { terraform: { dig: { tools: ['iron_pickaxe'] }, place: { count: 8, block: 'dirt' } } };

  function walledIn() {
    const made = field();
    made.world.fill(at(8, 64, -2), at(12, 67, 2), 'stone');
    made.world.fill(at(10, 64, 0), at(10, 65, 0), 'air');
    made.level.spawn('zombie', spot(0, 0), { controller });
    return { ...made, villager: made.level.spawn('villager', spot(10, 0), { brain: null }) };
  }

  it('tunnels to a villager, and tells of each stage', () => {
    const { run, events, villager } = walledIn();
    expect(run(500, () => villager.health < 20)).toBe(true);
    const stages = events.dig
      .filter(({ cell }) => apart(cell, events.dig[0].cell) === 0)
      .map(({ progress }) => progress);
    expect(stages.length).toBeGreaterThan(4);
    expect([stages[0], stages.at(-1), stages]).toEqual([0, 1, stages.toSorted()]);
  });

  it('changes nothing if the host objects as a block is about to break', () => {
    const { world, level, run, events } = walledIn();
    level.on('dig', ({ progress, cancel }) => progress === 1 && cancel());
    const { revision } = world;
    run(200);
    expect([world.revision, events.dig.some(({ progress }) => progress === -1)]).toEqual([revision, true]);
  });

  it('towers up to a villager, and is saved with the blocks that it has left', () => {
    const { world, level, run, events } = field();
    world.fill(at(6, 64, 0), at(6, 67, 0), 'bedrock');
    const villager = level.spawn('villager', at(6.5, 68, 0.5), { brain: null });
    level.spawn('zombie', spot(0, 0), { controller });
    expect(run(500, () => villager.health < 20)).toBe(true);
    expect(events.place.map(({ cell }) => world.getBlock(cell))).toContain('minecraft:dirt');
    expect(MobLevel.fromJSON(level.toJSON(), { world }).mobs[1].controller.blocksLeft).toBe(8 - events.place.length);
  });
});

describe('activation', () => {
  function herd() {
    const made = field({ activation: { range: 20, intervalTicks: 10 } });
    const thoughts = new Map();
    const hook = { intervalTicks: 1, run: ({ agent }) => thoughts.set(agent, (thoughts.get(agent) ?? 0) + 1) };
    const brain = { name: 'counter', tree: new IdleAction(), hooks: [hook] };
    const mobs = [-50, 0, 50].map((x) => made.level.spawn('cow', spot(x, 0), { brain }));
    made.player(-45, 0);
    made.level.viewers.add(spot(5, 0));
    made.run(20);
    thoughts.clear();
    return { ...made, mobs, thoughts };
  }

  it('has only the mob that nobody is near think less often, and age as fast', () => {
    const { run, mobs, thoughts } = herd();
    run(100);
    expect(mobs.map((mob) => thoughts.get(mob))).toEqual([100, 100, 10]);
    expect(mobs[2].mind.age).toBeGreaterThan(110);
  });

  it('lets a resting body sleep, and wakes it for a trip or a fall', () => {
    const { world, run, mobs } = herd();
    const { body, controller, position } = mobs[2];
    const bodyTick = vi.spyOn(body, 'tick');
    run(100);
    expect(bodyTick.mock.calls.length).toBe(10);
    controller.moveTo(spot(55, 0));
    expect(run(70, () => position.x > 55)).toBe(true);
    run(30);
    world.fill(at(53, 63, -2), at(57, 63, 2), 'air');
    expect(run(25, () => position.y < 63)).toBe(true);
  });

  it('moves a far mob as fast as a near one, and loses no step when a viewer comes', () => {
    const { level, run, mobs } = herd();
    for (const { controller, position } of mobs) controller.moveTo(at(position.x, 64, 60.5));
    run(101);
    level.viewers.add(spot(50, 0));
    run(20);
    expect(mobs[2].position.z).toBeGreaterThan(10);
    // It may have set off up to three ticks sooner.
    expect(Math.abs(mobs[2].position.z - mobs[1].position.z)).toBeLessThan(3.5 * mobs[2].speed);
  });
});

import { describe, expect, it } from 'vitest';
import { apart, at, buildHut, field, MIDNIGHT, spot } from './support/field';

describe.each([1, 2])('with seed %i', (seed) => {
  describe('a zombie', () => {
    it('strikes about once a second at a player who walks away', () => {
      const { level, run, player, events } = field({ seed });
      const [zombie, alex] = [level.spawn('zombie', spot(-30, 0)), player(-27, 0)];
      run(500, () => {
        alex.position.x += 0.08;
      });
      expect(events.attack.length).toBeGreaterThanOrEqual(18);
      expect(events.attack[0]).toMatchObject({ attacker: zombie, victim: alex, damage: 3, kind: 'melee' });
      expect(events.swing.length - events.attack.length).toBeLessThanOrEqual(1);
    });

    it('waits under a player on a pillar, cannot reach them, and searches no more until they come down', () => {
      const { world, level, run, player, events } = field({ seed });
      world.fill(at(15, 64, 0), at(15, 65, 0), 'stone');
      const [zombie, alex] = [level.spawn('zombie', spot(0, 0)), player(15, 0)];
      alex.position.y = 66;
      let searches = 0;
      zombie.controller.on('replan', () => searches++);
      run(800);
      expect(apart(zombie.position, spot(15, 0))).toBeLessThan(2);
      expect([events.attack.length, zombie.explain()]).toEqual([0, expect.stringMatching(/^Waiting as near as/)]);
      expect(searches).toBeLessThanOrEqual(3);
      Object.assign(alex.position, spot(18, 0));
      expect(run(80, () => events.attack.length > 0)).toBe(true);
    });

    it('breaks down a door in 240 ticks to get at a villager', () => {
      const { world, level, run, events } = field({ seed, timeOfDay: MIDNIGHT });
      const door = buildHut(world, 10, 0);
      const villager = level.spawn('villager', spot(10, 0), { brain: null });
      const zombie = level.spawn('zombie', spot(0, 3));
      const setbacks = [];
      zombie.controller.on('stuck', (outcome) => setbacks.push(outcome));
      expect(run(700, () => !villager.alive)).toBe(true);
      expect([world.getBlock(door), world.getBlock({ ...door, y: 65 })]).toEqual(['minecraft:air', 'minecraft:air']);
      expect(events.dig.at(-1)).toMatchObject({ cell: door, progress: 1 });
      expect(Math.abs(events.dig.at(-1).tick - events.dig[0].tick - 240)).toBeLessThan(3);
      expect([events.door, setbacks]).toEqual([[], []]);
    });

    it('leaves a door whole when the host forbids digging', () => {
      const { world, level, run } = field({ seed });
      const door = buildHut(world, 10, 0);
      level.on('dig', ({ cancel }) => cancel());
      const villager = level.spawn('villager', spot(10, 0), { brain: null });
      level.spawn('zombie', spot(0, 3));
      run(500);
      expect([world.getBlock(door), villager.health]).toEqual([expect.stringMatching(/oak_door.*open=false/), 20]);
    });

    it('keeps after whoever hit it, and brings the others', () => {
      const { level, run } = field({ seed });
      const [zombie, ally, farOff] = [0, 8, 60].map((x) => level.spawn('zombie', spot(x, 0)));
      const cow = level.spawn('cow', spot(-15, 0), { brain: null, health: 500 });
      zombie.hurt(1, { by: cow });
      run(300);
      expect([zombie.target, ally.target, farOff.target]).toEqual([cow, cow, undefined]);
      expect(cow.health).toBeLessThan(500);
    });

    it('leaves a far villager for one that is at hand', () => {
      const { level, run } = field({ seed });
      const zombie = level.spawn('zombie', spot(0, 0));
      const far = level.spawn('villager', spot(25, 0), { brain: null });
      expect(run(5, () => zombie.target === far)).toBe(true);
      const near = level.spawn('villager', spot(0, 2), { brain: null });
      expect(run(12, () => zombie.target === near)).toBe(true);
    });

    it('goes to look at a noise, and turns from a villager to a player', () => {
      const { level, run, player } = field({ seed });
      const zombie = level.spawn('zombie', spot(0, 0));
      level.noise(spot(12, 0));
      expect(run(150, () => apart(zombie.position, spot(12, 0)) < 1)).toBe(true);
      expect(zombie.explain()).toMatch(/heard a noise/);
      const villager = level.spawn('villager', spot(30, 0), { brain: null });
      expect(run(15, () => zombie.target === villager)).toBe(true);
      const alex = player(-10, 0);
      expect(run(15, () => zombie.target === alex)).toBe(true);
    });
  });

  describe('a skeleton', () => {
    it('backs away from a player, faces them and shoots', () => {
      const { level, run, player, events } = field({ seed });
      const [skeleton, alex] = [level.spawn('skeleton', spot(0, 0)), player(2, 0)];
      run(300);
      expect(apart(skeleton.position, alex.position)).toBeGreaterThan(6);
      expect(apart(skeleton.position, alex.position)).toBeLessThan(15);
      expect(events.attack.map(({ kind }) => kind)).toEqual(Array(5).fill('shot'));
      expect(skeleton.headYaw).toBeCloseTo(Math.atan2(skeleton.position.x - 2.5, 0.5 - skeleton.position.z));
    });

    it('cannot outrun a golem while it shoots', () => {
      const { level, run } = field();
      const skeleton = level.spawn('skeleton', spot(0, 0));
      level.spawn('iron_golem', spot(10, 0));
      expect(run(500, () => !skeleton.alive)).toBe(true);
    });

    it('misses a player who steps aside', () => {
      const { level, run, player, events } = field({ seed });
      level.spawn('skeleton', spot(0, 0));
      const alex = player(12, 0);
      expect(run(60, () => events.shoot.length > 0)).toBe(true);
      alex.position.z += 1.5;
      run(20);
      expect(events.attack).toEqual([]);
    });
  });

  it('a spider ignores a player by day, and at night climbs up to one', () => {
    const { world, level, run, player, events } = field({ seed });
    const [spider, alex] = [level.spawn('spider', spot(0, 0), { home: spot(0, 0) }), player(3, 0)];
    expect(run(100, () => spider.target !== undefined)).toBe(false);
    world.fill(at(24, 64, -1), at(26, 68, 1), 'stone');
    Object.assign(alex.position, at(24.5, 69, 0.5));
    spider.teleport(spot(14, 0));
    level.timeOfDay = MIDNIGHT;
    expect(run(400, () => events.attack.length > 0)).toBe(true);
    expect(spider.position.y).toBeGreaterThan(67);
  });

  describe('a creeper', () => {
    it('blows up 30 ticks after it reaches a player, and hurts what is not behind a wall', () => {
      const { world, level, run, player, events } = field({ seed });
      const [creeper, alex] = [level.spawn('creeper', spot(0, 0)), player(8, 0)];
      world.fill(at(0, 64, -2), at(12, 68, -2), 'stone');
      const [bare, sheltered] = [3, -3].map((z) => level.spawn('iron_golem', at(6, 64, z), { brain: null }));
      expect(run(200, () => !creeper.alive)).toBe(true);
      expect(events.explode[0].tick - events.fuse[0].tick).toBe(30);
      expect(events.attack.find(({ victim }) => victim === alex).damage).toBeGreaterThan(10);
      expect([bare.health < 100, sheltered.health]).toEqual([true, 100]);
      expect([events.remove[0].reason, events.death, events.fuse.length]).toEqual(['exploded', [], 1]);
    });

    it('puts its fuse out when the player gets away', () => {
      const { level, run, player, events } = field({ seed });
      const [creeper, alex] = [level.spawn('creeper', spot(0, 0)), player(2, 0)];
      run(15);
      alex.position.x = 14;
      run(30);
      expect([creeper.alive, events.fuse.map(({ lit }) => lit)]).toEqual([true, [true, false]]);
    });
  });

  describe('a villager', () => {
    it('meets at the bell in the evening, and shuts itself in by its bed at night', () => {
      const { world, level, run, events } = field({ seed, timeOfDay: 9000 });
      const door = buildHut(world, 10, 0);
      world.setBlock(at(-12, 64, 0), 'bell');
      const villager = level.spawn('villager', spot(0, 0));
      run(150);
      expect(apart(villager.position, spot(-12, 0))).toBeLessThan(4.5);
      level.timeOfDay = 13_000;
      run(350);
      expect(apart(villager.position, spot(12, 2))).toBeLessThan(2);
      expect(events.door.map(({ open }) => open)).toEqual([true, false]);
      expect(world.getBlock(door)).toMatch(/open=false/);
    });

    it('outruns a zombie, and then walks at its own speed again', () => {
      const { level, run } = field({ seed });
      const [villager, zombie] = [level.spawn('villager', spot(0, 0)), level.spawn('zombie', spot(4, 0))];
      expect(run(100, () => apart(villager.position, zombie.position) > 11)).toBe(true);
      zombie.remove();
      run(5);
      expect([villager.health, villager.body.speed]).toEqual([20, expect.closeTo(0.135, 2)]);
    });
  });

  it('an iron golem kills a zombie, spares a creeper, and answers a villager who is hit', () => {
    const { level, run, player } = field({ seed });
    const golem = level.spawn('iron_golem', spot(0, 0));
    const creeper = level.spawn('creeper', spot(0, 3), { brain: null });
    const zombie = level.spawn('zombie', spot(10, 0));
    expect(run(300, () => !zombie.alive)).toBe(true);
    const alex = player(5, 9);
    run(30);
    expect([creeper.health, golem.target]).toEqual([20, undefined]);
    level.spawn('villager', spot(5, 6)).hurt(1, { by: alex });
    run(20);
    expect(golem.target).toBe(alex);
  });

  describe('a wolf', () => {
    it('hunts sheep when it is wild, and its pack turns on whoever hurts it', () => {
      const { level, run, player } = field({ seed });
      const pack = [0, 3].map((x) => level.spawn('wolf', spot(x, 0)));
      const sheep = level.spawn('sheep', spot(8, 0), { brain: null });
      expect(run(300, () => !sheep.alive)).toBe(true);
      const alex = player(5, 5);
      pack[0].hurt(1, { by: alex });
      run(10);
      expect(pack.map(({ target }) => target)).toEqual([alex, alex]);
    });

    it('follows its owner, defends them, and knows them again when they come back', () => {
      const { level, run, player } = field({ seed });
      const alex = player(3, 0);
      const wolf = level.spawn('wolf', spot(0, 0), { owner: alex, health: 40 });
      run(200, () => {
        alex.position.z += 0.2;
      });
      expect(apart(wolf.position, alex.position)).toBeLessThan(6);
      const zombie = level.spawn('zombie', spot(10, 45));
      expect(run(400, () => !zombie.alive)).toBe(true);
      level.untrack(alex);
      expect(wolf.owner).toBeUndefined();
      expect(player(0, 40)).toBe(wolf.owner);
    });
  });

  it('a grazer strolls near its home, pauses to graze, and bolts when it is hurt', () => {
    const { level, run, player } = field({ seed });
    const cow = level.spawn('cow', spot(0, 0), { home: spot(0, 0) });
    const tally = { walking: 0, grazing: 0, farthest: 0 };
    run(1500, () => {
      if (cow.controller.active) tally.walking++;
      if (cow.pitch > 1) tally.grazing++;
      tally.farthest = Math.max(tally.farthest, apart(cow.position, spot(0, 0)));
    });
    expect(tally.walking).toSatisfy((ticks) => ticks > 150 && ticks < 900);
    expect(tally.grazing).toBeGreaterThan(60);
    expect(tally.farthest).toBeLessThan(9);

    const alex = player(Math.floor(cow.position.x) + 2, Math.floor(cow.position.z));
    cow.hurt(1, { by: alex });
    run(90);
    expect(apart(cow.position, alex.position)).toBeGreaterThan(12);
    run(20);
    expect(cow.target).toBeUndefined();
  });
});

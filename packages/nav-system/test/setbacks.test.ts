import { setDoor } from '@mobwise/mob-physics';
import { describe, expect, it } from 'vitest';
import { apart, at, doorAt, mobIn, pen, searchesDone, systemFor, yardWith } from './support/stage';

const GOAL = at(12.5, 1, 0.5);
const WALL = [6, 1, -24, 6, 4, 24, 'stone'];
const outcomesOf = (mob) => mob.navigation.metricsSnapshot().controllerOutcomes;
const isOpen = (world, x, z) => world.getBlock(at(x, 1, z)).includes('open=true');

describe('a goal beyond one search', () => {
  const plain = [-90, 0, -150, 320, 0, 150, 'stone'];

  it('is reached by a chain of partial routes, with no pause between them', () => {
    const mob = mobIn(yardWith(plain), { limits: { maxPathLength: 32 } });
    expect(mob.travel(at(300.5, 1, 0.5))).toBe('COMPLETED');
    expect(new Set(mob.replans.slice(1))).toEqual(new Set(['PARTIAL_CONTINUATION']));
    expect(mob.trail.length).toBeLessThan(300 / mob.body.speed + 10);
  });

  it.each([
    ['a long wall', [[6, 1, -120, 6, 4, 120, 'stone']]],
    [
      'a dead end',
      [
        [-60, 1, -3, 7, 4, 3, 'stone'],
        [-60, 1, -2, 6, 4, 2, 'air'],
      ],
    ],
    [
      'a pit that it could not leave',
      [
        [2, -3, -40, 9, -3, 40, 'stone'],
        [2, -2, -40, 9, 0, 40, 'air'],
      ],
    ],
  ])('is reached round %s', (_, fills) => {
    const mob = mobIn(yardWith(plain, ...fills));
    expect(mob.travel(GOAL, 3000)).toBe('COMPLETED');
    expect(mob.events.some(({ type }) => type === 'targetUnreachable')).toBe(false);
  });

  it('is not cut off by a pit at the very edge of a search', () => {
    const mob = mobIn(yardWith(plain, [56, -3, -3, 66, -3, 3, 'stone'], [56, -2, -3, 66, 0, 3, 'air']));
    expect(mob.travel(at(120.5, 1, 0.5))).toBe('COMPLETED');
  });

  it('is reached on a tiny budget of visits', () => {
    const mob = mobIn(yardWith([6, 1, -12, 6, 4, 12, 'stone']), { limits: { maxVisited: 10 } });
    expect(mob.travel(GOAL)).toBe('COMPLETED');
  });

  it('is given up, and not called unreachable, when the way round is longer than maxDetour', () => {
    const mob = mobIn(yardWith(plain, [6, 1, -140, 6, 4, 140, 'stone']), { maxDetour: 128 });
    expect(mob.travel(GOAL)).toBe('PARTIAL');
    expect(mob.controller).toMatchObject({ reason: 'GAVE_UP', routeStop: 'LENGTH_BOUNDED', targetUnreachable: false });
    expect(mob.body.position.x).toBeCloseTo(5.5, 0);
  });

  it('waits for a chunk, and goes on when it loads', () => {
    const world = yardWith([-24, 0, -8, 60, 0, 8, 'stone']);
    const chunks = [-1, 0].map((z) => world.getChunk(2, z));
    for (const z of [-1, 0]) world.unloadChunk(2, z);
    const mob = mobIn(world);
    expect(mob.travel(at(55.5, 1, 0.5))).toBe('PARTIAL');
    expect(mob.controller).toMatchObject({ reason: 'CHUNK_UNLOADED', targetUnreachable: false });
    for (const z of [-1, 0]) world.setChunk(2, z, chunks[z + 1]);
    mob.tick();
    expect(mob.finish()).toBe('COMPLETED');
  });
});

describe('a sealed goal', () => {
  it('is reported once, is not searched for again, and leaves the controller ready for another', () => {
    const mob = mobIn(yardWith(...pen(12, 0, 12, 0)));
    for (let tick = 0; tick < 200; tick++) {
      mob.controller.moveTo(GOAL);
      mob.tick();
      expect([mob.controller.state, mob.controller.targetUnreachable]).toEqual(['PARTIAL', true]);
    }
    expect(mob.events.map(({ type }) => type)).toEqual(['replan', 'route', 'targetUnreachable', 'partial']);
    expect(mob.controller.routeStop).toBe('FRONTIER_EXHAUSTED');
    expect(outcomesOf(mob)).toMatchObject({ total: 0, unreachableTargets: 1 });
    expect([mob.travel(at(0.5, 1, 0.5)), mob.controller.targetUnreachable]).toEqual(['COMPLETED', false]);
  });

  it('does not lure its mob into a pit', () => {
    const mob = mobIn(
      yardWith(
        ...pen(12, 0, 12, 0),
        [4, -3, -3, 10, -3, 3, 'stone'],
        [4, 0, -3, 10, 0, 3, 'air'],
        [4, -1, -3, 10, -1, 3, 'air'],
        [11, -3, -1, 13, 0, 1, 'stone'],
        [12, -2, 0, 12, 0, 0, 'air'],
      ),
    );
    expect([mob.travel(at(12.5, -2, 0.5)), mob.body.position.y]).toEqual(['PARTIAL', 1]);
    expect(mob.travel(at(0.5, 1, 0.5))).toBe('COMPLETED');
  });

  it('wakes its mob for an edit that may free it, and for no other', () => {
    const world = yardWith(...pen(0, 0, 1, 1));
    const mob = mobIn(world);
    mob.travel(GOAL);
    world.setBlock(at(200, 1, 0), 'stone');
    mob.tick(30);
    expect(mob.replans).toEqual(['NEW_TARGET']);
    world.setBlock(at(2, 3, 0), 'air');
    mob.tick(30);
    expect([mob.controller.targetUnreachable, outcomesOf(mob).unreachableTargets]).toEqual([true, 1]);
    world.fill(at(2, 1, 0), at(2, 2, 0), 'air');
    mob.tick();
    expect([mob.finish(), mob.controller.targetUnreachable]).toEqual(['COMPLETED', false]);
    expect(mob.replans).toEqual(['NEW_TARGET', 'BLOCK_CHANGE', 'BLOCK_CHANGE']);
  });
});

describe('a block change', () => {
  it('replans only the mobs that have it ahead of them', () => {
    const world = yardWith();
    const navigation = systemFor();
    const mobs = [0.5, 2.5, -20.5].map((z) => mobIn(world, { navigation, from: at(-10.5, 1, z) }));
    for (const mob of mobs) mob.controller.moveTo(at(20.5, 1, mob.body.position.z));
    for (const mob of mobs) mob.tick(30);
    world.fill(at(10, 1, 0), at(10, 3, 0), 'stone');
    world.fill(at(-9, 1, 2), at(-9, 3, 2), 'stone');
    world.setBlock(at(10, 4, 2), 'stone');
    expect(mobs.map((mob) => mob.finish())).toEqual(['COMPLETED', 'COMPLETED', 'COMPLETED']);
    expect(mobs.map((mob) => mob.replans.slice(1))).toEqual([['BLOCK_CHANGE'], [], []]);
  });

  it('stops a mob short of new lava while the next route is slow to come', async () => {
    const world = yardWith();
    const navigation = systemFor({ parallelism: 1 });
    const mob = mobIn(world, { navigation });
    mob.controller.moveTo(at(20.5, 1, 0.5));
    mob.tick();
    await searchesDone(navigation);
    // The route has been found but not yet taken, so this edit is one that it missed.
    world.fill(at(12, 0, -2), at(12, 0, 2), 'lava');
    mob.tick(120);
    expect([mob.controller.state, mob.body.position.x < 11.7]).toEqual(['COMPUTING', true]);
    // It has walked past the start of the way round, so it asks once more, from where it stands.
    await searchesDone(navigation);
    mob.tick();
    await searchesDone(navigation);
    expect(mob.finish()).toBe('COMPLETED');
    expect(mob.trail.every(({ y }) => y === 1)).toBe(true);
  });

  it('that unloads the mob makes it wait, and is no stall', () => {
    const world = yardWith();
    const sections = world.getChunk(0, 0);
    const { body, controller } = mobIn(world);
    const tick = (times) => Array.from({ length: times }, () => [controller.tick(), body.tick()]);
    controller.moveTo(GOAL);
    tick(10);
    world.unloadChunk(0, 0);
    tick(300);
    expect([controller.state, controller.reason]).toEqual(['PARTIAL', 'CHUNK_UNLOADED']);
    world.setChunk(0, 0, sections);
    tick(100);
    expect(controller.state).toBe('COMPLETED');
  });
});

describe('a mob that is held back', () => {
  /** An obstacle that is in no block, as another plugin's barrier would be. */
  function barred(mob, isBarred) {
    const tick = mob.body.tick.bind(mob.body);
    mob.body.tick = () => {
      const before = { ...mob.body.position };
      tick();
      if (isBarred(mob.body.position)) Object.assign(mob.body.position, before);
    };
    return mob;
  }
  const gaps = (...zs) => yardWith(WALL, ...zs.map((z) => [6, 1, z, 6, 2, z, 'air']));
  const inNearGap = ({ x, z }) => x > 5.7 && x < 7 && Math.abs(z) < 2;

  it('tries another way', () => {
    const mob = barred(mobIn(gaps(0, 9)), inNearGap);
    expect([mob.travel(GOAL), mob.replans]).toEqual(['COMPLETED', ['NEW_TARGET', 'STALLED']]);
  });

  it('is STUCK, not unreachable, when there is none, until an edit near it', () => {
    const mob = barred(mobIn(gaps(0)), inNearGap);
    expect(mob.travel(GOAL)).toBe('STUCK');
    expect(mob.controller).toMatchObject({ reason: 'STALLED', targetUnreachable: false });
    expect(outcomesOf(mob)).toMatchObject({ stuck: 1, travelStallRate: 1, unreachableTargets: 0 });
    mob.body.world.fill(at(6, 1, 3), at(6, 2, 3), 'air');
    mob.tick();
    expect(mob.finish()).toBe('COMPLETED');
  });

  it('is STUCK if its host never moves it at all', () => {
    const { controller } = mobIn(yardWith());
    controller.moveTo(GOAL);
    for (let tick = 0; tick < 200; tick++) controller.tick();
    expect([controller.state, controller.reason]).toEqual(['STUCK', 'STALLED']);
  });

  it('is found out while its goal moves every tick', () => {
    const mob = barred(mobIn(yardWith()), () => true);
    for (let tick = 0; tick < 300 && mob.controller.state !== 'STUCK'; tick++) {
      mob.controller.moveTo(at(12.5, 1, (tick % 20) - 10));
      mob.tick();
    }
    expect(mob.controller.state).toBe('STUCK');
    expect(mob.replans).toContain('STALLED');
  });
});

describe('a mob that is moved', () => {
  it('goes back to its route after a knock, with no search', () => {
    const mob = mobIn(yardWith());
    mob.controller.moveTo(GOAL);
    mob.tick(15);
    Object.assign(mob.body.velocity, at(-0.4, 0.4, 0.6));
    expect([mob.finish(), mob.replans]).toEqual(['COMPLETED', ['NEW_TARGET']]);
  });

  it('searches again from wherever it has been put', () => {
    const mob = mobIn(yardWith([-9, 1, 4, 20, 3, 4, 'stone']));
    mob.controller.moveTo(GOAL);
    mob.tick(15);
    Object.assign(mob.body.position, at(3.5, 1, 8.5));
    expect([mob.finish(), mob.replans]).toEqual(['COMPLETED', ['NEW_TARGET', 'OFF_ROUTE']]);
    expect(apart(mob.body.position, GOAL)).toBeLessThan(0.2);
  });

  it('sets off from mid-air, from under water and from the very edge of a block', () => {
    const world = yardWith([-9, 1, -9, -3, 7, -3, 'water'], [0, 1, 5, 0, 2, 5, 'stone']);
    for (const from of [at(0.5, 12, 0.5), at(-5.5, 1, -5.5), at(-0.25, 3, 6.25)]) {
      const mob = mobIn(world, { from, capabilities: { maxFall: 8 } });
      expect([mob.travel(GOAL), mob.replans]).toEqual(['COMPLETED', ['NEW_TARGET']]);
    }
  });

  it('fails when it has fallen out of the world', () => {
    const mob = mobIn(yardWith());
    mob.controller.moveTo(GOAL);
    mob.tick(5);
    mob.body.position.z = 40;
    expect([mob.finish(200), mob.events.at(-1).message]).toEqual(['FAILED', expect.stringMatching(/start.y/)]);
  });
});

describe('doors', () => {
  const capabilities = { openDoors: true };

  it.each([false, true])('are opened, and with closeDoors %s shut behind', (closeDoors) => {
    const world = yardWith(WALL, ...doorAt(6, 0));
    const mob = mobIn(world, { capabilities, closeDoors });
    expect([mob.travel(GOAL), mob.replans]).toEqual(['COMPLETED', ['NEW_TARGET']]);
    expect(isOpen(world, 6, 0)).toBe(!closeDoors);
  });

  it('are opened again if somebody shuts them', () => {
    const world = yardWith(WALL, ...doorAt(6, 0));
    const mob = mobIn(world, { capabilities });
    mob.controller.moveTo(GOAL);
    while (!isOpen(world, 6, 0)) mob.tick();
    setDoor(world, at(6, 1, 0), false);
    expect([mob.finish(), mob.replans]).toEqual(['COMPLETED', ['NEW_TARGET']]);
  });

  it('are asked for once, from near by, of a host that is slow', () => {
    const world = yardWith(WALL, ...doorAt(6, 0));
    const asked = [];
    const mob = mobIn(world, {
      capabilities,
      from: at(-6.5, 1, 0.5),
      body: { onDoor: (cell) => asked.push(apart(cell, mob.body.position)) },
    });
    mob.controller.moveTo(GOAL);
    while (asked.length === 0) mob.tick();
    mob.tick(30);
    setDoor(world, at(6, 1, 0), true);
    expect([mob.finish(), mob.replans, asked.length]).toEqual(['COMPLETED', ['NEW_TARGET'], 1]);
    expect(asked[0]).toBeLessThan(3);
  });

  it.each([false, undefined])(
    'that the host answers with %s and never opens are gone round, or end as STUCK',
    (answer) => {
      const body = { onDoor: () => answer };
      const round = mobIn(yardWith(WALL, ...doorAt(6, 0), [6, 1, 12, 6, 2, 12, 'air']), { capabilities, body });
      expect([round.travel(GOAL), round.replans]).toEqual(['COMPLETED', ['NEW_TARGET', 'DOOR_REFUSED']]);
      const shut = mobIn(yardWith(WALL, ...doorAt(6, 0), ...doorAt(6, 1)), { capabilities, body });
      expect([shut.travel(GOAL), shut.controller.reason]).toEqual(['STUCK', 'DOOR_REFUSED']);
    },
  );

  it('are opened only where the box needs them', () => {
    for (const [width, opened] of [
      [0.6, 1],
      [1.4, 2],
    ]) {
      const world = yardWith(WALL, [6, 1, 0, 6, 1, 1, 'oak_fence_gate[facing=east]'], [6, 2, 0, 6, 2, 1, 'air']);
      const mob = mobIn(world, { capabilities: { openGates: true }, body: { box: { width, height: 1.9 } } });
      expect(mob.travel(GOAL)).toBe('COMPLETED');
      expect([0, 1].filter((z) => isOpen(world, 6, z))).toHaveLength(opened);
    }
  });
});

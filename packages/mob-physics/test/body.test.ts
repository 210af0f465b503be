import { setDoor } from '@mobwise/mob-physics';
import { boxCollides, NavigationMode } from '@mobwise/world-core';
import { describe, expect, it } from 'vitest';
import { seeded } from '../../../tools/testing/random';
import { at, bodyIn, hold, topSpeed, yardWith } from './support/yard';

describe('on foot', () => {
  it.each([0.05, 0.2, 0.6])('reaches its speed of %f, however hard it is pushed', (speed) => {
    expect(topSpeed(bodyIn(yardWith(), { speed }), { x: 50 })).toBeCloseTo(speed, 5);
  });

  it.each([0.5, 1.25, 3])('jumps just over its jump height of %f', (jumpHeight) => {
    const rise = hold(bodyIn(yardWith(), { jumpHeight }), 30, { jump: true }) - 1;
    expect(rise).toBeGreaterThan(jumpHeight);
    expect(rise).toBeLessThan(jumpHeight + 0.01);
  });

  it.each([
    [0.6, 'stone_slab', 1.5],
    [0.6, 'stone', 1],
    [1, 'stone', 2],
    [0, 'white_carpet', 1],
  ])('with a step height of %f, walking at %s leaves it at y %f', (stepHeight, block, y) => {
    expect(hold(bodyIn(yardWith([2, 1, -2, 9, 1, 2, block]), { stepHeight }), 20, { x: 1 })).toBe(y);
  });

  it('steps on to a slab under a roof that only just clears its head', () => {
    const body = bodyIn(yardWith([2, 1, 0, 9, 1, 0, 'stone_slab'], [2, 3, 0, 9, 3, 0, 'stone_slab[type=top]']));
    hold(body, 20, { x: 1 });
    expect(body.position.x).toBeGreaterThan(3);
  });

  it.each(['soul_sand', 'honey_block'])('is slowed by %s', (block) => {
    expect(topSpeed(bodyIn(yardWith([-5, 0, -5, 20, 0, 5, block])))).toBeCloseTo(0.098 / (1 - 0.546 * 0.4), 3);
  });

  it('jumps only as high as it is asked to', () => {
    expect(hold(bodyIn(yardWith()), 30, { jump: true, y: 0.5 }) - 1).toBeCloseTo(0.63, 2);
  });

  it('barely jumps from honey, and bounces on slime', () => {
    expect(hold(bodyIn(yardWith([0, 0, 0, 0, 0, 0, 'honey_block'])), 30, { jump: true })).toBeLessThan(1.3);
    const body = bodyIn(yardWith([0, 0, 0, 0, 0, 0, 'slime_block']), { position: at(0.5, 6, 0.5) });
    while (!body.onGround) body.tick();
    expect(hold(body, 20)).toBeGreaterThan(3);
  });

  it('climbs scaffolding, stands on it, and sneaks back down', () => {
    const body = bodyIn(yardWith([0, 1, 0, 0, 4, 0, 'scaffolding']));
    hold(body, 36, { jump: true });
    hold(body, 20);
    expect(body.position.y).toBe(5);
    hold(body, 50, { sneak: true });
    expect(body.position.y).toBe(1);
  });
});

describe('other modes', () => {
  const pool = [-9, 1, -9, 20, 9, 9, 'water'];

  it('a flyer hovers, and flies at its speed', () => {
    const body = bodyIn(yardWith(), { mode: 'FLYING', position: at(0.5, 5, 0.5), speed: 0.3 });
    expect(topSpeed(body)).toBeCloseTo(0.3, 2);
    expect(body.position.y).toBe(5);
  });

  it.each(['WATER', 'AMPHIBIOUS'])('a %s body dives at will, and falls out of water', (mode) => {
    const body = bodyIn(yardWith(pool), { mode, position: at(0.5, 5, 0.5) });
    hold(body, 20);
    expect(body.position.y).toBe(5);
    hold(body, 30, { y: -1 });
    expect(body.position.y).toBe(1);
    const dry = bodyIn(yardWith(), { mode, position: at(0.5, 5, 0.5) });
    hold(dry, 20, { y: 1 });
    expect(dry.position.y).toBe(1);
  });

  it('only a wall-climber climbs a bare wall, and it falls when the wall goes', () => {
    const world = yardWith([1, 1, 0, 1, 20, 0, 'stone']);
    const climb = { y: 1, cling: true };
    expect(hold(bodyIn(world), 40, climb)).toBe(1);
    const spider = bodyIn(world, { mode: 'WALL_CLIMBER' });
    expect(hold(spider, 40, climb)).toBeGreaterThan(7);
    world.fill(at(1, 1, 0), at(1, 20, 0), 'air');
    hold(spider, 40, { cling: true });
    expect(spider.position.y).toBeLessThan(2);
  });
});

describe('any body', () => {
  it('never enters a block, whatever its size, mode, controls and knock-back', () => {
    const blocks = [
      'stone',
      'oak_stairs',
      'oak_fence',
      'glass_pane',
      'stone_slab[type=top]',
      'water',
      'ladder',
      'hopper',
    ];
    for (let seed = 0; seed < 40; seed++) {
      const random = seeded(seed);
      const world = yardWith();
      for (let count = 0; count < 250; count++) {
        world.setBlock(at(random.int(-9, 9), random.int(1, 4), random.int(-9, 9)), random.pick(blocks));
      }
      const box = { width: 0.1 + random.next() * 2.5, height: 0.1 + random.next() * 3 };
      const mode = random.pick(Object.values(NavigationMode));
      const body = bodyIn(world, { box, mode, position: at(0.5, 6, 0.5), stepHeight: random.pick([0, 0.6, 1.5]) });
      const push = () => random.next() * 2 - 1;
      for (let tick = 0; tick < 400; tick++) {
        if (tick % 50 === 49) Object.assign(body.velocity, at(push() * 3, push() * 3, push() * 3));
        if (tick % 10 === 0)
          Object.assign(body.steering, at(push(), push(), push()), { jump: push() > 0, cling: true });
        body.tick();
        expect(boxCollides(world, body.position, box), `seed ${seed}, tick ${tick}`).toBe(false);
      }
    }
  });

  it('waits in a chunk that is not loaded, and cannot walk into one', () => {
    const world = yardWith();
    const sections = world.getChunk(0, 0);
    const faller = bodyIn(world, { position: at(8.5, 5, 8.5) });
    const walker = bodyIn(world, { position: at(-2.5, 1, 8.5) });
    world.unloadChunk(0, 0);
    for (const body of [faller, walker]) hold(body, 30, { x: 1 });
    expect(faller.position).toEqual(at(8.5, 5, 8.5));
    expect(walker.position.x).toBeCloseTo(-0.3);
    world.setChunk(0, 0, sections);
    hold(faller, 30);
    expect(faller.position.y).toBe(1);
  });

  it('copies its position, and then changes it in place', () => {
    const start = at(0.5, 3, 0.5);
    const body = bodyIn(yardWith(), { position: start });
    const { position } = body;
    hold(body, 20);
    expect([start.y, position.y]).toEqual([3, 1]);
  });

  it.each([
    [{ world: {} }, /world must be a VoxelWorld/],
    [{ position: at(Number.NaN, 0, 0) }, /position/],
    [{ box: { width: 0, height: 1 } }, /box.width/],
    [{ mode: 'ground' }, /mode must be one of GROUND/],
    [{ speed: -1 }, /speed/],
    [{ jumpHeight: '1' }, /jumpHeight/],
    [{ onDoor: true }, /onDoor/],
  ])('names what is wrong with %o', (options, message) => {
    expect(() => bodyIn(yardWith(), options)).toThrow(message);
  });

  it('refuses to move on a velocity that is no number', () => {
    const body = bodyIn(yardWith());
    body.velocity.x = Number.NaN;
    expect(() => body.tick()).toThrow(/velocity/);
    expect(body.position).toEqual(at(0.5, 1, 0.5));
  });
});

describe('doors', () => {
  const doorOf = (name) =>
    yardWith([2, 1, 0, 2, 1, 0, `${name}[half=lower]`], [2, 2, 0, 2, 2, 0, `${name}[half=upper]`]);
  const openHalves = (world) => [1, 2].filter((y) => world.getBlock(at(2, y, 0)).includes('open=true')).length;

  it('swings both halves from either, but no iron and no stone', () => {
    const world = doorOf('oak_door');
    expect([setDoor(world, at(2, 2, 0), true), openHalves(world)]).toEqual([true, 2]);
    expect([bodyIn(world).setDoor(at(2, 1, 0), false), openHalves(world)]).toEqual([true, 0]);
    expect(setDoor(doorOf('iron_door'), at(2, 1, 0), true)).toBe(false);
    expect(setDoor(world, at(0, 0, 0), true)).toBe(false);
  });

  it('leaves the door to a host that has a hook', () => {
    const world = doorOf('oak_door');
    expect(bodyIn(world, { onDoor: () => undefined }).setDoor(at(2, 1, 0), true)).toBe(true);
    expect(bodyIn(world, { onDoor: () => false }).setDoor(at(2, 1, 0), true)).toBe(false);
    expect(openHalves(world)).toBe(0);
  });
});

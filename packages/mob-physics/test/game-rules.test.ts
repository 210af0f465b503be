import { Body } from '@mobwise/mob-physics';
import { boxCollides } from '@mobwise/world-core';
import { describe, expect, it } from 'vitest';
import { at, bodyIn, hold, topSpeed, yardWith } from './support/yard';

const floorOf = (block) => [-9, 0, -9, 24, 0, 9, block];
const layerOf = (block, height = 1) => [-9, 1, -9, 24, height, 9, block];

function ticksToLand(body) {
  let ticks = 0;
  for (; !body.onGround && ticks < 1000; ticks++) body.tick();
  return ticks;
}

describe('a body with a speed attribute', () => {
  it.each([
    ['on land', [], 0.114],
    ['in water', [layerOf('water', 3)], 0.0225],
  ])("moves at a zombie's speed %s", (_, fills, speed) => {
    expect(topSpeed(bodyIn(yardWith(...fills), { speedAttribute: 0.23 }))).toBeCloseTo(speed, 3);
  });

  it('takes no speed beside it', () => {
    expect(() => bodyIn(yardWith(), { speed: 0.2, speedAttribute: 0.2 })).toThrow('not both');
    expect(() => bodyIn(yardWith(), { speedAttribute: 23 })).toThrow('speedAttribute');
  });
});

describe('blocks', () => {
  it.each([
    ['slime', floorOf('slime_block'), 0.06, 0.01],
    ['berry bushes', layerOf('sweet_berry_bush[age=3]'), 0.078, 0.001],
    ['powder snow', layerOf('powder_snow'), 0.088, 0.001],
  ])('%s slow a player', (_, fill, speed, tolerance) => {
    const body = bodyIn(yardWith(fill));
    hold(body, 20, { x: 1 });
    const { x } = body.position;
    hold(body, 40, { x: 1 });
    expect(Math.abs((body.position.x - x) / 40 - speed)).toBeLessThan(tolerance);
  });

  it('powder snow takes about 179 ticks to sink 21 blocks through', () => {
    const ticks = ticksToLand(bodyIn(yardWith(layerOf('powder_snow', 21)), { position: at(0.5, 22, 0.5) }));
    expect(Math.abs(ticks - 179)).toBeLessThan(4);
  });

  it.each([
    [7, false],
    [5, true],
  ])('whether ice is slippery through %i layers of snow: %s', (layers, slides) => {
    const body = bodyIn(yardWith(floorOf('ice'), layerOf(`snow[layers=${layers}]`)), { position: at(0.5, 2, 0.5) });
    hold(body, 30, { x: 1 });
    const { x } = body.position;
    hold(body, 30);
    expect(body.position.x - x > 1).toBe(slides);
  });

  it.each([
    [5, 1.2, 1.26],
    [4, 0, 1],
  ])('a jump from water of level %i peaks between %f and %f', (level, low, high) => {
    const body = bodyIn(yardWith(layerOf(`water[level=${level}]`)));
    hold(body, 2);
    const rise = hold(body, 12, { jump: true }) - 1;
    expect(rise > low && rise < high, String(rise)).toBe(true);
  });

  it.each([
    ['x', 'z'],
    ['z', 'x'],
  ])('at a corner, the faster axis (%s) moves first', (fast, slow) => {
    const body = bodyIn(yardWith([1, 1, 1, 1, 3, 1, 'stone']), { position: at(0.65, 1, 0.65) });
    Object.assign(body.velocity, { [fast]: 0.3, [slow]: 0.2 });
    body.tick();
    expect([body.position[fast], body.position[slow]]).toEqual([expect.closeTo(0.95), expect.closeTo(0.7)]);
  });

  it('a body slides slowly down the side of honey, and lands unhurt', () => {
    const damage = [];
    const world = yardWith([1, 1, 0, 1, 20, 0, 'honey_block']);
    const body = bodyIn(world, { position: at(0.7625, 19, 0.5), onLand: (landing) => damage.push(landing.damage) });
    expect(ticksToLand(body)).toBeGreaterThan(130);
    expect(damage).toEqual([]);
  });

  it('bubble columns lift a body that does nothing, and drag down one that swims', () => {
    const lifted = bodyIn(yardWith(layerOf('bubble_column[drag=false]', 12)));
    expect(hold(lifted, 30)).toBeGreaterThan(13);
    const dragged = bodyIn(yardWith(layerOf('bubble_column[drag=true]', 12)), { position: at(0.5, 9, 0.5) });
    hold(dragged, 80, { jump: true });
    expect(dragged.position.y).toBe(1);
  });

  it.each([1, 5])('a strider that starts at y %i comes to stand on lava', (y) => {
    const body = bodyIn(yardWith(layerOf('lava', 3)), { position: at(0.5, y, 0.5), profile: { walksOnLava: true } });
    hold(body, 60);
    expect([body.position.y, body.onGround]).toEqual([3.5, true]);
    expect(topSpeed(body)).toBeCloseTo(body.speed, 3);
  });
});

describe('landings', () => {
  function landingsOn(block, height, options = {}) {
    const landings = [];
    const world = yardWith([0, 0, 0, 0, 0, 0, block]);
    const top = Math.max(...world.collisionShape(block).map((box) => box[4]));
    const position = at(0.5, top + height, 0.5);
    const box = { width: 0.6, height: 1.8 };
    ticksToLand(new Body({ world, position, box, onLand: (landing) => landings.push(landing), ...options }));
    return landings;
  }

  it.each([
    ['stone', 3, 0],
    ['stone', 4, 1],
    ['stone', 23, 20],
    ['hay_block', 23, 4],
    ['red_bed', 10, 2],
    ['slime_block', 23, 0],
    ['pointed_dripstone[thickness=tip,vertical_direction=up]', 3, 4],
  ])('on %s from %i blocks cost %i', (block, distance, damage) => {
    expect(landingsOn(block, distance)).toEqual([
      { distance: expect.closeTo(distance), damage, cell: at(0, 0, 0), trampleChance: 0 },
    ]);
  });

  it('trample farmland by the height of the fall, if the body is heavy', () => {
    expect(landingsOn('farmland', 0.4)).toEqual([]);
    expect(landingsOn('farmland', 1.25)[0].trampleChance).toBeCloseTo(0.75);
    expect(landingsOn('farmland', 2, { box: { width: 0.4, height: 0.7 } })[0].trampleChance).toBe(0);
  });

  it('in water cost nothing, however shallow it is and however long the fall', () => {
    for (let height = 20; height < 120; height += 7) {
      const damage = [];
      const onLand = (landing) => damage.push(landing.damage);
      ticksToLand(bodyIn(yardWith(layerOf('water')), { position: at(0.5, height, 0.5), onLand }));
      expect(damage, `from ${height}`).toEqual([]);
    }
  });
});

it('air lasts 300 ticks under water, and comes back at 4 a tick', () => {
  const body = bodyIn(yardWith([0, 1, 0, 0, 5, 0, 'water']));
  hold(body, 299);
  expect(body.air).toBe(1);
  body.position.x = 5;
  hold(body, 10);
  expect(body.air).toBe(41);
});

describe('configure', () => {
  it('changes the speed, and the way of moving with it', () => {
    const body = bodyIn(yardWith(), { speedAttribute: 0.23 });
    body.configure({ speedAttribute: 0.345 });
    body.configure({ stepHeight: 1 });
    expect(topSpeed(body)).toBeCloseTo(0.257, 3);
    body.configure({ speed: 0.1 });
    expect([topSpeed(body), body.speedAttribute, body.stepHeight]).toEqual([expect.closeTo(0.1, 4), undefined, 1]);
  });

  it('moves a body that grows out of the corner that it stood in', () => {
    const world = yardWith([1, 1, -3, 1, 3, 3, 'stone'], [-3, 1, -1, 3, 3, -1, 'stone']);
    const body = bodyIn(world, { box: { width: 0.4, height: 0.7 }, position: at(0.8, 1, 0.2) });
    body.configure({ box: { width: 0.9, height: 1.4 } });
    expect([body.box.width, boxCollides(world, body.position, body.box)]).toEqual([0.9, false]);
  });

  it('changes nothing if any change is refused', () => {
    const body = bodyIn(yardWith());
    expect(() => body.configure({ box: { width: 1, height: 1 }, speed: -1 })).toThrow('speed');
    expect(body.box.width).toBe(0.6);
  });
});

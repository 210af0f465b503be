import { Body } from '@mobwise/mob-physics';
import { NavigationPlan } from '@mobwise/nav-core';
import { NavigationSystem } from '@mobwise/nav-system';
import { VoxelWorld } from '@mobwise/world-core';
import { storeOf } from '@mobwise/world-core/internal';
import { describe, expect, it, onTestFinished, vi } from 'vitest';

const box = { width: 0.6, height: 1.95 };
const at = (x: number, z: number) => ({ x: x + 0.5, y: 1, z: z + 0.5 });

function mobIn(navigation: NavigationSystem, world = new VoxelWorld()) {
  world.fill({ x: -4, y: 0, z: -4 }, { x: 60, y: 0, z: 60 }, 'stone');
  const body = new Body({ world, position: at(0, 0), box });
  const controller = navigation.controller(body);
  const tick = () => {
    controller.tick();
    body.tick();
  };
  return { world, body, controller, tick };
}

describe('closing a world', () => {
  it.each([0, 1])('ends its trips with no further tick, and no others, with %i workers', async (parallelism) => {
    const navigation = new NavigationSystem({ parallelism, maximumConcurrentControllerSearches: 1 });
    onTestFinished(() => navigation.close());
    const [first, elsewhere] = [mobIn(navigation), mobIn(navigation)];
    const second = mobIn(navigation, first.world);
    const trips = [first, second, elsewhere].map(({ controller }, nth) => controller.goto(at(20, nth * 9)));
    for (const mob of [first, second, elsewhere]) mob.tick();
    first.controller.on('cancelled', () => {
      throw new Error('a faulty listener');
    });

    expect(() => first.world.close()).toThrow('a faulty listener');
    expect(await Promise.all(trips.slice(0, 2))).toMatchObject([{ reason: 'CLOSED' }, { reason: 'CLOSED' }]);
    second.tick();
    expect(() => navigation.controller(second.body)).toThrow('world is closed');
    while (elsewhere.controller.active) await new Promise((resolve) => setImmediate(resolve)).then(elsewhere.tick);
    expect((await trips[2]).reason).toBe('ARRIVED');
  });
});

describe('a stored plan with a long leg', () => {
  const planTo = (end, movement = 'WALK') =>
    NavigationPlan.fromJSON({
      ...{ version: 1, status: 'FOUND', stop: 'REACHED', box, mode: 'GROUND', cost: 1 },
      nodes: [at(0, 0), end].map((node) => ({ ...node, movement })),
    });
  const navigation = new NavigationSystem({ parallelism: 0 });

  it('is walked to its end', () => {
    const { body, controller, tick } = mobIn(navigation);
    controller.follow(planTo(at(50, 31)));
    for (let ticks = 0; ticks < 1000 && controller.active; ticks++) tick();
    expect([controller.reason, Math.floor(body.position.x), Math.floor(body.position.z)]).toEqual(['ARRIVED', 50, 31]);
  });

  it.each(['WALK', 'STEP_UP', 'JUMP', 'SWIM'])('as a %s of 3,000 blocks reads only blocks near the mob', (movement) => {
    const { world, controller, tick } = mobIn(navigation);
    const reads = ['stateAt', 'outlineAt'].map((method) => vi.spyOn(storeOf(world), method));
    expect(controller.follow(planTo(at(3000, 3000), movement))).toBe(true);
    for (let ticks = 0; ticks < 5; ticks++) tick();
    const furthest = reads.flatMap(({ mock }) => mock.calls).reduce((most, [x]) => Math.max(most, x), 0);
    expect(furthest).toBeLessThan(64);
  });

  it('is refused if that is longer than 100,000 blocks', () => {
    expect(mobIn(navigation).controller.follow(planTo(at(100_001, 0)))).toBe(false);
  });
});

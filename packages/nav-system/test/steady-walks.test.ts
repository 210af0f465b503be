import { describe, expect, it } from 'vitest';
import { at, mobIn, yardWith } from './support/stage';

// A mob that walks steadily holds its push for a few ticks. Each case is tried on every tick of that cycle.
describe.each([20, 21, 22, 23])('after %i ticks of a steady walk, a mob answers on the next tick', (ticks) => {
  function walker() {
    const mob = mobIn(yardWith(), { keepApart: false });
    mob.controller.moveTo(at(20.5, 1, 0.5));
    mob.tick(ticks);
    expect(mob.body.steering.x).toBeGreaterThan(0.9);
    return mob;
  }

  it.each([
    ['cancel', ({ controller }) => controller.cancel()],
    ['a goal behind it', ({ controller }) => controller.moveTo(at(-10.5, 1, 0.5))],
    ['a slower pace', ({ controller }) => Object.assign(controller, { pace: 0.2 })],
    ['a slower pace by configure', ({ controller }) => controller.configure({ pace: 0.2 })],
    ['a push from the side', ({ body }) => Object.assign(body.velocity, { z: 0.3 })],
    ['a teleport', ({ body }) => Object.assign(body.position, { z: 20.5, x: 20.5 })],
    ['lava ahead', ({ body }) => body.world.fill(at(body.position.x + 1.4, 0, -24), at(12, 0, 24), 'lava')],
  ])('to %s', (_, change) => {
    const mob = walker();
    change(mob);
    mob.tick();
    const { steering, position } = mob.body;
    const end = mob.controller.route.at(-1);
    expect(steering.x < 0.8 || end.x < position.x + 1.4).toBe(true);
  });
});

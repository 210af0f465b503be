import { Body } from '@mobwise/mob-physics';
import { NavigationSystem } from '@mobwise/nav-system';
import { boxCollides } from '@mobwise/world-core';
import { expect, onTestFinished, vi } from 'vitest';
import { at } from '../../../mob-physics/test/support/yard';

export { at, yardWith } from '../../../mob-physics/test/support/yard';

export const HUMANOID = { width: 0.6, height: 1.95 };
const EVENTS = ['replan', 'route', 'shed', 'targetUnreachable', 'completed', 'partial', 'stuck', 'failed', 'cancelled'];

export const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

/** A system that searches on the calling thread unless told otherwise, and is closed with the test. */
export function systemFor(options = {}) {
  const navigation = new NavigationSystem({ parallelism: 0, ...options });
  onTestFinished(() => navigation.close());
  return navigation;
}

/** An entity with its controller, and a record of what they did. Any tick that ends inside a block throws. */
export class Mob {
  readonly events = [];
  readonly trail = [];

  constructor(
    readonly body,
    options = {},
    readonly navigation = systemFor(),
    readonly controller = navigation.controller(body, options),
  ) {
    for (const type of EVENTS) controller.on(type, (event) => this.events.push({ type, ...event }));
  }

  get replans() {
    return this.events.filter(({ type }) => type === 'replan').map(({ reason }) => reason);
  }

  tick(times = 1) {
    const { body, controller, trail } = this;
    for (let tick = 0; tick < times; tick++) {
      controller.tick();
      body.tick();
      trail.push(at(body.position.x, body.position.y, body.position.z));
      if (boxCollides(body.world, body.position, body.box))
        throw new Error(`In a block at ${JSON.stringify(trail.at(-1))}`);
    }
  }

  /** Ticks until the navigation ends, and returns its state. */
  finish(limit = 2000) {
    for (let tick = 0; tick < limit && this.controller.active; tick++) this.tick();
    return this.controller.state;
  }

  travel(goal, limit = 2000) {
    this.controller.moveTo(goal);
    return this.finish(limit);
  }
}

export function mobIn(world, { body = {}, navigation = undefined, from = at(0.5, 1, 0.5), ...options } = {}) {
  return new Mob(new Body({ world, position: from, box: HUMANOID, ...body }), options, navigation);
}

/** Lets the workers answer every search that has been asked for. Until this is awaited, none comes back. */
export async function searchesDone(navigation) {
  await vi.waitFor(() => expect(navigation.metricsSnapshot().searches.inFlight).toBe(0), {
    interval: 1,
    timeout: 60_000,
  });
  await new Promise(setImmediate);
}

/** Walls of the given height round the cells from x0, z0 to x1, z1. */
export const pen = (x0, z0, x1, z1, height = 3) => [
  [x0 - 1, 1, z0 - 1, x1 + 1, height, z1 + 1, 'stone'],
  [x0, 1, z0, x1, height, z1, 'air'],
];

export const doorAt = (x, z) => [
  [x, 1, z, x, 1, z, 'oak_door[facing=east,half=lower]'],
  [x, 2, z, x, 2, z, 'oak_door[facing=east,half=upper]'],
];

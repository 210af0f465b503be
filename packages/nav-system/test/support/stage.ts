import { Body } from '@mobwise/mob-physics';
import { NavigationSystem } from '@mobwise/nav-system';
import { boxCollides } from '@mobwise/world-core';
import { onTestFinished } from 'vitest';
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

import { Body } from '@mobwise/mob-physics';
import { VoxelWorld } from '@mobwise/world-core';

export const at = (x, y, z) => ({ x, y, z });

/** A stone floor with its top at y 1, then inclusive fills of `[x0, y0, z0, x1, y1, z1, state]`. */
export function yardWith(...fills) {
  const world = new VoxelWorld();
  world.fill(at(-24, 0, -24), at(24, 0, 24), 'stone');
  for (const [x0, y0, z0, x1, y1, z1, state] of fills) world.fill(at(x0, y0, z0), at(x1, y1, z1), state);
  return world;
}

const BOX = { width: 0.6, height: 1.95 };

export function bodyIn(world, options = {}) {
  return new Body({ world, position: at(0.5, 1, 0.5), box: BOX, ...options });
}

/** Holds the controls for some ticks, and returns the highest that the feet got. */
export function hold(body, ticks, controls = {}) {
  body.steering.release();
  Object.assign(body.steering, controls);
  let peak = body.position.y;
  for (let tick = 0; tick < ticks; tick++) {
    body.tick();
    peak = Math.max(peak, body.position.y);
  }
  return peak;
}

export function topSpeed(body, controls = { x: 1 }) {
  hold(body, 30, controls);
  const { x } = body.position;
  body.tick();
  return body.position.x - x;
}

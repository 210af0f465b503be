import { VoxelWorld } from '@mobwise/world-core';
import { at } from './stage';

const COMPASS = ['north', 'east', 'south', 'west'];

/** Turns a point clockwise about the origin, by quarters. */
export function turnPoint([x, y, z], quarters) {
  return quarters === 0 ? at(x, y, z) : turnPoint([-z, y, x], quarters - 1);
}

export function turnCell([x, y, z], quarters) {
  const centre = turnPoint([x + 0.5, y, z + 0.5], quarters);
  return at(Math.floor(centre.x), y, Math.floor(centre.z));
}

/** A world of air with inclusive fills in it, turned with all that they face. */
export function turnedWorld(fills, quarters) {
  const world = new VoxelWorld();
  for (const [x0, y0, z0, x1, y1, z1, state] of fills) {
    const explicit = /_(door|stairs|gate|trapdoor)|ladder/.test(state) && !state.includes('facing');
    const facing = explicit
      ? `${state}[]`.replace(/\[(.*?)].*/, (_, rest) => `[facing=north${rest && `,${rest}`}]`)
      : state;
    const turned = facing.replace(
      /\b(north|east|south|west)\b/g,
      (side) => COMPASS[(COMPASS.indexOf(side) + quarters) % 4],
    );
    world.fill(turnCell([x0, y0, z0], quarters), turnCell([x1, y1, z1], quarters), turned);
  }
  return world;
}

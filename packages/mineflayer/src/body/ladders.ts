import { boxCollides, type Steerable } from '@mobwise/world-core';

const SIDES = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
] as const;
/** A wall is looked for this far from the middle of the climber's cell, which takes in a ladder's own rungs. */
const PROBE_DISTANCE = 0.25;
/** The most of the push that is left for moving along the wall. */
const ALONG_WALL = 0.7;

/** Before 1.14 the jump key does not climb: only pushing against something does. This turns the one into the other. */
export function leanOnLadder({ world, position, box, steering }: Steerable): void {
  if (!steering.cling || !steering.jump) return;
  const [x, z] = [Math.floor(position.x) + 0.5, Math.floor(position.z) + 0.5];
  const walls = SIDES.filter(([dx, dz]) =>
    boxCollides(world, { x: x + dx * PROBE_DISTANCE, y: position.y, z: z + dz * PROBE_DISTANCE }, box),
  );
  // Of several, the one that it was pushing towards anyway.
  const towards = ([dx, dz]: readonly [number, number]): number => dx * steering.x + dz * steering.z;
  const [wall] = walls.sort((a, b) => towards(b) - towards(a));
  if (wall === undefined) return;
  steering.x = wall[0] || steering.x * ALONG_WALL;
  steering.z = wall[1] || steering.z * ALONG_WALL;
}

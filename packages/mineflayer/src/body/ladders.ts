import { type Steerable, sweepBox } from '@mobwise/world-core';

const SIDES = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
] as const;
/** As far as a player can be from a side of the cell that it is climbing in, in blocks. */
const WALL_RANGE = 0.7;
/** The most of the push that is left for moving along the wall. */
const ALONG_WALL = 0.7;

/** Before 1.14 the jump key does not climb: only pushing against something does. This turns the one into the other. */
export function leanOnLadder({ world, position, box, steering }: Steerable): void {
  if (!steering.cling || !steering.jump) return;
  const { x, y, z } = position;
  const gaps = SIDES.map(([dx, dz]) =>
    sweepBox(world, position, { x: x + dx * WALL_RANGE, y, z: z + dz * WALL_RANGE }, box),
  );
  const nearest = Math.min(...gaps);
  if (nearest >= 1) return;
  const [towardsX, towardsZ] = SIDES[gaps.indexOf(nearest)]!;
  steering.x = towardsX || steering.x * ALONG_WALL;
  steering.z = towardsZ || steering.z * ALONG_WALL;
}

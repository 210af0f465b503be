import { boxCollides, raycast } from '@mobwise/world-core';
import { at } from './worlds';

const SIDES = [at(1, 0, 0), at(-1, 0, 0), at(0, 0, 1), at(0, 0, -1)];
const [UP, DOWN] = [at(0, 1, 0), at(0, -1, 0)];
const plus = (a, b, times = 1) => at(a.x + b.x * times, a.y + b.y * times, a.z + b.z * times);
const keyOf = ({ x, y, z }) => `${x},${y},${z}`;

export const digsOf = ({ nodes }) => nodes.flatMap((node) => node.dig ?? []);
export const placementsOf = ({ nodes }) => nodes.flatMap((node) => node.place ?? []);

/**
 * Makes a route's edits in the world, one by one, and lists all that the game would hold against it. It knows blocks
 * by their names and shapes, and shares no rule with the planner.
 */
export function replay(world, { nodes }, box) {
  const faults = [];
  const placed = new Set();
  const is = (pattern, cell) => pattern.test(world.getBlock(cell));
  const isSolid = (cell) => world.collisionShape(world.getBlock(cell)).length > 0;
  const isSeen = (eyes, cell) =>
    [...SIDES, UP, DOWN].some((face) => {
      const aim = plus(plus(cell, at(0.5, 0.5, 0.5)), face, 0.49);
      const hit = raycast(world, eyes, aim);
      return (
        Math.hypot(aim.x - eyes.x, aim.y - eyes.y, aim.z - eyes.z) <= 4.5 && (!hit || keyOf(hit.block) === keyOf(cell))
      );
    });

  for (const [index, node] of nodes.entries()) {
    const before = nodes[index - 1];
    const note = (what, cell) => faults.push(`node ${index}: ${what} at ${keyOf(cell)}`);
    for (const cell of node.dig ?? []) {
      if (is(/bedrock|chest|_bed|:air|:water|:lava/, cell)) note(`digs ${world.getBlock(cell)}`, cell);
      if (placed.has(keyOf(cell))) note('digs its own block', cell);
      if ([...SIDES, UP].some((side) => is(/:water|:lava|waterlogged=true/, plus(cell, side))))
        note('lets fluid in', cell);
      if (is(/:sand$|:gravel/, plus(cell, UP))) note('undermines', cell);
      if (!isSeen(plus(before, UP, 0.9 * box.height), cell)) note('cannot see', cell);
      world.setBlock(cell, 'air');
    }
    for (const cell of node.place ?? []) {
      if (isSolid(cell)) note('places in a block', cell);
      if (![...SIDES, DOWN].some((side) => isSolid(plus(cell, side)))) note('places against nothing', cell);
      world.setBlock(cell, 'cobblestone');
      placed.add(keyOf(cell));
    }
    if (boxCollides(world, node, box)) note('is in a block', node);
    const stands = boxCollides(world, plus(node, DOWN, 0.02), box);
    if (!stands && !is(/water|ladder/, node)) note('stands on nothing', node);
    if (before && before.y - node.y > 3 && !is(/water/, node)) note('falls too far', node);
  }
  return faults;
}

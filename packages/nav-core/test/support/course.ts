import { VoxelWorld } from '@mobwise/world-core';
import { expect, it } from 'vitest';
import { nodesInsideBlocks } from './shapes';
import { at, build, cellsTouched, findPath, on, ZOMBIE } from './worlds';

const SIDES = ['north', 'east', 'south', 'west'];
/** Chosen so that a course crosses chunk and section borders, and zero. */
const ORIGINS = [at(-3, -1, -1), at(29_999_900, 207, -29_999_903)];

/** Turns a point clockwise, seen from above, by quarters about the origin. */
function turned({ x, y, z }, quarters) {
  return quarters === 0 ? at(x, y, z) : turned(at(-z, y, x), quarters - 1);
}

/** One of the eight ways in which a course is laid into a world. */
class Placement {
  constructor(quarters, origin) {
    Object.assign(this, { quarters, origin });
  }

  toWorld(point) {
    const { x, y, z } = turned(point, this.quarters);
    return at(x + this.origin.x, y + this.origin.y, z + this.origin.z);
  }

  toCourse({ x, y, z, movement }) {
    const local = turned(at(x - this.origin.x, y - this.origin.y, z - this.origin.z), (4 - this.quarters) % 4);
    // Adding zero turns -0 into 0.
    return { x: local.x + 0, y: local.y, z: local.z + 0, movement };
  }

  fill(fill) {
    const numbers = fill.slice(0, -1);
    const corners = [numbers.slice(0, 3), numbers.slice(-3)].flatMap((cell) =>
      Object.values(this.toWorld(on(...cell))),
    );
    const turnSide = (side) => SIDES[(SIDES.indexOf(side) + this.quarters) % 4];
    return [...corners, fill.at(-1).replace(/\b(north|east|south|west)\b/g, turnSide)];
  }
}

/** A floor at y 0 over the void, from x 0 to 8 and `width` cells wide. */
export const bridge = (width = 1) => [0, -1, 0, 8, -1, width - 1, 'stone'];

/**
 * Tests a course in all four facings, near the origin and at the edge of the world. It runs east from (0, 0, 0) to
 * (8, 0, 0) unless `start` and `goal` say otherwise, and what is not listed below is part of the request.
 *
 * - `sealed`: there is no route. Or `stop` names any other way that the search must end.
 * - `through`, `avoid`: cells that the box overlaps at some node, or at none.
 * - `uses`, `never`: movements.
 * - `check`: is given the result, in the course's own coordinates.
 */
export function course(name, { blocks, sealed = false, through = [], avoid = [], uses = [], never = [], ...rest }) {
  const { start = on(0, 0, 0), goal = on(8, 0, 0), check = () => {}, stop, ...mob } = rest;
  it(name, () => {
    for (const origin of ORIGINS) {
      for (const quarters of SIDES.keys()) {
        const placement = new Placement(quarters, origin);
        const world = build(
          new VoxelWorld(),
          blocks.map((fill) => placement.fill(fill)),
        );
        const request = { box: ZOMBIE, ...mob, world, start: placement.toWorld(start), goal: placement.toWorld(goal) };
        const result = findPath(request);
        const nodes = result.nodes.map((node) => placement.toCourse(node));
        const where = `${quarters} quarter turns at x ${origin.x}, route ${nodes.map(Object.values).join(' ')}`;

        expect(result.stop, where).toBe(stop ?? (sealed ? 'FRONTIER_EXHAUSTED' : 'REACHED'));
        expect(result.visited, `the start has no place: ${where}`).toBeGreaterThan(0);
        expect(nodesInsideBlocks(request, result.nodes), where).toEqual([]);
        const touched = cellsTouched(nodes, request.box);
        for (const cell of through) expect(touched, where).toContain(cell.join());
        for (const cell of avoid) expect(touched, where).not.toContain(cell.join());
        const movements = nodes.map((node) => node.movement);
        for (const movement of uses) expect(movements, where).toContain(movement);
        for (const movement of never) expect(movements, where).not.toContain(movement);
        check({ ...result, nodes });
      }
    }
  });
}

/** For `check`: the heights of the nodes. */
export const heights =
  (...expected) =>
  ({ nodes }) =>
    expect(nodes.map((node) => node.y)).toEqual(expected);

export const costs = (expected) => (result) => expect(result.cost).toBeCloseTo(expected, 9);

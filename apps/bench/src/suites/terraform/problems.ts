import type { Point, SeededRandom } from '@mobwise/world-core';
import { surfaceAt } from '../search/workloads';
import { cellOf, cellsBetween, plus, type Site } from './site';

export const PROBLEM_KINDS = ['ore', 'ravine', 'pit', 'cliff'] as const;
export type ProblemKind = (typeof PROBLEM_KINDS)[number];

export interface Problem {
  readonly start: Point;
  /** For ore, the middle of the floor of the ore's own cell. */
  readonly goal: Point;
}

/** Every problem lies in loaded chunks for this many blocks around its middle. */
const MARGIN = 24;
const NOT_GROUND = /leaves|water|lava|ice|_log|cactus|bamboo|fence|_wall/;

/** Draws problems on real terrain. The ore is the world's own; ravines, pits and cliffs are cut into it or raised on it. */
export class Problems {
  private readonly chunks: readonly { x: number; z: number }[];

  constructor(
    private readonly site: Site,
    private readonly random: SeededRandom,
  ) {
    this.chunks = site.world.chunks().sort((a, b) => a.x - b.x || a.z - b.z);
  }

  /** Leaves the site changed as the problem needs it. */
  draw(kind: ProblemKind): Problem {
    for (let tries = 0; tries < 10_000; tries++) {
      const { x, z } = this.random.pick(this.chunks);
      const middle = this.groundAt(x * 16 + this.random.int(0, 15), z * 16 + this.random.int(0, 15));
      const problem = middle !== undefined && this.isInland(middle) ? this[kind](middle) : undefined;
      if (problem !== undefined) return problem;
      this.site.restore();
    }
    throw new Error(`This world has no room for a trip of the kind "${kind}"`);
  }

  /** The first ore in a column up to 8 blocks to the side, from a depth of 3 to 30. Without ore, rock will do. */
  private ore(start: Point): Problem | undefined {
    const { random, site } = this;
    const top = plus(cellOf(start), { x: random.int(-8, 8), y: -3, z: random.int(-8, 8) });
    const column = [...cellsBetween({ ...top, y: Math.max(top.y - 27, site.world.minY + 2) }, top)];
    const isBuried = (cell: Point): boolean => [-1, 1, 2].every((y) => site.isSolid(plus(cell, { x: 0, y, z: 0 })));
    const wanted = random.chance(0.99) ? /_ore$/ : /^(stone|dirt)$/;
    const ores = column.filter((cell) => wanted.test(site.nameAt(cell)) && isBuried(cell));
    return ores.length === 0 ? undefined : { start, goal: plus(random.pick(ores), { x: 0.5, y: 0, z: 0.5 }) };
  }

  /** From 3 to 7 wide, 41 long and 12 deep. One in four has lava at the bottom. */
  private ravine(middle: Point): Problem | undefined {
    const { random } = this;
    const width = random.int(3, 7);
    const isTurned = random.chance(0.5);
    const at = (across: number, y: number, along: number): Point =>
      plus(cellOf(middle), isTurned ? { x: along, y, z: across } : { x: across, y, z: along });
    const floor = random.chance(0.25) ? 'lava' : 'air';
    if (!this.fill(at(0, -12, -20), at(width - 1, 14, 20), 'air')) return undefined;
    for (const cell of cellsBetween(at(0, -12, -20), at(width - 1, -12, 20))) this.site.set(cell, floor);
    const banks = [at(-random.int(1, 5), 0, random.int(-4, 4)), at(width + random.int(0, 4), 0, random.int(-4, 4))];
    const [start, goal] = (random.chance(0.5) ? banks : banks.reverse()).map(({ x, z }) => this.groundAt(x, z));
    return start && goal && { start, goal };
  }

  /** From 1 to 3 wide, and 2 to 8 deep. */
  private pit(middle: Point): Problem | undefined {
    const { random, site } = this;
    const [width, depth] = [random.int(1, 3), random.int(2, 8)];
    const start = plus(middle, { x: 0, y: -depth, z: 0 });
    const corner = cellOf(start);
    if (!this.fill(corner, plus(corner, { x: width - 1, y: depth + 3, z: width - 1 }), 'air')) return undefined;
    const goal = this.groundNear(middle, 5, 10);
    return goal && site.isSolid(plus(corner, { x: 0, y: -1, z: 0 })) ? { start, goal } : undefined;
  }

  /** A block of stone 9 across, and 3 to 10 high. */
  private cliff(middle: Point): Problem | undefined {
    const height = this.random.int(3, 10);
    const [from, to] = [
      { x: -4, y: -4, z: -4 },
      { x: 4, y: height - 1, z: 4 },
    ];
    if (!this.fill(plus(cellOf(middle), from), plus(cellOf(middle), to), 'stone')) return undefined;
    const [start, goal] = [this.groundNear(middle, 7, 12), this.groundNear(middle, 0, 3)];
    return start && goal && { start, goal };
  }

  /** Does nothing and returns false if a fluid is in the box or beside it, as that would have flowed. */
  private fill(from: Point, to: Point, state: string): boolean {
    const { site } = this;
    const margin = { x: 1, y: 1, z: 1 };
    if (from.y <= site.world.minY) return false;
    for (const cell of cellsBetween(plus(from, margin, -1), plus(to, margin))) if (site.fluidAt(cell)) return false;
    for (const cell of cellsBetween(from, to)) if (site.nameAt(cell) !== state) site.set(cell, state);
    return true;
  }

  private groundNear({ x, z }: Point, least: number, most: number): Point | undefined {
    const [bearing, range] = [this.random.next() * 2 * Math.PI, this.random.int(least, most)];
    return this.groundAt(Math.floor(x + Math.cos(bearing) * range), Math.floor(z + Math.sin(bearing) * range));
  }

  private groundAt(x: number, z: number): Point | undefined {
    const { world } = this.site;
    const surface = surfaceAt(world, x, z);
    if (surface === undefined || NOT_GROUND.test(surface.block)) return undefined;
    const boxes = world.collisionShape(surface.block);
    return boxes.length === 1 && boxes[0]!.join() === '0,0,0,1,1,1' ? surface.point : undefined;
  }

  private isInland({ x, y, z }: Point): boolean {
    const steps = [-MARGIN, -8, 8, MARGIN];
    return steps.every((dx) => steps.every((dz) => this.site.nameAt({ x: x + dx, y, z: z + dz }) !== ''));
  }
}

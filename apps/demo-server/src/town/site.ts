import type { Point, VoxelWorld } from '@mobwise/world-core';

export type Cell = readonly [x: number, y: number, z: number];

const COMPASS = ['north', 'east', 'south', 'west'];

/**
 * A place to build, with its own origin and its own north. A building is written once, with its front to the north,
 * and the site turns its blocks, and the directions in their states, to face any way.
 */
export class Site {
  /** `turns` are quarter turns clockwise, seen from above. */
  constructor(
    readonly world: VoxelWorld,
    private readonly origin: Point,
    private readonly turns = 0,
  ) {}

  at(cell: Cell, turns = 0): Site {
    return new Site(this.world, this.toWorld(cell), (this.turns + turns) % 4);
  }

  /** This site turned each of the four ways, for whatever has four like sides. */
  sides(): Site[] {
    return [0, 1, 2, 3].map((turns) => this.at([0, 0, 0], turns));
  }

  toWorld([x, y, z]: Cell): Point {
    for (let turn = 0; turn < this.turns; turn++) [x, z] = [-z, x];
    return { x: this.origin.x + x, y: this.origin.y + y, z: this.origin.z + z };
  }

  /** Where a mob stands in a cell: the middle of its floor. */
  standingAt(cell: Cell): Point {
    const { x, y, z } = this.toWorld(cell);
    return { x: x + 0.5, y, z: z + 0.5 };
  }

  isAir(cell: Cell): boolean {
    return this.world.getBlock(this.toWorld(cell)) === 'minecraft:air';
  }

  set(cell: Cell, state: string): void {
    this.world.setBlock(this.toWorld(cell), this.turned(state));
  }

  fill(from: Cell, to: Cell, state: string): void {
    this.world.fill(this.toWorld(from), this.toWorld(to), this.turned(state));
  }

  /** Fills a box cell by cell. A cell for which `choose` gives nothing is left as it is. */
  paint(from: Cell, to: Cell, choose: (x: number, y: number, z: number) => string | undefined): void {
    for (let y = from[1]; y <= to[1]; y++) {
      for (let z = from[2]; z <= to[2]; z++) {
        for (let x = from[0]; x <= to[0]; x++) {
          const state = choose(x, y, z);
          if (state !== undefined) this.set([x, y, z], state);
        }
      }
    }
  }

  /** The four upright faces of a box. */
  walls([x0, y0, z0]: Cell, [x1, y1, z1]: Cell, state: string): void {
    for (const z of [z0, z1]) this.fill([x0, y0, z], [x1, y1, z], state);
    for (const x of [x0, x1]) this.fill([x, y0, z0], [x, y1, z1], state);
  }

  /** A rectangle of fence, each post joined to its neighbours. */
  fence([x0, y, z0]: Cell, [x1, , z1]: Cell, block: string): void {
    const isPost = (x: number, z: number): boolean =>
      x >= x0 && x <= x1 && z >= z0 && z <= z1 && (x === x0 || x === x1 || z === z0 || z === z1);
    this.paint([x0, y, z0], [x1, y, z1], (x, _, z) =>
      isPost(x, z)
        ? `${block}[north=${isPost(x, z - 1)},east=${isPost(x + 1, z)},south=${isPost(x, z + 1)},west=${isPost(x - 1, z)}]`
        : undefined,
    );
  }

  /** Both halves of a closed door. */
  door([x, y, z]: Cell, block: string, facing = 'south'): void {
    this.set([x, y, z], `${block}[facing=${facing},half=lower]`);
    this.set([x, y + 1, z], `${block}[facing=${facing},half=upper]`);
  }

  private turned(state: string): string {
    if (this.turns === 0) return state;
    const turned = state.replace(
      /\b(north|east|south|west)\b/g,
      (way) => COMPASS[(COMPASS.indexOf(way) + this.turns) % 4]!,
    );
    return this.turns === 2 ? turned : turned.replace(/axis=([xz])/, (_, axis) => `axis=${axis === 'x' ? 'z' : 'x'}`);
  }
}

import type { Point, VoxelWorld } from '@mobwise/world-core';

export const plus = (a: Point, b: Point, times = 1): Point => ({
  x: a.x + b.x * times,
  y: a.y + b.y * times,
  z: a.z + b.z * times,
});
export const cellOf = ({ x, y, z }: Point): Point => ({ x: Math.floor(x), y: Math.floor(y), z: Math.floor(z) });
export const keyOf = ({ x, y, z }: Point): string => `${x},${y},${z}`;
export const UP: Point = { x: 0, y: 1, z: 0 };

export function* cellsBetween(from: Point, to: Point): Generator<Point> {
  for (let x = from.x; x <= to.x; x++) {
    for (let z = from.z; z <= to.z; z++) for (let y = from.y; y <= to.y; y++) yield { x, y, z };
  }
}

interface BlockFacts {
  readonly name: string;
  readonly isSolid: boolean;
  readonly fluid: 'water' | 'lava' | undefined;
}

const UNLOADED: BlockFacts = { name: '', isSolid: true, fluid: undefined };
const WET = /:(water\[|kelp|.*seagrass|bubble_column)|waterlogged=true/;

/** A world whose changes can be taken back, so that every trip meets the terrain as it was saved. */
export class Site {
  /** A peer's copy of the world, which is kept in step. It is given plain names, without properties. */
  copy: { set(cell: Point, name: string): void; restore(): void } | undefined;
  private readonly originals = new Map<string, [cell: Point, state: string]>();
  private readonly facts = new Map<string, BlockFacts>();

  constructor(readonly world: VoxelWorld) {}

  /** The name of a block without its namespace or properties; empty where no chunk is loaded. */
  nameAt(cell: Point): string {
    return this.factsAt(cell).name;
  }

  isSolid(cell: Point): boolean {
    return this.factsAt(cell).isSolid;
  }

  fluidAt(cell: Point): BlockFacts['fluid'] {
    return this.factsAt(cell).fluid;
  }

  set(cell: Point, state: string): void {
    if (!this.originals.has(keyOf(cell))) this.originals.set(keyOf(cell), [cell, this.world.getBlock(cell)!]);
    this.world.setBlock(cell, state);
    this.copy?.set(cell, state);
  }

  restore(): void {
    for (const [cell, state] of this.originals.values()) this.world.setBlock(cell, state);
    this.copy?.restore();
    this.originals.clear();
  }

  private factsAt(cell: Point): BlockFacts {
    const state = this.world.getBlock(cell);
    if (state === undefined) return UNLOADED;
    if (!this.facts.has(state)) {
      const name = /:(\w+)/.exec(state)![1]!;
      const fluid = name === 'lava' ? name : WET.test(state) ? 'water' : undefined;
      this.facts.set(state, { name, isSolid: this.world.collisionShape(state).length > 0, fluid });
    }
    return this.facts.get(state)!;
  }
}

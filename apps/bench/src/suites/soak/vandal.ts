import type { Point, VoxelWorld } from '@mobwise/world-core';
import { pick } from '../../random';
import type { Walker } from './walkers';

/** Ticks until an edit is undone. */
const LIFETIME = 150;
/** A block is never put this near to a mob, in blocks, as a server would not put one inside it. */
const KEEP_OFF = 1.3;

interface Undo {
  readonly tick: number;
  readonly cell: Point;
  readonly block: string;
}

/** Builds pillars and digs holes on the routes that mobs are walking, and later puts things back. */
export class Vandal {
  edits = 0;
  private undos: Undo[] = [];

  constructor(
    private readonly world: VoxelWorld,
    private readonly walkers: readonly Walker[],
    private readonly random: () => number,
  ) {}

  strike(tick: number): void {
    const { route, routeIndex } = pick(this.walkers, this.random).controller;
    const node = route[routeIndex + 2 + Math.floor(this.random() * 8)];
    if (node === undefined) return;
    const digs = this.random() < 0.3;
    for (const height of digs ? [-1] : [0, 1]) {
      const cell = { x: Math.floor(node.x), y: Math.floor(node.y) + height, z: Math.floor(node.z) };
      if (!this.isFree(cell) || this.undos.some((undo) => isSameCell(undo.cell, cell))) return;
      this.undos.push({ tick: tick + LIFETIME, cell, block: this.world.getBlock(cell)! });
      this.world.setBlock(cell, digs ? 'air' : 'cobblestone');
      this.edits++;
    }
  }

  mend(tick: number): void {
    this.undos = this.undos.filter((undo) => {
      if (undo.tick > tick || !this.isFree(undo.cell)) return true;
      this.world.setBlock(undo.cell, undo.block);
      this.edits++;
      return false;
    });
  }

  private isFree(cell: Point): boolean {
    return this.walkers.every(({ body: { position } }) => {
      const across = Math.max(Math.abs(position.x - cell.x - 0.5), Math.abs(position.z - cell.z - 0.5));
      return across > KEEP_OFF || Math.abs(position.y - cell.y) > 3;
    });
  }
}

function isSameCell(a: Point, b: Point): boolean {
  return a.x === b.x && a.y === b.y && a.z === b.z;
}

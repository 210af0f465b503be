import type { Point, VoxelWorld } from '@mobwise/world-core';

/** Ticks for which a stone plate stays down after it is left. */
const PLATE_TICKS = 20;
const BESIDE = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
] as const;

/** The part of a host's redstone that a walk needs: a plate that is stood on opens the iron doors beside it. */
export class Plates {
  private opened: Point[] = [];
  private ticksLeft = 0;

  constructor(private readonly world: VoxelWorld) {}

  tick(feet: Point): void {
    if (this.world.getBlock(feet)?.includes('pressure_plate')) this.press(feet);
    else if (--this.ticksLeft === 0) this.release();
  }

  release(): void {
    for (const cell of this.opened) this.swing(cell, false);
    this.opened = [];
  }

  private press({ x, y, z }: Point): void {
    this.ticksLeft = PLATE_TICKS;
    for (const [dx, dz] of BESIDE) {
      for (const cell of [0, 1].map((dy) => ({ x: x + dx, y: y + dy, z: z + dz }))) {
        if (!/iron_door.*open=false/.test(this.world.getBlock(cell) ?? '')) continue;
        this.opened.push(cell);
        this.swing(cell, true);
      }
    }
  }

  private swing(cell: Point, open: boolean): void {
    this.world.setBlock(cell, this.world.getBlock(cell)!.replace(/open=\w+/, `open=${open}`));
  }
}

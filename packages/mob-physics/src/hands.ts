import type { BoundingBox, DigOrder, EditAnswer, PlaceOrder, Point, VoxelWorld } from '@mobwise/world-core';
import { blockOfState, CONTACT, propertyOf, storeOf, Trait } from '@mobwise/world-core/internal';
import { warnIfMirrored } from './mirror-warning';

/** What a body places when its request names no block. */
const DEFAULT_BLOCK = 'cobblestone';

/** A host's own way to dig and to place. */
export interface EditHandlers {
  /**
   * Called once when the body's controller wants a block dug, in place of the default, which clears the cell after
   * `order.ticks`. Change the world now or later. To refuse, return false or a promise of false.
   */
  readonly onDig?: ((cell: Point, order: DigOrder) => unknown) | undefined;
  /** The same for a block to be placed. The default places `order.block`, or else cobblestone, at once. */
  readonly onPlace?: ((cell: Point, order: PlaceOrder) => unknown) | undefined;
}

interface Owner {
  readonly world: VoxelWorld;
  readonly position: Point;
  readonly box: BoundingBox;
}

interface Dig {
  readonly cell: Point;
  readonly signal: AbortSignal;
  /** The name of the block. If another takes its place, the work is lost. */
  readonly block: string;
  ticksLeft: number;
}

const cellOf = ({ x, y, z }: Point): Point => ({ x: Math.floor(x), y: Math.floor(y), z: Math.floor(z) });

function overlapsCell({ position, box }: Owner, { x, y, z }: Point): boolean {
  const reach = (box.width + 1) / 2 - CONTACT;
  const isInColumn = Math.abs(position.x - x - 0.5) < reach && Math.abs(position.z - z - 0.5) < reach;
  return isInColumn && position.y < y + 1 - CONTACT && position.y + box.height > y + CONTACT;
}

/** Digs and places for one body: through its host's handlers if it has them, and otherwise in its own world. */
export class Hands {
  private dig: Dig | undefined = undefined;

  constructor(
    private readonly owner: Owner,
    private readonly handlers: EditHandlers,
  ) {}

  startDigging(point: Point, order: DigOrder): EditAnswer {
    const { onDig } = this.handlers;
    if (onDig !== undefined) return onDig(point, order) as EditAnswer;
    warnIfMirrored(this.owner.world, 'onDig');
    const cell = cellOf(point);
    this.dig = { cell, signal: order.signal, block: this.nameAt(cell), ticksLeft: order.ticks };
    return Number.isFinite(order.ticks);
  }

  place(point: Point, order: PlaceOrder): EditAnswer {
    const { onPlace } = this.handlers;
    if (onPlace !== undefined) return onPlace(point, order) as EditAnswer;
    const { world } = this.owner;
    const cell = cellOf(point);
    if (storeOf(world).traitsAt(cell.x, cell.y, cell.z) & Trait.SHAPE || overlapsCell(this.owner, cell)) return false;
    warnIfMirrored(world, 'onPlace');
    world.setBlock(cell, order.block ?? DEFAULT_BLOCK);
    return true;
  }

  tick(): void {
    const { dig } = this;
    if (dig === undefined) return;
    const isLost = dig.signal.aborted || this.nameAt(dig.cell) !== dig.block;
    if (!isLost && --dig.ticksLeft > 0) return;
    this.dig = undefined;
    if (!isLost) this.breakBlock(dig.cell);
  }

  /** Both halves of a door or a tall plant go together. The water in a block stays. */
  private breakBlock(cell: Point): void {
    const { world } = this.owner;
    const blocks = storeOf(world);
    const half = propertyOf(blocks.stateAt(cell.x, cell.y, cell.z), 'half');
    const other = { ...cell, y: cell.y + (half === 'lower' ? 1 : -1) };
    const isPair = (half === 'lower' || half === 'upper') && this.nameAt(other) === this.nameAt(cell);
    for (const each of isPair ? [cell, other] : [cell])
      world.setBlock(each, blocks.traitsAt(each.x, each.y, each.z) & Trait.WATER ? 'water' : 'air');
  }

  private nameAt({ x, y, z }: Point): string {
    return blockOfState(storeOf(this.owner.world).stateAt(x, y, z)).name;
  }
}

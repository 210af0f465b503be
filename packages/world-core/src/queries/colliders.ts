import { ShapeShift } from '../blocks/shape-shift';
import { SHAPE_OF_STATE, SHAPES } from '../blocks/shapes';
import { TRAITS_OF_STATE, Trait } from '../blocks/traits';
import { CONTACT } from '../geometry/point';
import type { BlockReader } from '../storage/block-reader';

/** How far above the floor of its cell lava holds up a strider, in blocks. */
export const LAVA_FLOOR_HEIGHT = 0.5;

const shift = new ShapeShift();

/** A reusable list of the collision boxes in some region, in world coordinates. */
export class Colliders {
  /** Six numbers a box: min x, y, z, then max x, y, z. */
  boxes: Float64Array = new Float64Array(6 * 64);
  /** How many numbers of `boxes` are in use. */
  length = 0;

  /**
   * Replaces the list with the boxes of every cell that the region touches; some may lie outside it. Unloaded chunks
   * are solid. Scaffolding counts only where its top is at or below `feetY`.
   */
  gather(
    blocks: BlockReader,
    minX: number,
    minY: number,
    minZ: number,
    maxX: number,
    maxY: number,
    maxZ: number,
    feetY: number,
  ): void {
    this.length = 0;
    const bottom = Math.floor(minY);
    const top = Math.floor(maxY);
    for (let x = Math.floor(minX); x < maxX; x++) {
      for (let z = Math.floor(minZ); z < maxZ; z++) {
        for (let y = bottom - 1; y <= top; y++) {
          const state = blocks.stateAt(x, y, z);
          const traits = TRAITS_OF_STATE[state]!;
          if ((traits & (y < bottom ? Trait.TALL : Trait.SHAPE)) !== 0) this.addBlock(state, x, y, z, feetY);
        }
      }
    }
  }

  addBlock(state: number, x: number, y: number, z: number, feetY: number): void {
    if (TRAITS_OF_STATE[state]! & Trait.PLATFORM) {
      if (y + 1 <= feetY + CONTACT) this.add(x, y + 0.875, z, x + 1, y + 1, z + 1);
      return;
    }
    const shape = SHAPES[SHAPE_OF_STATE[state]!]!;
    const first = this.length;
    for (let i = 0; i < shape.length; i += 6) {
      this.add(
        x + shape[i]!,
        y + shape[i + 1]!,
        z + shape[i + 2]!,
        x + shape[i + 3]!,
        y + shape[i + 4]!,
        z + shape[i + 5]!,
      );
    }
    if (TRAITS_OF_STATE[state]! & Trait.SHIFTED) this.shiftBoxes(first, state, x, z);
  }

  /** Adds the floor that a cell of lava is to a strider, if the cell is at the surface. */
  addLavaFloor(blocks: BlockReader, x: number, y: number, z: number): void {
    if ((blocks.traitsAt(x, y + 1, z) & Trait.LAVA) === 0) this.add(x, y, z, x + 1, y + LAVA_FLOOR_HEIGHT, z + 1);
  }

  /** Whether any box overlaps the region by more than a touch. */
  overlaps(minX: number, minY: number, minZ: number, maxX: number, maxY: number, maxZ: number): boolean {
    const { boxes } = this;
    for (let i = 0; i < this.length; i += 6) {
      if (
        boxes[i]! < maxX - CONTACT &&
        boxes[i + 1]! < maxY - CONTACT &&
        boxes[i + 2]! < maxZ - CONTACT &&
        boxes[i + 3]! > minX + CONTACT &&
        boxes[i + 4]! > minY + CONTACT &&
        boxes[i + 5]! > minZ + CONTACT
      ) {
        return true;
      }
    }
    return false;
  }

  add(minX: number, minY: number, minZ: number, maxX: number, maxY: number, maxZ: number): void {
    if (this.length === this.boxes.length) this.grow();
    const { boxes, length: at } = this;
    boxes[at] = minX;
    boxes[at + 1] = minY;
    boxes[at + 2] = minZ;
    boxes[at + 3] = maxX;
    boxes[at + 4] = maxY;
    boxes[at + 5] = maxZ;
    this.length = at + 6;
  }

  private shiftBoxes(first: number, state: number, x: number, z: number): void {
    shift.read(state, x, z);
    for (let corner = first; corner < this.length; corner += 3) {
      this.boxes[corner]! += shift.x;
      this.boxes[corner + 2]! += shift.z;
    }
  }

  private grow(): void {
    const larger = new Float64Array(this.boxes.length * 2);
    larger.set(this.boxes);
    this.boxes = larger;
  }
}

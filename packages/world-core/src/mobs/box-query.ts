import { TRAITS_OF_STATE, Trait } from '../blocks/traits';
import { type BoundingBox, CONTACT, type Point } from '../geometry/point';
import { Colliders } from '../queries/colliders';
import type { BlockReader } from '../storage/block-reader';
import { UNPLAIN_SHIFT } from '../storage/outline';
import type { Steerable } from './steerable';

/** Whether a column is known, at one look, to hold nothing but air and plain cubes between two heights, inclusive. */
export function isPlainColumn(blocks: BlockReader, x: number, bottom: number, top: number, z: number): boolean {
  const cells = top - bottom + 1;
  return cells <= 16 && ((blocks.outlineAt(x, bottom, z, cells, 1) >>> UNPLAIN_SHIFT) & ((1 << cells) - 1)) === 0;
}

/**
 * A reusable box of space, for the questions that are asked about a mob every tick. Its bounds are set through fields,
 * since a double passed to a call that is not inlined is allocated.
 */
export class BoxQuery {
  minX = 0;
  minY = 0;
  minZ = 0;
  maxX = 0;
  maxY = 0;
  maxZ = 0;
  /** `gather` takes the surface of lava for a floor in cells up to this height. `enclose` sets it for a strider. */
  private lavaLevel = NO_PLATFORMS;
  /** The shapes that `gather` found. Some may lie outside the box. */
  readonly colliders: Colliders = new Colliders();

  /** Becomes the mob's box. */
  enclose({ position, box, walksOnLava }: Pick<Steerable, 'position' | 'box' | 'walksOnLava'>): void {
    this.encloseAt(position, box);
    this.lavaLevel = walksOnLava ? Math.floor(position.y) | 0 : NO_PLATFORMS;
  }

  /** Becomes the box that the mob would have at another place. */
  encloseAt(position: Point, box: BoundingBox): void {
    const half = box.width / 2;
    this.minX = position.x - half;
    this.maxX = position.x + half;
    this.minY = position.y;
    this.maxY = position.y + box.height;
    this.minZ = position.z - half;
    this.maxZ = position.z + half;
  }

  /** Grows to hold the box at this place as well. */
  include(position: Point, box: BoundingBox): void {
    const half = box.width / 2;
    this.minX = Math.min(this.minX, position.x - half);
    this.maxX = Math.max(this.maxX, position.x + half);
    this.minY = Math.min(this.minY, position.y);
    this.maxY = Math.max(this.maxY, position.y + box.height);
    this.minZ = Math.min(this.minZ, position.z - half);
    this.maxZ = Math.max(this.maxZ, position.z + half);
  }

  /** Grows on its four sides. Pass a constant or a whole number, which costs no allocation. */
  widen(margin: number): void {
    this.minX -= margin;
    this.maxX += margin;
    this.minZ -= margin;
    this.maxZ += margin;
  }

  /** The traits of every cell that the box overlaps, together. */
  traits(blocks: BlockReader): number {
    const bottom = Math.floor(this.minY + CONTACT) | 0;
    const top = Math.floor(this.maxY - CONTACT) | 0;
    let traits = 0;
    for (let x = Math.floor(this.minX + CONTACT) | 0; x < this.maxX - CONTACT; x++) {
      for (let z = Math.floor(this.minZ + CONTACT) | 0; z < this.maxZ - CONTACT; z++) {
        for (let y = bottom; y <= top; y++) traits |= TRAITS_OF_STATE[blocks.stateAt(x, y, z)]!;
      }
    }
    return traits;
  }

  /**
   * Fills `colliders`, and returns the traits of the cells that it read. Scaffolding counts where its top is at or
   * below the whole number `platformLevel`.
   */
  gather(blocks: BlockReader, platformLevel: number): number {
    const { colliders } = this;
    const bottom = Math.floor(this.minY) | 0;
    const top = Math.floor(this.maxY) | 0;
    // A fence reaches half way into the cell above its own.
    const lowest = this.minY - bottom < 0.5 ? bottom - 1 : bottom;
    let seen = 0;
    colliders.length = 0;
    for (let x = Math.floor(this.minX) | 0; x < this.maxX; x++) {
      for (let z = Math.floor(this.minZ) | 0; z < this.maxZ; z++) {
        for (let y = lowest; y <= top; y++) {
          const state = blocks.stateAt(x, y, z);
          const traits = TRAITS_OF_STATE[state]!;
          seen |= traits;
          if (traits & (y < bottom ? Trait.TALL : Trait.SHAPE)) colliders.addBlock(state, x, y, z, platformLevel);
          else if (traits & Trait.LAVA && y <= this.lavaLevel) colliders.addLavaFloor(blocks, x, y, z);
        }
      }
    }
    return seen;
  }

  /** Whether the gathered shape that starts at `colliders.boxes[at]` overlaps the box by more than a touch. */
  overlapsShape(at: number): boolean {
    const { boxes } = this.colliders;
    return (
      boxes[at]! < this.maxX - CONTACT &&
      boxes[at + 3]! > this.minX + CONTACT &&
      boxes[at + 1]! < this.maxY - CONTACT &&
      boxes[at + 4]! > this.minY + CONTACT &&
      boxes[at + 2]! < this.maxZ - CONTACT &&
      boxes[at + 5]! > this.minZ + CONTACT
    );
  }

  overlapsAnyShape(): boolean {
    for (let at = 0; at < this.colliders.length; at += 6) if (this.overlapsShape(at)) return true;
    return false;
  }

  /** Whether any block's shape, scaffolding apart, overlaps the box. */
  isObstructed(blocks: BlockReader): boolean {
    this.gather(blocks, NO_PLATFORMS);
    return this.overlapsAnyShape();
  }
}

/** A `platformLevel` below every world. */
export const NO_PLATFORMS: number = -(2 ** 30);

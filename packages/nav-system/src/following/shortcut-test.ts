import {
  CONTACT,
  DOUBLE_ZERO,
  isPlainColumn,
  SHAPE_OF_STATE,
  SHAPES,
  SURFACE_OF_STATE,
  Surface,
  TRAITS_OF_STATE,
  Trait,
  Vector,
} from '@mobwise/world-core/internal';
import type { Motor } from './motor';

/** The traits of blocks that a mob should not come near. */
export const HAZARDS: number =
  Trait.LAVA | Trait.FIRE | Trait.DAMAGING | Trait.CAUTIOUS | Trait.POWDER_SNOW | Trait.BUBBLES_DOWN;

/** The room wanted on each side of the box, in blocks, where its cells leave that much. */
const ELBOW_ROOM = 0.15;
const HAZARD_DISTANCE = 0.9;
/** A wider square, in cells, would take longer to read than the band. */
const MAX_PLAIN_SPAN = 12;
/** Floors that differ by no more than this, as paths and carpets do, are one level. */
const UNEVENNESS = 0.13;

/** By shape: the height of a top that covers its whole cell, or NaN. */
export const FLAT_TOP: Float64Array = Float64Array.from(SHAPES, (boxes) => {
  const covers = boxes.length === 6 && boxes[0] === 0 && boxes[2] === 0 && boxes[3] === 1 && boxes[5] === 1;
  return covers ? boxes[4]! : Number.NaN;
});

/**
 * Tests whether a mob can leave its route's cells and go straight from one place to another. It says yes only where nothing
 * could go wrong or cost more: level floor under the whole box, or nothing but air or water, and no hazard near.
 */
export class ShortcutTest {
  readonly from: Vector = new Vector();
  readonly to: Vector = new Vector();

  // The band being scanned, and its heights in the column at hand.
  private radius = DOUBLE_ZERO;
  private low = DOUBLE_ZERO;
  private high = DOUBLE_ZERO;

  constructor(private readonly motor: Motor) {}

  isClear(): boolean {
    const { mob, footing } = this.motor;
    const { width } = mob.box;
    const walks = !footing.free && !footing.inWater;
    if (!footing.free && Math.abs(this.to.y - this.from.y) > (walks ? UNEVENNESS : 0.5)) return false;
    if (footing.inLava || (footing.free && mob.mode === 'WALL_CLIMBER')) return false;
    this.radius = width / 2 + Math.min(ELBOW_ROOM, (Math.ceil(width) - width) / 2) - 1e-3;
    if (!this.scan(false)) return false;
    this.radius = width / 2 + HAZARD_DISTANCE;
    return this.isAllPlain() || this.scan(true);
  }

  /** Whether a square round the whole band holds only air and plain cubes, which one look tells on most ground. */
  private isAllPlain(): boolean {
    const { from, to, radius } = this;
    const { blocks, mob } = this.motor;
    const x = Math.floor(Math.min(from.x, to.x) - radius) | 0;
    const z = Math.floor(Math.min(from.z, to.z) - radius) | 0;
    const span = (Math.max(Math.max(from.x, to.x) - x, Math.max(from.z, to.z) - z) + radius + 1) | 0;
    const bottom = (Math.floor(Math.min(from.y, to.y)) | 0) - 1;
    const cells = (Math.max(from.y, to.y) + mob.box.height - bottom + 1) | 0;
    return span <= MAX_PLAIN_SPAN && cells <= 16 && blocks.isPlain(x, bottom, z, cells, span);
  }

  /** Visits each column that a square of `radius` crosses on its way. */
  private scan(forHazards: boolean): boolean {
    const { from, to, radius } = this;
    const dx = to.x - from.x;
    const lastX = Math.floor(Math.max(from.x, to.x) + radius) | 0;
    for (let x = Math.floor(Math.min(from.x, to.x) - radius) | 0; x <= lastX; x++) {
      const enter = dx === 0 ? 0 : Math.max(0, Math.min((x - radius - from.x) / dx, 1));
      const exit = dx === 0 ? 1 : Math.max(0, Math.min((x + 1 + radius - from.x) / dx, 1));
      const z0 = from.z + (to.z - from.z) * enter;
      const z1 = from.z + (to.z - from.z) * exit;
      const y0 = from.y + (to.y - from.y) * enter;
      const y1 = from.y + (to.y - from.y) * exit;
      this.low = Math.min(y0, y1);
      this.high = Math.max(y0, y1);
      const lastZ = Math.floor(Math.max(z0, z1) + radius) | 0;
      for (let z = Math.floor(Math.min(z0, z1) - radius) | 0; z <= lastZ; z++) {
        if (!(forHazards ? this.isHarmless(x, z) : this.isPassable(x, z))) return false;
      }
    }
    return true;
  }

  private isHarmless(x: number, z: number): boolean {
    const { blocks, mob } = this.motor;
    const bottom = (Math.floor(this.low) | 0) - 1;
    const top = Math.floor(this.high + mob.box.height - CONTACT) | 0;
    if (isPlainColumn(blocks, x, bottom, top, z)) return true;
    for (let y = bottom; y <= top; y++) if (blocks.traitsAt(x, y, z) & HAZARDS) return false;
    return true;
  }

  private isPassable(x: number, z: number): boolean {
    const { footing, mob } = this.motor;
    if (footing.free) return this.isFilledWith(x, z, mob.mode === 'FLYING' ? 0 : Trait.WATER);
    return footing.inWater ? this.isOpenWater(x, z) : this.isOpenGround(x, z);
  }

  private isFilledWith(x: number, z: number, traits: number): boolean {
    const { blocks, mob } = this.motor;
    const bottom = Math.floor(this.low + CONTACT) | 0;
    const top = Math.floor(this.high + mob.box.height) | 0;
    for (let y = bottom; y <= top; y++) if (blocks.traitsAt(x, y, z) !== traits) return false;
    return (blocks.traitsAt(x, bottom - 1, z) & Trait.TALL) === 0;
  }

  private isOpenWater(x: number, z: number): boolean {
    const { blocks, mob } = this.motor;
    const surface = Math.floor(this.to.y) | 0;
    if (blocks.traitsAt(x, surface, z) !== Trait.WATER || blocks.traitsAt(x, surface - 1, z) & Trait.TALL) return false;
    const top = Math.floor(this.high + mob.box.height) | 0;
    for (let y = surface + 1; y <= top; y++) if (blocks.traitsAt(x, y, z) !== 0) return false;
    return true;
  }

  private isOpenGround(x: number, z: number): boolean {
    const { blocks, mob } = this.motor;
    const level = this.to.y;
    let floorY = Math.floor(level + UNEVENNESS) | 0;
    let floor = blocks.stateAt(x, floorY, z);
    const firstUnread = floorY + 1;
    if (TRAITS_OF_STATE[floor] === 0) floor = blocks.stateAt(x, --floorY, z);
    if ((TRAITS_OF_STATE[floor]! & ~(Trait.CUBE | Trait.FARMLAND)) !== Trait.SHAPE) return false;
    const surface = SURFACE_OF_STATE[floor];
    if (surface === Surface.SOUL_SAND || surface === Surface.SLIME) return false;
    const height = floorY + FLAT_TOP[SHAPE_OF_STATE[floor]!]!;
    if (!(Math.abs(height - level) <= Math.min(UNEVENNESS, mob.stepHeight / 2))) return false;
    const top = Math.floor(Math.max(height, this.high) + mob.box.height - CONTACT) | 0;
    for (let y = firstUnread; y <= top; y++) if (blocks.traitsAt(x, y, z) !== 0) return false;
    return true;
  }
}

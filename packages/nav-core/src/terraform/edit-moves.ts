import { CONTACT, DOUBLE_ZERO, EYE_SHARE, Trait } from '@mobwise/world-core/internal';
import { Move, STEP_X, STEP_Z } from '../moves/move';
import { heightOf, levelOf, pocketOf } from '../space/levels';
import type { Space } from '../space/space';
import { Role, rolesOfStates } from './block-roles';
import { AIRBORNE, UNDERWATER } from './dig-rules';
import type { EditList } from './edit-list';

/** How far a jump must carry the feet over the top of a block that they are in the way of, to leave time for placing it. In blocks. */
const JUMP_CLEARANCE = 0.1;
/** In place of a height: there is no safe landing. */
const NO_LANDING = -0x8000;

export interface EditMoveSink {
  /** Takes a move that needs the edits which are in the `EditList` during the call. `brushed` is as in `MoveSink`. */
  addEditMove(x: number, level: number, z: number, move: number, brushed: number): void;
}

/**
 * The moves that edit the world: tunnels, stairs up and down, bridges, shafts and towers. Each goes along one axis
 * and ends on top of a whole block. Cells are dug in an order that keeps the next one in view.
 */
export class EditMoves {
  private readonly roles = rolesOfStates();
  private readonly span: number;
  // The place that the moves start from.
  private x = 0;
  private z = 0;
  private feet: number = DOUBLE_ZERO;
  /** The highest cell that the body is in there. */
  private head = 0;

  constructor(
    private readonly space: Space,
    private readonly edits: EditList,
    private readonly sink: EditMoveSink,
    private readonly towers: boolean,
  ) {
    this.span = space.agent.span;
  }

  findMoves(x: number, level: number, z: number, mayPlace: boolean): void {
    const { blocks, agent } = this.space;
    const { jumpHeight, maxFall } = agent.capabilities;
    const feet = heightOf(level);
    this.x = x;
    this.z = z;
    this.feet = feet;
    this.head = this.headCellAt(feet);
    // From off the centre of its cells, or from beside a door's leaf, a body has no straight way out.
    if (pocketOf(level) !== 0 || this.isHemmedIn()) return;

    const y = Math.round(feet);
    const stands = this.hasBelow(x, y, z, Role.FLOOR) || this.space.clearance.stands(x, feet, z);
    const isUnderwater = blocks.traitsAt(x, Math.floor(feet + EYE_SHARE * agent.height), z) & Trait.WATER;
    this.edits.stance = (stands ? 0 : AIRBORNE) | (isUnderwater ? UNDERWATER : 0);
    const digs = this.edits.digging !== undefined;
    for (let side = 0; side < 4; side++) {
      const dx = STEP_X[side]!;
      const dz = STEP_Z[side]!;
      if (y - feet <= agent.maxRise) this.step(dx, y, dz, stands && mayPlace);
      if (!stands || !digs) continue;
      if (y + 1 - feet <= jumpHeight) this.step(dx, y + 1, dz, false);
      // A wide body's next step down lies partly under its own feet.
      if (this.span === 1 && feet - (y - 1) <= maxFall) this.step(dx, y - 1, dz, false);
    }
    if (stands && digs) this.shaft();
    if (stands && mayPlace && this.towers && y + 1 - feet + JUMP_CLEARANCE <= jumpHeight) this.tower(y);
  }

  /** Into the next column at height `y`: onto its floor, or else onto a new block or down to the floor below. */
  private step(dx: number, y: number, dz: number, mayBridge: boolean): void {
    const { edits, feet } = this;
    const x = this.x + dx;
    const z = this.z + dz;
    const hasFloor = this.hasBelow(x, y, z, Role.FLOOR);
    if (!hasFloor && y !== Math.round(feet)) return;
    edits.begin();
    const top = this.headCellAt(Math.max(feet, y));
    if (!this.clearHeadroom(top) || !this.clearAhead(x, y, z, top)) return;
    if (edits.digCount > 0) this.offer(x, hasFloor ? y : this.landingBelow(x, y, z), z);
    if (!hasFloor && mayBridge && this.placeAhead(dx, y - 1, dz)) this.offer(x, y, z);
  }

  /** Straight down through what the mob stands on. */
  private shaft(): void {
    const { x, z, span, edits } = this;
    const y = Math.ceil(this.feet) - 1;
    const landing = this.landingBelow(x, y, z);
    if (landing === NO_LANDING) return;
    edits.begin();
    for (let i = 0; i < span; i++) for (let j = 0; j < span; j++) if (!edits.clear(x + i, y, z + j)) return;
    if (edits.digCount > 0) this.offer(x, landing, z);
  }

  /** A jump, with a block placed in cell `y` meanwhile. Nobody jumps out of a fluid or off a ladder. */
  private tower(y: number): void {
    const { x, z, span, edits } = this;
    const { blocks } = this.space;
    edits.begin();
    if (this.traitsBetween(y, this.head) & ~Trait.SHAPE || !this.clearHeadroom(this.headCellAt(y + 1))) return;
    for (let i = 0; i < span; i++) {
      for (let j = 0; j < span; j++) {
        if ((this.roles[blocks.stateAt(x + i, y - 1, z + j)]! & Role.CLICKABLE) === 0) continue;
        if (edits.fill(x + i, y, z + j)) this.offer(x, y + 1, z);
        return;
      }
    }
  }

  private offer(x: number, y: number, z: number): void {
    const { agent, places, terrain } = this.space;
    if (y === NO_LANDING || !places.isInWorld(y)) return;
    const rise = y - this.feet;
    const isLevel = Math.abs(rise) <= agent.capabilities.stepHeight && (x !== this.x || z !== this.z);
    const isWalk = isLevel && (rise <= 0 || (this.edits.stance & AIRBORNE) === 0);
    const move = isWalk ? Move.WALK : rise > 0 ? Move.STEP_UP : Move.FALL;
    // A mob also jumps to place a block whose top is over its feet. The head then rises past the cells that are cleared.
    const jumps = rise > 0 && (!isWalk || this.edits.places);
    const brushed = jumps ? terrain.overhead(this.x, this.z, x, z, y, y, this.feet + agent.apex) : 0;
    this.sink.addEditMove(x, levelOf(y), z, move, brushed);
  }

  /** Clears the cells over the mob's head, up to `top`. */
  private clearHeadroom(top: number): boolean {
    const { x, z, span, edits } = this;
    for (let y = this.head + 1; y <= top; y++) {
      for (let i = 0; i < span; i++) for (let j = 0; j < span; j++) if (!edits.clear(x + i, y, z + j)) return false;
    }
    return true;
  }

  /** Clears the columns of the place at x, z that the mob is not in already, from `top` down to `bottom`. */
  private clearAhead(x: number, bottom: number, z: number, top: number): boolean {
    const { span, edits } = this;
    for (let cellX = x; cellX < x + span; cellX++) {
      for (let cellZ = z; cellZ < z + span; cellZ++) {
        if (this.isOwnColumn(cellX, cellZ)) continue;
        for (let y = top; y >= bottom; y--) if (!edits.clear(cellX, y, cellZ)) return false;
        if (this.space.blocks.traitsAt(cellX, bottom - 1, cellZ) & Trait.TALL) return false;
      }
    }
    return true;
  }

  /** Places a block in layer `y` against the side of one that the mob stands on, in the direction of its step. */
  private placeAhead(dx: number, y: number, dz: number): boolean {
    const { x, z, span } = this;
    const { blocks, agent } = this.space;
    const { stepHeight, jumpHeight } = agent.capabilities;
    const rise = y + 1 - this.feet;
    if (Math.abs(rise) > stepHeight || (rise > 0 && rise + JUMP_CLEARANCE > jumpHeight)) return false;
    for (let cellX = x; cellX < x + span; cellX++) {
      for (let cellZ = z; cellZ < z + span; cellZ++) {
        const isSupport = this.roles[blocks.stateAt(cellX, y, cellZ)]! & Role.CLICKABLE;
        if (isSupport && (blocks.traitsAt(cellX + dx, y, cellZ + dz) & Trait.SHAPE) === 0)
          return this.edits.fill(cellX + dx, y, cellZ + dz);
      }
    }
    return false;
  }

  /** The height at which a body that is let go at height `from` lands, within `maxFall` of where the mob is now. */
  private landingBelow(x: number, from: number, z: number): number {
    const { span, edits } = this;
    const { agent, blocks } = this.space;
    for (let y = from; y > blocks.minY && this.feet - y <= agent.capabilities.maxFall; y--) {
      if (this.hasBelow(x, y, z, Role.FLOOR)) return y;
      for (let i = 0; i < span; i++) {
        for (let j = 0; j < span; j++) if (!edits.isOpen(x + i, y - 1, z + j)) return NO_LANDING;
      }
    }
    return NO_LANDING;
  }

  /** Whether any cell just under a body at x, y, z has the role. */
  private hasBelow(x: number, y: number, z: number, role: number): boolean {
    const { span, roles } = this;
    const { blocks } = this.space;
    for (let i = 0; i < span; i++) {
      for (let j = 0; j < span; j++) if (roles[blocks.stateAt(x + i, y - 1, z + j)]! & role) return true;
    }
    return false;
  }

  /** Whether a shape other than a ladder shares the mob's cells above its feet. */
  private isHemmedIn(): boolean {
    const traits = this.traitsBetween(Math.ceil(this.feet), this.head);
    return (
      (traits & Trait.SHAPE) !== 0 && (traits & (Trait.CLIMBABLE | Trait.DOOR | Trait.TRAPDOOR)) !== Trait.CLIMBABLE
    );
  }

  /** All the traits in the mob's own columns, from `bottom` to `top`. */
  private traitsBetween(bottom: number, top: number): number {
    const { x, z, span } = this;
    const { blocks } = this.space;
    let traits = 0;
    for (let y = bottom; y <= top; y++) {
      for (let i = 0; i < span; i++) for (let j = 0; j < span; j++) traits |= blocks.traitsAt(x + i, y, z + j);
    }
    return traits;
  }

  private isOwnColumn(x: number, z: number): boolean {
    return (x - this.x) >>> 0 < this.span && (z - this.z) >>> 0 < this.span;
  }

  private headCellAt(feet: number): number {
    return Math.floor(feet + this.space.agent.height - CONTACT) | 0;
  }
}

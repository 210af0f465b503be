import type { Point } from '@mobwise/world-core';
import { CONTACT, Trait } from '@mobwise/world-core/internal';
import type { Motor } from '../../motor';
import type { PathSegment } from '../../path-segment';
import { isFilled, traitsOf } from './cells';

/** How far past an edge a mob takes its centre to see the side of the block under it: a share of its width, and at most. */
const LEAN_SHARE = 0.28;
const MAX_LEAN = 0.2;
/** The share of that distance at which the face counts as in view. */
const ENOUGH_LEAN = 0.4;
/** A mob that has stepped back is this many blocks short of the edge, or at the centre of its place. */
const SAFE_INSET = 0.25;

const UP: Point = Object.freeze({ x: 0, y: 1, z: 0 });

/** Where a mob has to be to place one block: in the air over it for a tower, or leaning over the edge for a bridge. */
export class Placement {
  /** Whether the feet are in the cell unless the mob jumps: for a tower, and for a bridge from a slab or a path. */
  readonly needsJump: boolean;
  readonly isTower: boolean;
  /** The block to click, the face of it, and the middle of that face. */
  readonly against: Point;
  readonly face: Point;
  readonly aim: Point;
  /** The place that the mob works from, and comes back to if it stops. */
  readonly stand: Point;
  /** Where it holds itself to click. */
  readonly spot: Point;
  private readonly lean: number;

  constructor(
    private readonly motor: Motor,
    readonly cell: Point,
    { from, run, directionX, directionZ }: PathSegment,
  ) {
    this.isTower = run === 0;
    this.needsJump = from.y < cell.y + 1;
    const face = this.isTower ? UP : { x: Math.round(directionX) + 0, y: 0, z: Math.round(directionZ) + 0 };
    this.face = face;
    this.against = { x: cell.x - face.x, y: cell.y - face.y, z: cell.z - face.z };
    // A bottom slab has only the lower half of a side.
    const height = this.isTower ? 0 : Math.min(from.y - cell.y, 1) / 2;
    this.aim = { x: cell.x + 0.5 - face.x / 2, y: cell.y + height, z: cell.z + 0.5 - face.z / 2 };
    this.stand = { x: from.x, y: from.y, z: from.z };
    this.lean = Math.min(LEAN_SHARE * motor.mob.box.width, MAX_LEAN);
    const ahead = Math.max(this.lean - this.pastEdge(from), 0);
    this.spot = { x: from.x + face.x * ahead, y: from.y, z: from.z + face.z * ahead };
  }

  get isFilled(): boolean {
    return isFilled(this.motor.blocks, this.cell);
  }

  /** Whether there is still a block to click, and room for the new one. */
  get isPossible(): boolean {
    return (
      (traitsOf(this.motor.blocks, this.against) & Trait.SHAPE) !== 0 &&
      (traitsOf(this.motor.blocks, this.cell) & Trait.SHAPE) === 0
    );
  }

  /** Whether the body is clear of the cell and can see the face. */
  get canClick(): boolean {
    return this.isAbove && this.seesFace;
  }

  /** Whether the feet will be back in the cell after the next tick. */
  get isAboutToSink(): boolean {
    const { position, velocity } = this.motor.mob;
    return position.y + velocity.y < this.cell.y + 1;
  }

  get seesFace(): boolean {
    return this.isTower || this.pastEdge(this.motor.mob.position) >= ENOUGH_LEAN * this.lean;
  }

  /** Whether the block came so late that the mob had landed in its cell again. */
  get isEmbedded(): boolean {
    return this.isFilled && !this.isAbove && this.seesFace;
  }

  /** Whether it would be wrong to let go of the mob: it is in mid-jump, inside a late block, or out over the edge. */
  get isPrecarious(): boolean {
    const { position, onGround } = this.motor.mob;
    if (this.needsJump && (!onGround || this.isEmbedded)) return true;
    const limit = Math.max(-SAFE_INSET, this.pastEdge(this.stand) + this.lean / 2);
    return !this.isTower && !this.isFilled && this.pastEdge(position) > limit;
  }

  private get isAbove(): boolean {
    return this.motor.mob.position.y >= this.cell.y + 1 - CONTACT;
  }

  /** How far a point lies beyond the face, across the ground. */
  private pastEdge({ x, z }: Point): number {
    return (x - this.aim.x) * this.face.x + (z - this.aim.z) * this.face.z;
  }
}

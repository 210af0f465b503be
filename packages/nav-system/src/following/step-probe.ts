import { BoxQuery, CONTACT } from '@mobwise/world-core/internal';
import type { Motor } from './motor';
import type { PathSegment } from './path-segment';

/** Shapes met within this distance of each other are one obstacle. */
const TOGETHER = 0.02;
/** A mob that hops at walking speed this far from a ledge is a block high when it reaches it. */
const TAKEOFF_DISTANCE = 0.55;
const TOUCHING = 0.05;
/** Near its peak a hop moves by up to this much in a tick. */
const TIGHT = 0.25;

const region = new BoxQuery();
/** By gathered shape: how far along the segment the box meets it; infinity if it does not. */
let distances = new Float64Array(64);

/** Finds the first ledge in the way along a segment. Stairs show as one low step after another, and need no hop. */
export class StepProbe {
  /** The height of its top; minus infinity if the way is clear. */
  top = 0;
  /** How far the mob's box is from it. */
  distance = 0;
  /** What is left over the mob's head once it is on top. */
  private headroom = 0;

  constructor(
    private readonly motor: Motor,
    private readonly segment: PathSegment,
  ) {}

  /** Whether a full hop might carry the mob past the opening over the ledge between one tick and the next. */
  get isTight(): boolean {
    return this.headroom < TIGHT;
  }

  /** Looks along the segment's own line, so that a wall which the mob merely brushes is not taken for a ledge. */
  find(): void {
    const { mob, blocks } = this.motor;
    const { y } = mob.position;
    const { height } = mob.box;
    region.enclose(mob);
    region.include(this.segment.to, mob.box);
    region.minY = y;
    region.maxY += TIGHT;
    region.gather(blocks, Math.floor(y + CONTACT) | 0);
    this.measureShapes();
    const { boxes, length } = region.colliders;
    this.distance = Number.POSITIVE_INFINITY;
    for (let at = 0; at < length; at += 6) {
      const isInTheWay = boxes[at + 4]! > y + CONTACT && boxes[at + 1]! < y + height - CONTACT;
      if (isInTheWay) this.distance = Math.min(this.distance, distances[at / 6]!);
    }
    this.top = Number.NEGATIVE_INFINITY;
    this.headroom = Number.POSITIVE_INFINITY;
    if (this.distance === Number.POSITIVE_INFINITY) return;
    this.top = y;
    for (let at = 0; at < length; at += 6) {
      if (distances[at / 6]! > this.distance + TOGETHER || boxes[at + 4]! <= this.top + CONTACT) continue;
      const room = boxes[at + 1]! - this.top - height;
      this.headroom = Math.min(this.headroom, room);
      if (room > -CONTACT) continue;
      // Over this shape the box may meet one that it was under, so begin again.
      this.top = boxes[at + 4]!;
      this.headroom = Number.POSITIVE_INFINITY;
      at = -6;
    }
  }

  /** Whether a mob on the ground should hop now. */
  callsForHop(): boolean {
    const { motor, segment } = this;
    const { mob } = motor;
    const rise = this.top - mob.position.y;
    if (rise <= mob.stepHeight + CONTACT || this.distance > TAKEOFF_DISTANCE) return false;
    const slide = Math.abs(motor.velocityX * segment.directionZ - motor.velocityZ * segment.directionX);
    if (slide > motor.footing.acceleration * 1.5) return false;
    if (this.distance < TOUCHING) return true;
    // From further back the mob may still be under a roof, or too slow to reach the ledge before it comes down.
    region.enclose(mob);
    region.maxY += rise;
    const speed = motor.velocityX * segment.directionX + motor.velocityZ * segment.directionZ;
    return (
      (rise <= 1 || this.distance < TAKEOFF_DISTANCE / 2) &&
      speed > this.distance / 8 &&
      !region.isObstructed(motor.blocks)
    );
  }

  /** Fills `distances` from the shapes' footprints, whatever their heights. */
  private measureShapes(): void {
    const { position, box } = this.motor.mob;
    const { to, ahead, directionX, directionZ, run, distance } = this.segment;
    const { boxes, length } = region.colliders;
    if (distances.length < length / 6) distances = new Float64Array(length);
    const half = box.width / 2 - 1e-4;
    const x = run === 0 ? position.x : to.x - directionX * ahead;
    const z = run === 0 ? position.z : to.z - directionZ * ahead;
    const span = run === 0 ? distance : ahead;
    // Dividing by a zero component gives the infinities that make the slab test right on an axis.
    const perX = span / (to.x - x);
    const perZ = span / (to.z - z);
    for (let at = 0; at < length; at += 6) {
      const x0 = (boxes[at]! - half - x) * perX;
      const x1 = (boxes[at + 3]! + half - x) * perX;
      const z0 = (boxes[at + 2]! - half - z) * perZ;
      const z1 = (boxes[at + 5]! + half - z) * perZ;
      const enter = Math.max(Math.min(x0, x1), Math.min(z0, z1), 0);
      const isMet = enter < Math.min(Math.max(x0, x1), Math.max(z0, z1), span);
      distances[at / 6] = isMet ? enter : Number.POSITIVE_INFINITY;
    }
  }
}

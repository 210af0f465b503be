import { CONTACT, Region } from '@mobwise/world-core/internal';
import type { Drive } from './drive';
import type { Leg } from './leg';

/** Shapes met within this distance of each other are one obstacle. */
const TOGETHER = 0.02;
/** A hop from this far off at walking speed is a block high as it reaches the ledge. */
const TAKEOFF_DISTANCE = 0.55;
const TOUCHING = 0.05;

const region = new Region();

/** The first thing that stands in the way along a leg. Stairs show as one low step after another, and need no hop. */
export class Hurdle {
  /** The height of its top; minus infinity if the way is clear. */
  top = 0;
  /** How far the mob's box is from it. */
  distance = 0;

  constructor(
    private readonly drive: Drive,
    private readonly leg: Leg,
  ) {}

  /** Looks along the leg's own line, so that a wall which the mob merely brushes is not taken for a ledge. */
  find(): void {
    const { mob, blocks } = this.drive;
    const { to, ahead, directionX, directionZ, run } = this.leg;
    const { y } = mob.position;
    region.enclose(mob);
    region.include(to, mob.box);
    region.minY = y;
    region.gather(blocks, Math.floor(y + CONTACT) | 0);
    const { boxes, length } = region.colliders;
    const half = mob.box.width / 2 - 1e-4;
    const x = run === 0 ? mob.position.x : to.x - directionX * ahead;
    const z = run === 0 ? mob.position.z : to.z - directionZ * ahead;
    const span = run === 0 ? this.leg.distance : ahead;
    // Dividing by a zero component gives the infinities that make the slab test right on an axis.
    const perX = span / (to.x - x);
    const perZ = span / (to.z - z);
    this.top = Number.NEGATIVE_INFINITY;
    this.distance = span;
    for (let at = 0; at < length && span > 0; at += 6) {
      if (boxes[at + 4]! <= y + CONTACT || boxes[at + 1]! >= y + mob.box.height - CONTACT) continue;
      const x0 = (boxes[at]! - half - x) * perX;
      const x1 = (boxes[at + 3]! + half - x) * perX;
      const z0 = (boxes[at + 2]! - half - z) * perZ;
      const z1 = (boxes[at + 5]! + half - z) * perZ;
      const enter = Math.max(Math.min(x0, x1), Math.min(z0, z1), 0);
      if (!(enter < Math.min(Math.max(x0, x1), Math.max(z0, z1), span)) || enter > this.distance + TOGETHER) continue;
      this.top = enter < this.distance - TOGETHER ? boxes[at + 4]! : Math.max(this.top, boxes[at + 4]!);
      this.distance = Math.min(this.distance, enter);
    }
  }

  /** Whether a mob on the ground should hop now. */
  callsForHop(): boolean {
    const { drive, leg } = this;
    const { mob } = drive;
    const rise = this.top - mob.position.y;
    if (rise <= mob.stepHeight + CONTACT || this.distance > TAKEOFF_DISTANCE) return false;
    const slide = Math.abs(drive.velocityX * leg.directionZ - drive.velocityZ * leg.directionX);
    if (slide > drive.footing.acceleration * 1.5) return false;
    if (this.distance < TOUCHING) return true;
    // From further back the mob may still be under a roof, or too slow to reach the ledge before it comes down.
    region.enclose(mob);
    region.maxY += rise;
    const speed = drive.velocityX * leg.directionX + drive.velocityZ * leg.directionZ;
    return rise <= 1 && speed > this.distance / 8 && !region.isObstructed(drive.blocks);
  }
}

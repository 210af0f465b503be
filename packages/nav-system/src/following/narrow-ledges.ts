import { BoxQuery, CONTACT, NO_PLATFORMS, Trait } from '@mobwise/world-core/internal';
import type { MoveContext } from './move-context';

/** How much of its floor a mob wants under its box, along each axis. In blocks. */
const SURE_FOOTING = 0.1;

const region = new BoxQuery();

/** Moves the end of a segment further on to a floor that the box barely overlaps, such as the top of a shelf. */
export function aimOntoLedge({ segment, mob, motor: { blocks } }: MoveContext): void {
  const { to } = segment;
  if (blocks.traitsAt(Math.floor(to.x) | 0, (Math.floor(to.y) | 0) - 1, Math.floor(to.z) | 0) & Trait.CUBE) return;
  // An off-centre node is already where the planner found room.
  if (!Number.isInteger(to.x * 2) || !Number.isInteger(to.z * 2)) return;
  region.encloseAt(to, mob.box);
  region.maxY = to.y;
  region.minY -= 4 * CONTACT;
  region.gather(blocks, NO_PLATFORMS);
  const { boxes, length } = region.colliders;
  let leastShift = Number.POSITIVE_INFINITY;
  let shiftX = 0;
  let shiftZ = 0;
  for (let at = 0; at < length; at += 6) {
    if (!region.overlapsShape(at)) continue;
    const x =
      Math.max(0, boxes[at]! + SURE_FOOTING - region.maxX) - Math.max(0, region.minX + SURE_FOOTING - boxes[at + 3]!);
    const z =
      Math.max(0, boxes[at + 2]! + SURE_FOOTING - region.maxZ) -
      Math.max(0, region.minZ + SURE_FOOTING - boxes[at + 5]!);
    if (Math.abs(x) + Math.abs(z) >= leastShift) continue;
    leastShift = Math.abs(x) + Math.abs(z);
    shiftX = x;
    shiftZ = z;
  }
  if (shiftX === 0 && shiftZ === 0) return;
  region.encloseAt(to, mob.box);
  region.minX += shiftX;
  region.maxX += shiftX;
  region.minZ += shiftZ;
  region.maxZ += shiftZ;
  if (region.isObstructed(blocks)) return;
  to.x += shiftX;
  to.z += shiftZ;
  segment.forbidCutting();
}

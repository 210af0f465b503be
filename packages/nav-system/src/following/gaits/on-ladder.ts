import { BoxQuery, isClimbable, LADDER_SPEED_LIMIT, NO_PLATFORMS, Trait } from '@mobwise/world-core/internal';
import { type MoveContext, SAME_HEIGHT } from '../move-context';

/** A climber keeps to its ladder until the floor that it steps off on to is this near, in blocks. */
const STEP_OFF_HEIGHT = 0.6;
/** How much higher than its ledge a climber steps off a ladder. */
const LADDER_LIFT = 0.1;
/** How far from a ladder's face a climber keeps, so that it clears the top rung and is not sent back up by a touch. */
const LADDER_ROOM = 0.1;

/** `leanOnWall` feels outwards by this much at a time, in blocks, and aims this far into what it finds. */
const LEAN_STEP = 0.125;
const SIDES = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
] as const;

const region = new BoxQuery();

/** Works the controls of a mob on a ladder, a vine or scaffolding. */
export function steerOnLadder(context: MoveContext, expectsLedge: boolean): void {
  const { motor, segment, stepProbe } = context;
  const { from, to } = segment;
  const { position, steering } = context.mob;
  const isCrossing = segment.run > 0 && segment.distance > 0.4;
  // The mob crosses before it drops, and a little high, or it would miss the ledge.
  let level = isCrossing ? Math.max(to.y, from.y) : to.y;
  const lift = isCrossing && context.blockedTicks === 0 && to.y <= from.y ? LADDER_LIFT : 0;
  if (expectsLedge && (to.y <= from.y || position.y < to.y - SAME_HEIGHT)) {
    stepProbe.find();
    level = Math.max(level, stepProbe.top);
  }
  const rise = level - position.y;
  // `jump` is for hosts that have only keys. A Body goes by `y`, and so can stop level with a low doorway.
  steering.jump =
    rise > SAME_HEIGHT || (rise > -LADDER_SPEED_LIMIT - LADDER_LIFT && segment.run > 0 && isOverDrop(context));
  steering.cling = true;
  steering.y = Math.max(-1, Math.min((rise + lift) / LADDER_SPEED_LIMIT, 1));
  steering.sprint = false;
  if (rise < -SAME_HEIGHT) context.dropThroughScaffolding();
  if (rise > STEP_OFF_HEIGHT && segment.run > 0 && segment.ahead > segment.run / 2) motor.aim.copy(from);
}

/**
 * Aims the mob at the nearest shape beside the start of its segment, such as a ladder's face or the bank behind a vine.
 * `below` is how far under the start's feet to look, in blocks.
 */
export function leanOnWall({ segment: { from }, mob, motor }: MoveContext, below: number): void {
  for (let reach = LEAN_STEP; reach <= 0.5; reach += LEAN_STEP) {
    for (const [dx, dz] of SIDES) {
      motor.aim.x = from.x + dx * reach;
      motor.aim.y = from.y;
      motor.aim.z = from.z + dz * reach;
      region.encloseAt(motor.aim, mob.box);
      region.minY -= below;
      if (below > 0) region.maxY = from.y;
      if (!region.isObstructed(motor.blocks)) continue;
      motor.aim.x += dx * LEAN_STEP;
      motor.aim.z += dz * LEAN_STEP;
      return;
    }
  }
  motor.aim.copy(from);
}

/** Whether the segment starts just past the top of a ladder, where only the ladder's top edge can be stood on. */
export function startsOnLadderTop({ segment: { from }, motor: { blocks } }: MoveContext): boolean {
  const x = Math.floor(from.x) | 0;
  const y = Math.round(from.y) | 0;
  const z = Math.floor(from.z) | 0;
  const under = blocks.traitsAt(x, y - 1, z) & (Trait.CLIMBABLE | Trait.SHAPE | Trait.PLATFORM);
  return under === (Trait.CLIMBABLE | Trait.SHAPE) && from.y === y && !isClimbable(blocks, x, y, z);
}

/** Whether a climber that slipped out of its cell would have nothing to catch it. */
export function isOverDrop(context: MoveContext): boolean {
  return (context.traitsAbove(-1) & (Trait.CLIMBABLE | Trait.CUBE)) === 0;
}

/** Moves the end of a vertical segment a little way from the ladder, or any other thin shape beside it. */
export function standOffLadder({ segment, mob, motor }: MoveContext): void {
  region.encloseAt(segment.to, mob.box);
  region.maxY += Math.max(0, segment.from.y - segment.to.y);
  region.widen(LADDER_ROOM);
  region.gather(motor.blocks, NO_PLATFORMS);
  const { boxes, length } = region.colliders;
  let [east, west, south, north] = [0, 0, 0, 0];
  for (let at = 0; at < length; at += 6) {
    if (!region.overlapsShape(at)) continue;
    const slack = LADDER_ROOM + 1e-6;
    if (boxes[at + 3]! - region.minX <= slack) east = Math.max(east, boxes[at + 3]! - region.minX);
    else if (region.maxX - boxes[at]! <= slack) west = Math.max(west, region.maxX - boxes[at]!);
    else if (boxes[at + 5]! - region.minZ <= slack) south = Math.max(south, boxes[at + 5]! - region.minZ);
    else if (region.maxZ - boxes[at + 2]! <= slack) north = Math.max(north, region.maxZ - boxes[at + 2]!);
  }
  // It moves only part of the way, since there may be a wall just beyond the room that was looked at.
  segment.to.x += (east - west) / (east > 0 && west > 0 ? 2 : 1.5);
  segment.to.z += (south - north) / (south > 0 && north > 0 ? 2 : 1.5);
}

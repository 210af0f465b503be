import { isClimbable, Trait } from '@mobwise/world-core/internal';
import { type Gait, gaitOf, workControls } from '../gaits';
import { isOverDrop, leanOnWall } from '../gaits/on-ladder';
import { type MoveContext, SAME_HEIGHT } from '../move-context';
import { hasArrived, LOOSE_LEVEL } from './arrival';
import { defineMove, includeFloor, type Move } from './move';

/** How far beside its box, in blocks, a climber depends on its wall. */
const WALL_DEPTH = 0.6;

/** At the head of a ladder nothing holds the mob up, so its height alone counts. At the foot it must have taken hold. */
function isLevel({ mob, motor, segment: { to, run } }: MoveContext): boolean {
  const above = mob.position.y - to.y;
  if (Math.abs(above) > LOOSE_LEVEL) return false;
  if (above >= 0 || run > 0 || motor.footing.onLadder) return true;
  return !isClimbable(motor.blocks, Math.floor(to.x) | 0, Math.floor(to.y) | 0, Math.floor(to.z) | 0);
}

/** Whether the mob is in the top cell of water. It may have bobbed just clear of the water in it. */
function isAtSurface(context: MoveContext, gait: Gait): boolean {
  const isBobbing = gait === 'ON_FOOT' && !context.mob.onGround && (context.traitsAbove(0) & Trait.WATER) !== 0;
  return (gait === 'AFLOAT' || isBobbing) && (context.traitsAbove(1) & Trait.WATER) === 0;
}

/** Along a ladder, a vine or scaffolding or, for a wall-climber, a wall or a ceiling. */
export const climb: Move = defineMove({
  sprints: false,
  sprintsBefore: false,
  needsGrip: true,
  isDone: (context, cutsCorner) => hasArrived(context, cutsCorner, isLevel),

  bounds(swept) {
    includeFloor(swept);
    swept.widen(WALL_DEPTH);
  },

  steer(context) {
    const { motor, segment, mob } = context;
    let gait = gaitOf(context);
    // A mob that steps from a ledge on to a ladder takes hold before it has left the ledge.
    if (gait === 'ON_FOOT' && motor.footing.onLadder && segment.run > 0 && isOverDrop(context)) gait = 'ON_LADDER';
    workControls(context, gait, false);
    // It jumps up to a ladder whose foot is out of reach.
    const isUnderLadder = segment.to.y - mob.position.y > SAME_HEIGHT && segment.distance < 0.5;
    if (gait === 'ON_FOOT' && mob.onGround && isUnderLadder) mob.steering.jump = true;
    // Paddling stops short of a ladder that ends above the water. A push against the bank lifts the mob to it.
    if (isUnderLadder && segment.run === 0 && isAtSurface(context, gait)) leanOnWall(context, 0);
    motor.push();
  },
});

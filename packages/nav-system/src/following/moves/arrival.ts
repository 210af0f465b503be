import { GRAVITY } from '@mobwise/world-core/internal';
import type { MoveContext } from '../move-context';
import { EXACT_REACH } from '../path-segment';

/** The height, in blocks, within which a mob that nothing solid holds up is level with a node. */
export const LOOSE_LEVEL = 0.3;
/** Ticks near a node after which a mob that cannot get exactly on to it counts as there. */
const LINGER_TICKS = 6;

/** Whether a mob that is off the ground is at the height of its node. */
type LevelTest = (context: MoveContext) => boolean;

/** Whether the mob is at the end of its segment. Moves differ only in the test for a mob that is off the ground. */
export function hasArrived(context: MoveContext, cutsCorner: boolean, isLevel: LevelTest): boolean {
  const { motor, segment, mob } = context;
  if (motor.footing.free) return cutsCorner || segment.isFlownBy(mob.position);
  if (!isOverNode(context) && !cutsCorner) return false;
  const hasPassed = (mob.position.y - segment.to.y) * (segment.to.y - segment.from.y) > 0;
  if (segment.continuesVertically && hasPassed) return motor.supported;
  if (mob.onGround) return standsAtNode(context) && !mustSettle(context);
  return context.nextStart !== 'FLOOR' && isLevel(context);
}

/** The usual `LevelTest`: the mob hangs at the node's height, or is coming down a low step on to it. */
export function isLevelWithNode(context: MoveContext): boolean {
  const { motor, segment, mob } = context;
  if (motor.supported) return hangsAtNode(context);
  const above = mob.position.y - segment.to.y;
  // A tall step takes a footing, so the mob must land before it.
  return (
    context.nextStart === 'AIR' &&
    segment.nextY - segment.to.y <= 0.6 &&
    above >= 0 &&
    above <= 0.6 &&
    mob.velocity.y <= 0
  );
}

/** Whether a ladder or a fluid holds the mob at the node's height. */
export function hangsAtNode({ motor, segment, mob }: MoveContext): boolean {
  return motor.supported && Math.abs(mob.position.y - segment.to.y) <= LOOSE_LEVEL;
}

/** A mob that has just bounced off slime would begin a jump in mid-air, or a drop from too high up. */
function mustSettle({ mob, segment, nextStart }: MoveContext): boolean {
  return mob.velocity.y > GRAVITY && (nextStart === 'FLOOR' || segment.to.y - segment.nextY > mob.stepHeight);
}

function isOverNode(context: MoveContext): boolean {
  const { segment } = context;
  const { distance, ahead, continues } = segment;
  const hasLingered = distance < 0.3 && ++context.lingerTicks > LINGER_TICKS;
  const reach = hasLingered ? Math.max(segment.reach, 0.15) : segment.reach;
  if (distance <= reach) return true;
  // Further off than that, the mob must have run on past the node, along its line and not too far.
  const isInLine = ahead <= reach && segment.aside <= Math.max(reach, continues ? 0.2 : 2 * EXACT_REACH);
  return isInLine && context.nextStart !== undefined && (continues || ahead > -reach - segment.overrun - 0.1);
}

function standsAtNode({ motor, segment, mob, nextStart }: MoveContext): boolean {
  const above = mob.position.y - segment.to.y;
  // A long-legged mob that is still on the brink of a dip has to go down into it, to step out or to pass under a roof.
  const mustDescend = segment.nextY > segment.to.y || above > mob.box.height;
  if (above > 0.6 && segment.ahead > 0 && mustDescend) return false;
  // A mob that was carried past the node may have come down on the next node's floor.
  if (segment.ahead < 0 && segment.continues && Math.abs(mob.position.y - segment.nextY) < 0.01) return true;
  if (Math.abs(above) < 0.01) return true;
  // A run-up cannot begin from a carpet or snow behind the node, as the mob would drop off it and lose its footing.
  if (nextStart === 'FLOOR' && !motor.isStill) return false;
  return Math.abs(above) <= mob.stepHeight && (above > 0 || segment.distance < 0.1);
}

import { type MoveContext, SAME_HEIGHT } from '../move-context';

/** Ticks against an obstacle after which a mob tries a hop that its route did not call for. */
export const HOP_PATIENCE = 3;

/** Works the controls of a mob that is on the ground or in the air. */
export function steerOnFoot(context: MoveContext, expectsLedge: boolean): void {
  const { motor, segment, mob } = context;
  const rise = segment.to.y - mob.position.y;
  motor.brakesInAir = rise < -mob.stepHeight;
  if (mob.onGround && (expectsLedge || rise > mob.stepHeight || context.blockedTicks >= HOP_PATIENCE)) hop(context);
  if (rise < -SAME_HEIGHT) context.dropThroughScaffolding();
}

/** Jumps if there is a ledge just ahead, or if the mob is below its node and has made no headway for a while. */
function hop({ mob, segment, stepProbe, blockedTicks, hasBackedOff }: MoveContext): void {
  const { position, steering } = mob;
  const isBelowNode = segment.to.y - position.y > SAME_HEIGHT;
  stepProbe.find();
  steering.jump = stepProbe.callsForHop() || (isBelowNode && (hasBackedOff || blockedTicks >= 2 * HOP_PATIENCE));
  if (!steering.jump) return;
  // A sprinting jump lunges, which would carry the mob over a narrow ledge.
  steering.sprint = false;
  // After one full hop has missed a low opening, the mob jumps no higher than the opening.
  if (stepProbe.isTight && blockedTicks > HOP_PATIENCE) {
    steering.y = Math.min((stepProbe.top - position.y) / mob.jumpHeight, 1);
  }
}

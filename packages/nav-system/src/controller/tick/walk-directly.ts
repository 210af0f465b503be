import { isPointGoal } from '@mobwise/nav-core/internal';
import type { NavigationStateMachine } from '../navigation-state-machine';

/** A goal may be this far above the mob's floor, in blocks, as a target is when it jumps or is knocked back. */
const MAX_LIFT = 1.3;
/** Or this far below, as on a dirt path beside grass. */
const MAX_DIP = 0.13;

/**
 * Sends the mob straight to a point within `directRange`, if the ground between is level, open and harmless. Returns
 * whether it did. In a fight most goals are a step or two away, and they would otherwise fill the pool with searches.
 */
export function walkDirectly(machine: NavigationStateMachine): boolean {
  const { mob, follower, settings, slot } = machine;
  const { goal } = machine.target;
  if (settings.directRange === 0 || slot.pendingReason !== 'NEW_TARGET' || !isPointGoal(goal!)) return false;
  if (settings.exact || settings.limits.reachRange > 0 || machine.recovery.isAvoiding) return false;
  // No search would give a stranded fish a route over land.
  if (settings.mode === 'WATER' || (settings.profile.costs.WALKABLE ?? 0) < 0) return false;
  const { position, box, onGround } = mob;
  const { footing } = follower.motor;
  if (!onGround || footing.free || footing.inWater || !follower.canStopNow) return false;

  const lift = goal.y - position.y;
  const range = Math.min(settings.directRange, settings.limits.maxPathLength);
  // A goal above the mob's head may be on a floor that the mob would walk under.
  if (lift < -MAX_DIP || lift >= Math.min(MAX_LIFT, box.height)) return false;
  if ((goal.x - position.x) ** 2 + (goal.z - position.z) ** 2 > range * range) return false;
  if (!follower.goStraightTo({ x: goal.x, y: position.y, z: goal.z, movement: 'WALK' })) return false;

  slot.cancel();
  machine.routeStop = 'NOT_SEARCHED';
  machine.noteProof(false);
  machine.takeRoute(false, 'ARRIVED');
  return true;
}

import { isActive } from '../navigation-state';
import type { NavigationStateMachine } from '../navigation-state-machine';
import { followRoute } from './follow-route';
import { planRoute } from './plan-route';

/** One tick of a controller: it reads the mob, acts on edits, trades requests for routes, and steers. */
export function tick(machine: NavigationStateMachine): void {
  const { follower, invalidation, requester } = machine;
  machine.ticks++;
  if (!checkMob(machine)) return;
  follower.sense();
  if (invalidation.mayBeFreed) machine.replan('BLOCK_CHANGE');
  if (isActive(machine.state)) machine.applyEdits();
  if (requester.slot.isPending) planRoute(machine);
  if (machine.state.kind === 'FOLLOWING') followRoute(machine);
  if (!follower.hasRoute && machine.state.kind !== 'CLOSED') follower.rest();
}

/** Returns false if the mob cannot be steered on this tick. */
function checkMob(machine: NavigationStateMachine): boolean {
  const condition = machine.monitor.check();
  if (condition === 'SOUND') return true;
  if (condition === 'RESIZED') {
    machine.member.resize();
    machine.reconsider();
  }
  machine.stalls.reset();
  if (condition === 'RESIZED' || condition === 'RECOVERED') return true;
  machine.mob.steering.release();
  if (condition === 'LOST' && isActive(machine.state)) {
    machine.end('INVALID_REQUEST', "start must be in the world, but the entity's position or velocity is not finite");
  }
  return false;
}

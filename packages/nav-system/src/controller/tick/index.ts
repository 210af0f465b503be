import type { NavigationStateMachine } from '../navigation-state-machine';
import { checkMob } from './check-mob';
import { followRoute } from './follow-route';
import { planRoute } from './plan-route';

/** One tick of a controller: it reads the mob, acts on edits, trades requests for routes, and steers. */
export function tick(machine: NavigationStateMachine): void {
  const { follower, invalidation, slot, cruise, mob } = machine;
  machine.ticks++;
  if (mob.box === machine.box && cruise.steer(mob)) {
    machine.member.moveOn();
    return;
  }
  cruise.stop();
  if (!checkMob(machine)) return;
  follower.sense();
  if (invalidation.mayBeFreed) machine.replan('BLOCK_CHANGE');
  machine.applyEdits();
  if (slot.isPending) planRoute(machine);
  if (machine.state.kind === 'FOLLOWING') followRoute(machine);
  if (!follower.hasRoute && machine.state.kind !== 'CLOSED') follower.rest();
}

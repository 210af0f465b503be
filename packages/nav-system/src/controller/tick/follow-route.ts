import type { NavigationStateMachine } from '../navigation-state-machine';
import type { EndReason } from '../outcome';
import { STALL_CHECK_TICKS } from '../stall-detector';
import { detour, recoverFromStall, rejoin, startOver } from './setbacks';

/** Steers for one tick along the route, and acts on what the follower reports. */
export function followRoute(machine: NavigationStateMachine): void {
  const progress = machine.follower.advance();
  const { state, stalls } = machine;
  // The host may have cancelled or closed the controller while it was asked for a door or an edit.
  if (state.kind !== 'FOLLOWING') return;
  switch (progress) {
    case 'MOVING':
      machine.movingTicks = (machine.movingTicks + 1) % STALL_CHECK_TICKS;
      if (machine.movingTicks === 0 && stalls.hasStalled()) recoverFromStall(machine);
      else if (!machine.slot.isPending) machine.follower.tryCruising();
      break;
    case 'WAITING':
      break;
    case 'ENDED':
      finishRoute(machine, state.ending);
      break;
    case 'OFF_ROUTE':
      rejoin(machine);
      break;
    case 'OUTDATED':
      startOver(machine, 'BLOCK_CHANGE');
      break;
    default:
      detour(machine, progress.reason, progress.cell);
  }
}

function finishRoute(machine: NavigationStateMachine, ending: EndReason | undefined): void {
  machine.follower.drop();
  // A search that is pending may yet find a way on, but nothing improves on having arrived.
  if (ending === 'ARRIVED' || (ending !== undefined && !machine.slot.isPending)) machine.end(ending);
  else machine.dropRoute();
}

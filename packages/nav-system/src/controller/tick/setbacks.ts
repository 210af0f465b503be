import type { Point } from '@mobwise/world-core';
import { joinNearby } from '../../following/path-joining';
import type { ReplanReason } from '../../requests/path-query';
import type { NavigationStateMachine } from '../navigation-state-machine';
import type { Setback } from '../stuck-recovery';

/** An edit within this many blocks of a stuck mob's box, or of what a blocked mob's search read, may free it. */
export const WAKE_RANGE = 4;

/** Puts a mob that has left its route back on it, or else searches again. */
export function rejoin(machine: NavigationStateMachine): void {
  const { follower, recovery, target, mob } = machine;
  if (recovery.noteSlip(target.distanceFrom(mob.position))) detour(machine, 'STALLED', follower.segment.to);
  else if (joinNearby(follower, follower.nodes)) machine.invalidation.watchRoute();
  else startOver(machine, 'OFF_ROUTE');
}

/** Gives up the route and any search that would continue it, and searches from where the mob is. */
export function startOver(machine: NavigationStateMachine, reason: ReplanReason): void {
  machine.slot.cancel();
  machine.dropRoute();
  machine.replan(reason);
}

/** Looks for a way round a cell that the mob could not enter. */
export function detour(machine: NavigationStateMachine, cause: Setback, cell: Point): void {
  machine.stalls.reset();
  if (machine.recovery.noteSetback(cause, machine.mob.position, cell, machine.ticks)) startOver(machine, cause);
  else giveUp(machine);
}

/** Looks for a way round whatever has stopped the mob: a jump that it is too slow for, or a cell. */
export function recoverFromStall(machine: NavigationStateMachine): void {
  const { stalls, recovery } = machine;
  const gap = stalls.gapAhead();
  if (gap > 0 && recovery.noteRefusedJump(gap, machine.ticks)) {
    stalls.reset();
    startOver(machine, 'STALLED');
  } else detour(machine, 'STALLED', stalls.cellAhead());
}

/** Acts on a search that found no way round. */
export function failDetour(machine: NavigationStateMachine): void {
  machine.requester.longRange.reset();
  if (machine.recovery.retryFirstWay()) machine.replan('STALLED');
  else giveUp(machine);
}

function giveUp(machine: NavigationStateMachine): void {
  const { position, box } = machine.mob;
  const { cause } = machine.recovery;
  const range = { across: WAKE_RANGE + box.width / 2, upOrDown: WAKE_RANGE };
  // A stalled mob would otherwise be woken by the door that it shuts behind itself.
  machine.invalidation.watchForFreedom([position], range, cause !== 'STALLED');
  machine.end(cause);
}

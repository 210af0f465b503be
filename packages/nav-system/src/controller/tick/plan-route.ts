import type { PathResult } from '@mobwise/nav-core';
import { proofReachOf } from '@mobwise/nav-core/internal';
import { joinAnswer, withExactEnd } from '../../following/path-joining';
import type { Verdict } from '../long-range/long-range-strategy';
import type { NavigationStateMachine } from '../navigation-state-machine';
import { failDetour, WAKE_RANGE } from './setbacks';
import { walkDirectly } from './walk-directly';

/** Takes in an answer that has come, and sends the search that is wanted. With no workers that is answered at once. */
export function planRoute(machine: NavigationStateMachine): void {
  const { requester, ticks } = machine;
  if (machine.slot.pendingReason !== undefined && hasArrivedEarly(machine)) {
    machine.end('ARRIVED');
    return;
  }
  receive(machine, requester.takeAnswer(ticks));
  if (walkDirectly(machine)) return;
  if (requester.sendIfDue(ticks)) receive(machine, requester.takeAnswer(ticks));
}

/** Whether the goal is met before the end of a route: it has come to the mob, or the mob began there. */
function hasArrivedEarly({ follower, mob, target }: NavigationStateMachine): boolean {
  // A new body is not `onGround` until its first tick, so one that is not falling counts too.
  return (follower.motor.supported || mob.velocity.y === 0) && target.isReached;
}

function receive(machine: NavigationStateMachine, result: PathResult | undefined): void {
  if (result === undefined) return;
  if (result.status === 'CANCELLED') machine.end('CLOSED');
  else if (result.status === 'INVALID_REQUEST') machine.end('INVALID_REQUEST', result.reason);
  else if (result.status === 'FAILED') machine.end('SEARCH_FAILED', result.error?.message);
  else adopt(machine, result);
}

/** An answer for an earlier goal is walked too, so that the mob keeps moving, but it decides nothing. */
function adopt(machine: NavigationStateMachine, result: PathResult): void {
  const { requester, follower, target, recovery, settings } = machine;
  const query = machine.slot.query!;
  const { found } = result;
  const isForThisGoal = query.goalVersion === target.version;
  const isCurrent = isForThisGoal && machine.slot.pendingReason === undefined;
  machine.noteAnswer(result);
  const { verdict, nodes } = requester.longRange.judge(result, (place) => target.distanceFrom(place, query.goal));
  const isFinal = verdict !== 'CONTINUE' && verdict !== 'WIDEN';
  if (isFinal && !found && recovery.isAvoiding) {
    failDetour(machine);
    return;
  }

  follower.exact = settings.exact || recovery.zones.length > 0;
  const route = found ? withExactEnd(follower, nodes, query.goal, settings.limits.reachRange) : nodes;
  if (route.length === 0) machine.dropRoute();
  else if (joinAnswer(follower, route, query.seam, query.place)) {
    machine.takeRoute(!found, isFinal && (isCurrent || (found && isForThisGoal)) ? verdict : undefined);
  } else {
    // The mob has outrun the search. The first time, it walks on and asks from further ahead. Then it stops to wait.
    if (query.reason === 'OFF_ROUTE') machine.dropRoute();
    machine.replan('OFF_ROUTE');
    return;
  }

  if (isCurrent) actOnVerdict(machine, verdict, result);
  machine.invalidation.catchUp(query.revision);
  machine.applyEdits();
}

function actOnVerdict(machine: NavigationStateMachine, verdict: Verdict, result: PathResult): void {
  machine.noteProof(verdict === 'UNREACHABLE');
  if (verdict === 'CONTINUE' || verdict === 'WIDEN') {
    machine.slot.want('PARTIAL_CONTINUATION', verdict === 'CONTINUE');
  } else if (verdict !== 'ARRIVED') {
    awaitFreedom(machine, result);
    if (!machine.follower.hasRoute) machine.end(verdict);
  }
}

/** Watches all that a failed search may have read, so that an edit there sets the mob off again. */
function awaitFreedom(machine: NavigationStateMachine, result: PathResult): void {
  const { requester, settings, mob } = machine;
  const { visited, goal, nodes } = result;
  const { maxPathLength } = requester.longRange.limits;
  // Every place that a search expanded is joined to one of its ends by a line of such places.
  const searched = Math.min(visited * (1 + settings.capabilities.jumpGap), maxPathLength);
  const reach = proofReachOf(result);
  const range = {
    across: Math.max(searched, reach) + WAKE_RANGE,
    upOrDown: Math.max(maxPathLength, reach) + WAKE_RANGE,
  };
  const ends = [nodes[0] ?? mob.position, ...(goal === undefined ? [] : [goal])];
  machine.invalidation.watchForFreedom(ends, range, true);
  requester.policy.startCooldown(machine.ticks, visited);
}

import type { CortexRuntime } from '@mobwise/cortex-runtime';
import { CommonBlackboardKeys } from '@mobwise/cortex-sensing';
import type { Inspection } from '@mobwise/protocol';
import { type Entity, type Point, raycast, type VoxelWorld } from '@mobwise/world-core';
import { describeEntries } from '../core/describe-entries';
import { type Guard, isOnBeat, LEASH, NO_QUARRY } from './guard-brain';

/** The share of its height at which an entity has its eyes. */
const EYE_LEVEL = 0.85;

const eyesOf = ({ position: { x, y, z }, box }: Entity): Point => ({ x, y: y + box.height * EYE_LEVEL, z });

function sightLine(world: VoxelWorld, guard: Entity, other: Entity): Inspection['sight'] {
  const [from, to] = [eyesOf(guard), eyesOf(other)];
  const hit = raycast(world, from, to);
  return { from, to: hit?.point ?? to, clear: hit === undefined };
}

/** Why a guard keeps to its round although the intruder is near. Undefined if it simply cannot see them. */
function excuse(guard: Guard, intruder: Entity, isTarget: boolean, isInSight: boolean): string | undefined {
  if (intruder.alive === false) return 'the intruder was caught or has only just come, and is left alone for a while';
  if (!isInSight && !isTarget) return undefined;
  if (!isOnBeat(guard, intruder.position)) return `the intruder is more than ${LEASH} blocks from all of its posts`;
  return isTarget
    ? 'it could not get to the intruder, and waits before it tries again'
    : 'it has not noticed the intruder yet';
}

/** What a guard knows and intends, for the page. `sight` is how far it notices an intruder, in blocks. */
export function inspectGuard(
  guard: Guard & Entity,
  brain: CortexRuntime<Guard>,
  sight: number,
): Omit<Inspection, 'name' | 'navigation'> {
  const { blackboard } = brain;
  const { world, entities } = guard.level;
  const target = blackboard.get(CommonBlackboardKeys.TARGET);
  const intruder = target ?? entities.within(guard.position, sight, [], ['intruder'])[0];
  const line = intruder && sightLine(world, guard, intruder);
  const isInSight = line?.clear === true;
  const reason = intruder && excuse(guard, intruder, target !== undefined, isInSight);
  return {
    reason: brain.explain().replace(NO_QUARRY, reason ?? NO_QUARRY),
    branch: brain.branch,
    blackboard: describeEntries(blackboard),
    sight: line,
    senseRange: sight,
    lastSeen: blackboard.get(CommonBlackboardKeys.LAST_SEEN_POS),
    predicted: blackboard.get(CommonBlackboardKeys.PREDICTED_POS),
  };
}

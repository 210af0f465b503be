// A guard patrols, spots an intruder, chases and strikes. If it loses sight of them it searches where they probably
// went, gives up, and returns. The sensor, goals and tree below are built once and shared by every guard.
import {
  BehaviourKeys,
  BehaviourTree,
  ChaseAction,
  CortexRuntime,
  type CortexRuntimeOptions,
  GoalChooser,
  IdleAction,
  InvestigateLastSeenTargetAction,
  MeleeAttackAction,
  type Mind,
  PatrolAction,
} from '@mobwise/cortex-runtime';
import { type Agent, CommonBlackboardKeys, TargetSensor, VanillaTargetPredicates } from '@mobwise/cortex-sensing';
import type { Entity, Point } from '@mobwise/world-core';

/** What the server gives a guard, besides its body. */
export interface Guard extends Agent {
  readonly posts: readonly Point[];
  /** The index of the one that it makes for first. Default: the nearest. */
  readonly firstPost?: number;
  /** Puts the guard on a cached plan between two of its posts. False if there is none. */
  replayLeg(from: number, to: number): boolean;
  strike(target: Entity): void;
}

export interface GuardBrainOptions extends Pick<CortexRuntimeOptions<Guard>, 'mover' | 'seed' | 'onError'> {
  /** How far off it notices an intruder, in blocks. Once it has, it sees them half as far again. Default 16. */
  readonly sight?: number;
}

/** An intruder who passes behind a post or a tree for no longer than this is not lost. */
const BLINK_TICKS = 8;
/** A guard lets an intruder go who is this far from all of its posts, in blocks. */
export const LEASH = 40;
/** Why a guard is on its round. */
export const NO_QUARRY = 'it has nobody to go after';

// 1. Sense. A sensor that forgets unseen targets takes only those in sight, so walls really hide an intruder.
const sensors = new Map<number, TargetSensor<Guard>>();

function sensorFor(sight: number): TargetSensor<Guard> {
  const sensor =
    sensors.get(sight) ??
    new TargetSensor<Guard>({
      selector: TargetSensor.nearestMatching(sight, VanillaTargetPredicates.ofType('intruder')),
      retargetInterval: 10,
      visibility: TargetSensor.lineOfSight({ range: sight * 1.5 }),
      forgetAfterUnseenTicks: BLINK_TICKS,
    });
  sensors.set(sight, sensor);
  return sensor;
}

// 2. Decide. The highest score wins. A goal whose action finds no route loses 60 for a while, so a guard that cannot
// reach an intruder goes back to its round, and tries again later.
const hasTarget = ({ blackboard }: Mind): boolean => blackboard.has(CommonBlackboardKeys.TARGET);

export function isOnBeat({ posts }: Guard, { x, z }: Point): boolean {
  for (const post of posts) if ((post.x - x) ** 2 + (post.z - z) ** 2 <= LEASH ** 2) return true;
  return false;
}

function sawSomeoneOnItsBeat({ agent, blackboard }: Mind<Guard>): boolean {
  const seen = blackboard.get(CommonBlackboardKeys.LAST_SEEN_POS);
  return seen !== undefined && isOnBeat(agent, seen);
}

const goals = new GoalChooser<Guard>({
  goals: [
    {
      name: 'hunt',
      reason: 'it has spotted an intruder',
      score: (mind) => (hasTarget(mind) && sawSomeoneOnItsBeat(mind) ? 50 : 0),
    },
    {
      name: 'search',
      reason: 'it lost sight of an intruder',
      score: (mind) => (!hasTarget(mind) && sawSomeoneOnItsBeat(mind) ? 30 : 0),
    },
    { name: 'watch', reason: NO_QUARRY, score: () => 10 },
  ],
});

// 3. Act. Each action is offered only when it can start: the attack, for one, when the target is within reach.
const attack = new MeleeAttackAction<Guard>({ windUpTicks: 4, strike: (guard, target) => guard.strike(target) });
const chase = new ChaseAction<Guard>({ pace: 1.3, waitTicks: 0 });
const investigate = new InvestigateLastSeenTargetAction<Guard>({ pace: 1.15 });
const patrol = new PatrolAction<Guard>({
  posts: (guard) => guard.posts,
  firstPost: (guard) => guard.firstPost,
  pauseTicks: 10,
  replayLeg: (guard, from, to) => guard.replayLeg(from, to),
});

const tree = BehaviourTree.first<Guard>(
  BehaviourTree.when('an intruder is within reach', hasTarget, attack),
  BehaviourTree.whenGoal('hunt', chase),
  BehaviourTree.whenGoal('search', investigate),
  BehaviourTree.whenGoal('watch', patrol),
  new IdleAction(),
);

/** All that a guard thinks with. `sight` is how far off it notices an intruder, in blocks. */
export function guardBrain(sight: number): Pick<CortexRuntimeOptions<Guard>, 'sensor' | 'goals' | 'tree'> {
  return { sensor: sensorFor(sight), goals, tree };
}

/** For a host with bodies of its own. Tick it once a tick, before the guard's controller and body. */
export function createGuardBrain(guard: Guard, { sight = 16, ...options }: GuardBrainOptions): CortexRuntime<Guard> {
  return new CortexRuntime({ agent: guard, ...guardBrain(sight), ...options });
}

export type GuardActivity = 'patrol' | 'chase' | 'attack' | 'investigate' | 'return' | 'idle';

export function activityOf(brain: CortexRuntime<Guard>): GuardActivity {
  if (brain.blackboard.has(BehaviourKeys.RETURNING)) return 'return';
  return (brain.action?.name ?? 'idle') as GuardActivity;
}

// What the ready brains have in common. Like a brain, each part is built once and shared by every mob that uses it.
import {
  BehaviourTree,
  type Branch,
  ChaseAction,
  InvestigateLastSeenTargetAction,
  LookAtAction,
  MeleeAttackAction,
  MoveToAction,
  type PeriodicHook,
  WanderAction,
} from '@mobwise/cortex-runtime';
import {
  Blackboard,
  type Selector,
  TargetPrediction,
  TargetSensor,
  type Validity,
  VanillaTargetPredicates,
  type Visibility,
} from '@mobwise/cortex-sensing';
import { boxCollides, type Entity, type Point } from '@mobwise/world-core';
import { distance, storeOf, Trait } from '@mobwise/world-core/internal';
import type { Mob } from '../mob/mob';

/** Where a mob may be sent: onto ground, or into water or air if that is where it lives. */
export function standable(point: Point, { level, body, box }: Mob): boolean {
  const traits = storeOf(level.world).traitsAt(Math.floor(point.x), Math.floor(point.y), Math.floor(point.z));
  const isWet = (traits & Trait.WATER) !== 0;
  const floatsThere = isWet ? body.mode === 'WATER' || body.mode === 'AMPHIBIOUS' : body.mode === 'FLYING';
  if (floatsThere)
    return point.y >= level.world.minY && !(traits & Trait.LAVA) && !boxCollides(level.world, point, box);
  return !isWet && body.mode !== 'WATER' && TargetPrediction.standableIn(level, box)(point);
}

export const canSee: Visibility<Mob> = TargetSensor.lineOfSight();

/** A hunter leaves a target that is over twice this far off, in blocks, for another that is within it. */
const AT_HAND = 3;
/** A selector that is shown this has no target to keep. */
const NO_TARGET = new Blackboard();

/** Takes the nearest entity within the mob's follow range, of the first of these kinds of which there is one. */
export function hunts(kinds: readonly Validity<Mob>[], visibility: Visibility<Mob> = canSee): TargetSensor<Mob> {
  const searches = kinds.map((kind) => ({
    inRange: TargetSensor.nearestMatching<Mob>((mob) => mob.followRange, kind),
    atHand: TargetSensor.nearestMatching<Mob>(AT_HAND, kind),
  }));
  const select: Selector<Mob> = (mob, blackboard, notices) => {
    for (const { inRange, atHand } of searches) {
      const target = inRange(mob, blackboard, notices);
      if (!target) continue;
      const isFarOff = distance(mob.position, target.position) > 2 * AT_HAND;
      return (isFarOff ? atHand(mob, NO_TARGET, notices) : undefined) ?? target;
    }
    return undefined;
  };
  const validity = (entity: Entity, mob: Mob): boolean => kinds.some((kind) => kind(entity, mob));
  return new TargetSensor<Mob>({
    selector: Object.assign(select, { validity }),
    visibility,
    // It keeps a target a little beyond the range at which it takes one, so that it does not dither at the edge.
    forgetBeyond: (mob) => mob.followRange * 1.25,
    forgetAfterUnseenTicks: 100,
  });
}

/** Takes on whoever hurt it, and calls others of its type. */
export function callForHelp(mob: Mob, by: Entity): void {
  if (mob.target !== by && by.type !== mob.type) mob.alert(by);
  mob.target = by;
}

/** It swings at the game's gap of 0.83 blocks, and about once a second. */
export const melee: Branch<Mob> = new MeleeAttackAction<Mob>({
  strike: (mob, victim) => mob.strike(victim),
  onSwing: (mob) => mob.swing(),
  engageReach: 0.83,
  verticalReach: 0,
  reach: 1.5,
  windUpTicks: 2,
  cooldownTicks: 18,
});

/** Runs at its target with its eyes on it, and searches for one that it has lost, or for the cause of a noise. */
export const pursue: Branch<Mob> = BehaviourTree.first<Mob>(
  new ChaseAction<Mob>({ repathTicks: 4, repathTicksPerBlock: 4 }),
  new InvestigateLastSeenTargetAction<Mob>({ standable }),
  new LookAtAction<Mob>(),
);

const PLAYERS = VanillaTargetPredicates.ofType('player');

/** Now and then, looks at a player who is near. */
export const glance: Branch<Mob> = new LookAtAction<Mob>({
  name: 'glance',
  at: (mind) =>
    mind.agent.level.entities.within(mind.agent.position, 8, [], PLAYERS.types).find((each) => each !== mind.agent),
  durationTicks: 50,
  restTicks: 60,
});

/** Goes to the `DESTINATION` that the host has set, or else strolls, near its home if it has one. */
export function roam(radius: number, pauseTicks: number): Branch<Mob> {
  const stroll = new WanderAction<Mob>({
    // A giant would hardly leave the spot within a small mob's radius.
    radius: ({ box }) => Math.max(radius, 3 * box.width),
    pauseTicks,
    home: ({ agent }) => agent.home,
    standable,
  });
  return BehaviourTree.first<Mob>(new MoveToAction<Mob>(), stroll, glance);
}

/** Makes a home of wherever the mob is, if it has none. */
export const settle: PeriodicHook<Mob> = {
  intervalTicks: 1200,
  run({ agent }) {
    agent.home ??= agent.position;
  },
};

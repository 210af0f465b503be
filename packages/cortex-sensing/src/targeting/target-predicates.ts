import type { Entity } from '@mobwise/world-core';
import { requireFunction, spellingsOf } from '@mobwise/world-core/internal';
import type { Agent } from '../agent';
import { touchesWater } from '../water';

/** Whether an agent may take an entity as its target. Any function of that form will do. */
export interface Validity<A extends Agent = Agent> {
  (entity: Entity, agent: A): boolean;
  /** If it accepts only these types, a scan passes over all others without looking at them. */
  readonly types?: readonly string[] | undefined;
}

/** A validity that composes. It accepts only living entities. */
export interface TargetPredicate {
  (entity: Entity, agent?: Agent): boolean;
  readonly types: readonly string[] | undefined;
  or(other: Validity): TargetPredicate;
  and(other: Validity): TargetPredicate;
  negate(): TargetPredicate;
}

function predicate(test: Validity, types?: readonly string[]): TargetPredicate {
  const accepts = (entity: Entity, agent?: Agent): boolean => entity.alive && test(entity, agent as Agent);
  return Object.assign(accepts, {
    types,
    or(other: Validity): TargetPredicate {
      requireFunction('other', other);
      const either = types && other.types && [...types, ...other.types];
      return predicate((entity, agent) => test(entity, agent) || other(entity, agent), either);
    },
    and(other: Validity): TargetPredicate {
      requireFunction('other', other);
      return predicate((entity, agent) => test(entity, agent) && other(entity, agent), types ?? other.types);
    },
    negate: (): TargetPredicate => predicate((entity, agent) => !test(entity, agent)),
  });
}

function ofType(...types: string[]): TargetPredicate {
  if (types.some((type) => typeof type !== 'string')) throw new TypeError('types must be strings');
  const spellings = types.flatMap(spellingsOf);
  return predicate((entity) => spellings.includes(entity.type), types);
}

/** Creative and spectator, by name and by the game's numbers. */
const UNTOUCHABLE_MODES: readonly unknown[] = ['creative', 'spectator', 'CREATIVE', 'SPECTATOR', 1, 3];

export function isUntouchable({ gameMode }: Entity): boolean {
  return gameMode !== undefined && UNTOUCHABLE_MODES.includes(gameMode);
}

function isOnLand(entity: Entity, agent: Agent | undefined): boolean {
  const level = agent?.level ?? (entity as Partial<Agent>).level;
  return level === undefined || !touchesWater(level.world, entity);
}

/** The game's own targeting rules, and ways to state others. */
export const VanillaTargetPredicates: {
  /** Not in creative or spectator mode. */
  players(): TargetPredicate;
  /** Villagers and wandering traders. */
  abstractVillagers(): TargetPredicate;
  ironGolems(): TargetPredicate;
  /** Water is looked for in the level of the agent that asks. */
  babyTurtlesOnLand(): TargetPredicate;
  /** With or without the `minecraft:` namespace, on either side. */
  ofType(...types: string[]): TargetPredicate;
  /** Makes any test composable. */
  matching(test: Validity): TargetPredicate;
} = {
  players: () => ofType('player').and((entity) => !isUntouchable(entity)),
  abstractVillagers: () => ofType('villager', 'wandering_trader'),
  ironGolems: () => ofType('iron_golem'),
  babyTurtlesOnLand: () => ofType('turtle').and((entity, agent) => entity.baby === true && isOnLand(entity, agent)),
  ofType,
  matching: (test) => predicate(requireFunction('test', test), test.types),
};

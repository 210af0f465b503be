import type { Entity } from '@mobwise/world-core';
import { distanceSquared, requireFunction } from '@mobwise/world-core/internal';
import { type Agent, isSameEntity, type Range, rangeFor, requireRange } from '../agent';
import type { Blackboard } from '../blackboard/blackboard';
import { CommonBlackboardKeys } from '../blackboard/common-keys';
import type { Visibility } from './line-of-sight';
import type { Validity } from './target-predicates';

/** Chooses an agent's target. The current one, if it is still valid, is on the blackboard under `TARGET`. */
export interface Selector<A extends Agent = Agent> {
  /** `notices` is given by a sensor that forgets targets, which will refuse a new target that fails it. */
  (agent: A, blackboard: Blackboard, notices?: Visibility): Entity | null | undefined;
  /** Tested on the current target every tick. When it fails, the selector runs at once. */
  readonly validity?: Validity<A>;
}

export function nearestMatching<A extends Agent = Agent>(range: Range<A>, validity: Validity<A>): Selector<A> {
  requireRange('range', range);
  requireFunction('validity', validity);
  const scratch: Entity[] = [];

  const select = (agent: A, blackboard: Blackboard, notices?: Visibility): Entity | undefined => {
    const current = blackboard.get(CommonBlackboardKeys.TARGET);
    if (current?.alive && validity(current, agent)) return current;

    while (scratch.length > 0) scratch.pop();
    const radius = rangeFor(range, agent);
    const candidates = agent.level.entities.within(agent.position, radius, scratch, validity.types);
    let nearest: Entity | undefined;
    let nearestSquared = radius * radius;
    for (let i = 0; i < candidates.length; i++) {
      const entity = candidates[i]!;
      const squared = distanceSquared(entity.position, agent.position);
      // Ties go to the lower id, so that the choice does not depend on the order of the index.
      const isNearer = squared < nearestSquared || (squared === nearestSquared && !(nearest && nearest.id < entity.id));
      if (!isNearer || !entity.alive || isSameEntity(entity, agent) || !validity(entity, agent)) continue;
      if (notices !== undefined && !notices(agent, entity)) continue;
      nearest = entity;
      nearestSquared = squared;
    }
    return nearest;
  };
  return Object.assign(select, { validity });
}

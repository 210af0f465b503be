// Who hears a noise or an alert, and what each listener makes of it.
import type { Entity, Point } from '@mobwise/world-core';
import { distanceSquared, requireFunction, requireNumber, requirePoint } from '@mobwise/world-core/internal';
import { type Agent, copyOf, isSameEntity, type Level } from '../agent';
import type { Blackboard } from '../blackboard/blackboard';
import { forgetSighting, CommonBlackboardKeys as Keys } from '../blackboard/common-keys';
import { type Validity, VanillaTargetPredicates } from '../targeting/target-predicates';
import { assignTarget } from '../targeting/tracking';

export interface NoiseOptions {
  /** How far it carries, in blocks. Default 16. */
  readonly range?: number;
  /** Whoever made it, and so does not investigate it. */
  readonly source?: Entity;
}

export interface AlertOptions<A extends Agent = Agent> {
  /** How far from the agent it carries, in blocks. Default 16. */
  readonly range?: number;
  /** Who is told. Default: entities of the agent's own type. */
  readonly allies?: Validity<A>;
}

const DEFAULT_RANGE = 16;

function livingWithin(level: Level, centre: Point, range: number, types?: readonly string[]): Entity[] {
  requireNumber('range', range, 0);
  return level.entities
    .within(centre, range, [], types)
    .filter((entity) => entity.alive && distanceSquared(entity.position, centre) <= range * range);
}

export function listenersOf(level: Level, position: Point, { range = DEFAULT_RANGE, source }: NoiseOptions): Entity[] {
  requirePoint(position, 'position');
  return livingWithin(level, position, range).filter((entity) => entity !== source);
}

export function alliesOf<A extends Agent>(agent: A, target: Entity, options: AlertOptions<A>): Entity[] {
  const { range = DEFAULT_RANGE, allies = VanillaTargetPredicates.ofType(agent.type) } = options;
  requirePoint(target?.position, 'target.position');
  requireFunction('allies', allies);
  return livingWithin(agent.level, agent.position, range, allies.types).filter(
    (entity) => !isSameEntity(entity, agent) && !isSameEntity(entity, target) && allies(entity, agent),
  );
}

/** Records a noise as a sighting of nobody, which a search then follows up. */
export function hearNoise(blackboard: Blackboard, position: Point, tick: number): void {
  if (blackboard.get(Keys.TARGET)?.alive) return;
  forgetSighting(blackboard);
  blackboard.set(Keys.LAST_SEEN_POS, copyOf(position));
  blackboard.set(Keys.LAST_SEEN_TICK, tick);
  blackboard.set(Keys.HEARD_NOISE, true);
}

export function hearAlert(blackboard: Blackboard, target: Entity): void {
  if (target.alive && !blackboard.get(Keys.TARGET)?.alive) assignTarget(blackboard, target);
}

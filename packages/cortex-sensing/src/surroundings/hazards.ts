import type { Entity, Point } from '@mobwise/world-core';
import { distanceSquared, requireFunction, requireNumber, spellingsOf } from '@mobwise/world-core/internal';
import { type Agent, isSameEntity } from '../agent';
import type { Blackboard } from '../blackboard/blackboard';
import type { BlackboardKey } from '../blackboard/blackboard-key';
import type { Sensor } from '../sensor';
import type { Validity } from '../targeting/target-predicates';

export interface DangerOptions<A extends Agent = Agent> {
  /** Which entities are dangers. Default: those of the agent's `hazardTypes`. */
  readonly danger?: Validity<A>;
  /** In blocks. Default 5. */
  readonly range?: number;
}

const DEFAULT_RANGE = 5;
/** The push of a danger at no distance. It falls in a straight line to nothing at the edge of the range. */
const STRONGEST_PUSH = 1.25;
const NO_ENTITIES: readonly Entity[] = [];

function check<A extends Agent>({ danger, range = DEFAULT_RANGE }: DangerOptions<A>): void {
  if (danger !== undefined) requireFunction('danger', danger);
  requireNumber('range', range, 0);
}

function dangersNear<A extends Agent>(agent: A, options: DangerOptions<A>): readonly Entity[] {
  check(options);
  const { danger, range = DEFAULT_RANGE } = options;
  const types = danger ? danger.types : (agent.hazardTypes ?? []);
  if (types?.length === 0) return NO_ENTITIES;
  const nearby = agent.level.entities.within(agent.position, range, undefined, types);
  return nearby.filter((entity) => {
    if (!entity.alive || isSameEntity(entity, agent)) return false;
    if (distanceSquared(entity.position, agent.position) > range * range) return false;
    return danger ? danger(entity, agent) : spellingsOf(entity.type).some((type) => types!.includes(type));
  });
}

/** The way straight back from where the agent faces, as a unit vector. */
function backwardsOf(agent: Agent): Point {
  const { x, z } = agent.facing ?? agent.velocity;
  const length = Math.hypot(x, z);
  return length === 0 ? { x: 1, y: 0, z: 0 } : { x: -x / length, y: 0, z: -z / length };
}

/** The danger scan. */
export const MovementController: {
  /** Whether any living danger is within range. Dangers on opposite sides do not cancel. */
  hasNearbyDangerEntity<A extends Agent>(agent: A, options?: DangerOptions<A>): boolean;
  /** The sum of their pushes, for steering: each points away from a danger, and is stronger the nearer that is. */
  dangerRepulsion<A extends Agent>(agent: A, options?: DangerOptions<A>): Point;
} = {
  hasNearbyDangerEntity: (agent, options = {}) => dangersNear(agent, options).length > 0,

  dangerRepulsion(agent, options = {}) {
    const here = agent.position;
    const push = { x: 0, y: 0, z: 0 };
    for (const { position } of dangersNear(agent, options)) {
      const distance = Math.sqrt(distanceSquared(here, position));
      const isOnTop = distance === 0;
      const away = isOnTop
        ? backwardsOf(agent)
        : { x: here.x - position.x, y: here.y - position.y, z: here.z - position.z };
      const scale = STRONGEST_PUSH * (isOnTop ? 1 : 1 / distance - 1 / (options.range ?? DEFAULT_RANGE));
      push.x += away.x * scale;
      push.y += away.y * scale;
      push.z += away.z * scale;
    }
    return push;
  },
};

/** Writes `MovementController.hasNearbyDangerEntity` to a key, every tick. */
export class HazardSensor<A extends Agent = Agent> implements Sensor<A> {
  private readonly options: DangerOptions<A>;

  constructor(
    private readonly key: BlackboardKey<boolean>,
    options: DangerOptions<A> = {},
  ) {
    if (typeof key?.slot !== 'number') throw new TypeError('key must come from BlackboardKey.of');
    check(options);
    this.options = { ...options };
  }

  tick(agent: A, blackboard: Blackboard): void {
    blackboard.set(this.key, MovementController.hasNearbyDangerEntity(agent, this.options));
  }
}

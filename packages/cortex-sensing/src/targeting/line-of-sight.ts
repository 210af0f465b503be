import type { Entity } from '@mobwise/world-core';
import { castRay, distanceSquared, requireNumber, requirePositive, storeOf } from '@mobwise/world-core/internal';
import { type Agent, eyeLevelOf } from '../agent';

/** Whether an agent perceives an entity. */
export type Visibility<A extends Agent = Agent> = (agent: A, target: Entity) => boolean;

export interface LineOfSightOptions {
  /** From eye to eye, in blocks. Default 128, as in the game. */
  readonly range?: number;
  /** The whole horizontal angle that the agent sees, in degrees. Default 360. */
  readonly fieldOfView?: number;
}

/** A heading shorter than this gives no direction. */
const LEAST_HEADING = 1e-4;

const eye = { x: 0.5, y: 0.5, z: 0.5 };
const targetEye = { x: 0.5, y: 0.5, z: 0.5 };

function placeAtEye(out: typeof eye, entity: Entity): void {
  out.x = entity.position.x;
  out.y = eyeLevelOf(entity);
  out.z = entity.position.z;
}

/** An agent with no heading sees all round, and so does any agent what it is touching. */
function isInView(agent: Agent, target: Entity, leastCosine: number): boolean {
  const { x, z } = agent.facing ?? agent.velocity;
  const dx = target.position.x - agent.position.x;
  const dz = target.position.z - agent.position.z;
  const heading = Math.sqrt(x * x + z * z);
  const distance = Math.sqrt(dx * dx + dz * dz);
  if (heading < LEAST_HEADING || distance <= (agent.box.width + target.box.width) / 2) return true;
  return x * dx + z * dz >= leastCosine * heading * distance;
}

export function lineOfSight({ range = 128, fieldOfView = 360 }: LineOfSightOptions = {}): Visibility {
  requireNumber('range', range, 0);
  if (requirePositive('fieldOfView', fieldOfView) > 360) {
    throw new RangeError(`fieldOfView must be at most 360 degrees, not ${fieldOfView}`);
  }
  const leastCosine = Math.cos((fieldOfView * Math.PI) / 360);
  return (agent, target) => {
    placeAtEye(eye, agent);
    placeAtEye(targetEye, target);
    const squared = distanceSquared(eye, targetEye);
    // A ray to a position that is not finite would never end.
    if (!Number.isFinite(squared) || squared > range * range) return false;
    if (fieldOfView < 360 && !isInView(agent, target, leastCosine)) return false;
    return castRay(storeOf(agent.level.world), eye, targetEye) >= 1;
  };
}

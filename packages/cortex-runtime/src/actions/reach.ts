import { type Agent, BlackboardKey, TargetSensor } from '@mobwise/cortex-sensing';
import type { Entity } from '@mobwise/world-core';

/** The widest gaps between two boxes that a blow crosses, in blocks. */
export interface Reach {
  readonly sideways: number;
  readonly vertical: number;
}

/** Where a melee attack tells a chase how near it must get for a swing to begin. */
export const ENGAGE_REACH: BlackboardKey<Reach> = BlackboardKey.of<Reach>('_engage_reach');

export const hasClearLine: (agent: Agent, target: Entity) => boolean = TargetSensor.lineOfSight();

export function isLevelWith({ position, box }: Agent, target: Entity, vertical: number): boolean {
  const { y } = target.position;
  return y <= position.y + box.height + vertical && y + target.box.height >= position.y - vertical;
}

export function canHit(agent: Agent, target: Entity, reach: Reach): boolean {
  const sideways = (agent.box.width + target.box.width) / 2 + reach.sideways;
  return (
    Math.abs(target.position.x - agent.position.x) <= sideways &&
    Math.abs(target.position.z - agent.position.z) <= sideways &&
    isLevelWith(agent, target, reach.vertical) &&
    hasClearLine(agent, target)
  );
}

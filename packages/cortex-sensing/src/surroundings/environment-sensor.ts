import { blockLightAt, type Entity, type Point, skyLightAt } from '@mobwise/world-core';
import { requireFinite } from '@mobwise/world-core/internal';
import type { Agent, Level } from '../agent';
import { touchesWater } from '../water';

const DAY_TICKS = 24_000;
const NOON = 6000;
/** Feet sink this far into mud and soul sand, whose own cells are dark. */
const SINKING = 0.125;

/** How many levels the sky's light has lost, from 0 by day to 11 at night, on the game's curve for clear weather. */
function skyDimming(timeOfDay: number): number {
  const days = (timeOfDay - NOON) / DAY_TICKS;
  const sinceNoon = days - Math.floor(days);
  const sunTurn = (2 * sinceNoon + 0.5 - Math.cos(sinceNoon * Math.PI) / 2) / 3;
  const daylight = 0.5 + 2 * Math.min(Math.max(Math.cos(sunTurn * 2 * Math.PI), -0.25), 0.25);
  return Math.floor((1 - daylight) * 11);
}

function feetOf({ position }: Entity): Point {
  return { x: position.x, y: position.y + SINKING, z: position.z };
}

function daylightAt({ world, timeOfDay = NOON, hasSky = true }: Level, point: Point): number {
  return hasSky ? (skyLightAt(world, point) ?? 0) - skyDimming(requireFinite('timeOfDay', timeOfDay)) : 0;
}

/** Questions about an agent's surroundings that are cheap enough to ask wherever the answer is needed. */
export const EnvironmentSensor: {
  /** At its feet, from 0 to 15: the brighter of block light and the sky's at this hour. 0 in an unloaded chunk. */
  lightLevel(agent: Agent): number;
  /** Whether that light is at most `threshold`. The default, 4, is what the open sky gives at midnight. */
  isInDarkness(agent: Agent, threshold?: number): boolean;
  /** Whether water reaches its body or its eyes. */
  isInWater(agent: Agent): boolean;
  /** In [0, 1]. An entity that states no health, or no maximum above zero, counts as whole. */
  healthFraction(entity: Entity): number;
} = {
  lightLevel(agent) {
    const feet = feetOf(agent);
    return Math.max(daylightAt(agent.level, feet), blockLightAt(agent.level.world, feet) ?? 0);
  },

  isInDarkness(agent, threshold = 4) {
    requireFinite('threshold', threshold);
    const feet = feetOf(agent);
    return daylightAt(agent.level, feet) <= threshold && (blockLightAt(agent.level.world, feet) ?? 0) <= threshold;
  },

  isInWater: (agent) => touchesWater(agent.level.world, agent),

  healthFraction({ health, maxHealth }) {
    if (health === undefined || maxHealth === undefined || !(maxHealth > 0)) return 1;
    const fraction = health / maxHealth;
    return fraction < 1 ? Math.max(fraction, 0) : 1;
  },
};

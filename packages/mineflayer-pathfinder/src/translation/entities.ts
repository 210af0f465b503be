import { type Influence, Influences } from '@mobwise/nav-core';
import { Vec3 } from 'vec3';
import type { XYZCoordinates } from '../move';
import { FORBIDDEN, type Movements } from '../movements/movements';

/** Entities that are merely in the way count within this many blocks. Further ones move before the bot gets there. */
const ENTITY_RANGE = 16;
/** Every zone is weighed at every place of a search, so only the nearest are passed on. */
const MAX_ZONES = 96;
/** The cells this near to an entity that the bot is following are that entity's own. */
const QUARRY_RANGE = 2;

/** The cells of `entityIntersections` as zones. `quarry` is where the entity is that the bot is following, if any. */
export function entityZones(movements: Movements, start: XYZCoordinates, quarry?: Vec3): Influence[] {
  if (!movements.allowEntityDetection) return [];
  const origin = new Vec3(start.x, start.y, start.z);
  return Object.entries(movements.entityIntersections)
    .map(([key, count]) => {
      const cell = new Vec3(...(key.split(',').map(Number) as [number, number, number]));
      return { cell, cost: count * movements.entityCost, distance: cell.distanceTo(origin) };
    })
    .filter(
      ({ cell, cost, distance }) =>
        cost >= FORBIDDEN ||
        (cost > 0 && distance <= ENTITY_RANGE && !(quarry && cell.distanceTo(quarry) <= QUARRY_RANGE)),
    )
    .sort((a, b) => a.distance - b.distance)
    .slice(0, MAX_ZONES)
    .map(({ cell, cost }) => Influences.zone(cell, cell, cost < FORBIDDEN ? cost : undefined));
}

import { Influences, type NavigatorSettings } from '@mobwise/mineflayer';
import { buildingItemFault, plannerNames } from '@mobwise/mineflayer/internal';
import type { CostFunction, Influence } from '@mobwise/nav-core';
import { Vec3 } from 'vec3';
import { FORBIDDEN, type Movements } from '../movements/movements';

/** The planner keeps out of these by itself. Naming them again would only make the bot follow its route cell by cell. */
const ALWAYS_AVOIDED = /^minecraft:(fire|lava|cobweb)$/;
/** Entities that are merely in the way count within this many blocks. Further ones move before the bot gets there. */
const ENTITY_RANGE = 16;
/** Every zone is weighed at every place of a search, so only the nearest are passed on. */
const MAX_ZONES = 96;
/** The cells this near to an entity that the bot is following are that entity's own. */
const QUARRY_RANGE = 2;
const DEEPEST_PLUNGE = 64;

type Closures = Record<'step' | 'dig' | 'place', CostFunction>;
/** The same functions are given each time, so that settings which have not changed compare as equal. */
const knownClosures = new WeakMap<Movements, Closures>();

function closuresOf(movements: Movements): Closures {
  const price =
    (method: 'exclusionStep' | 'exclusionBreak' | 'exclusionPlace', layers: readonly number[]): CostFunction =>
    ({ x, y, z }) => {
      const cell = { x: Math.floor(x), y: Math.round(y), z: Math.floor(z) };
      const blocks = layers.map((dy) => movements.getBlock(cell, 0, dy, 0)).filter(({ position }) => position);
      const cost = blocks.reduce((total, block) => total + (movements[method](block) || 0), 0);
      return cost < FORBIDDEN ? cost : Number.POSITIVE_INFINITY;
    };
  const closures = knownClosures.get(movements) ?? {
    step: price('exclusionStep', [0, 1]),
    dig: price('exclusionBreak', [0]),
    place: price('exclusionPlace', [0]),
  };
  knownClosures.set(movements, closures);
  return closures;
}

/** The cells of `entityIntersections` as zones. `quarry` is where the entity is that the bot is following, if any. */
export function entityZones(movements: Movements, start: Vec3, quarry?: Vec3): Influence[] {
  if (!movements.allowEntityDetection) return [];
  return Object.entries(movements.entityIntersections)
    .map(([key, count]) => {
      const cell = new Vec3(...(key.split(',').map(Number) as [number, number, number]));
      return { cell, cost: count * movements.entityCost, distance: cell.distanceTo(start) };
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

/** Reads only fields, and methods that the real package's `Movements` has too, since a plugin may pass one of those. */
export function navigatorSettings(movements: Movements, zones: readonly Influence[]): NavigatorSettings {
  const { canOpenDoors, allowSprinting, blocksCantBreak } = movements;
  const { registry } = movements.bot;
  const closures = closuresOf(movements);
  const maxFall = Math.min(Math.max(movements.maxDropDown - 1, 0), 1024);
  const avoided = plannerNames(registry, movements.blocksToAvoid).filter((name) => !ALWAYS_AVOIDED.test(name));
  const scaffolding = movements.scafoldingBlocks.flatMap((id) => registry.items[id]?.name ?? []);
  const opens = Boolean(canOpenDoors);
  return {
    sprint: Boolean(allowSprinting),
    sprintJump: Boolean(allowSprinting && movements.allowParkour),
    capabilities: {
      openDoors: opens,
      openGates: opens,
      openTrapdoors: opens,
      climb: movements.climbables.size > 0,
      jumpGap: !movements.allowParkour ? 0 : allowSprinting ? 3 : 1,
      maxFall,
      maxFallIntoWater: movements.infiniteLiquidDropdownDistance ? Math.max(maxFall, DEEPEST_PLUNGE) : maxFall,
    },
    // A swim is priced in time, and takes twice as long as a walk even when the user adds nothing.
    profile: { costs: { WATER: movements.liquidCost < FORBIDDEN ? 1 + movements.liquidCost : -1 } },
    influences: [
      ...zones,
      ...(avoided.length > 0 ? [Influences.avoidBlocks(avoided, { radius: 0 })] : []),
      ...(movements.exclusionAreasStep.length > 0 ? [Influences.custom(closures.step)] : []),
    ],
    dig: Boolean(movements.canDig) && {
      protect: plannerNames(registry, blocksCantBreak),
      protectDefaults: blocksCantBreak.has(registry.blocksByName.chest!.id),
      allowFlow: !movements.dontCreateFlow,
      allowFallingBlocks: !movements.dontMineUnderFallingBlock,
      costFactor: movements.digCost,
      cost: movements.exclusionAreasBreak.length > 0 ? closures.dig : undefined,
    },
    place: movements.scafoldingBlocks.length > 0 && {
      blocks: scaffolding.filter((name) => name in registry.blocksByName && !buildingItemFault(registry, name)),
      towers: Boolean(movements.allow1by1towers),
      costFactor: movements.placeCost,
      cost: movements.exclusionAreasPlace.length > 0 ? closures.place : undefined,
    },
  };
}

import { Influences, type NavigatorSettings } from '@mobwise/mineflayer';
import { buildingItemFault, plannerNames } from '@mobwise/mineflayer/internal';
import type { Influence } from '@mobwise/nav-core';
import { FORBIDDEN, type Movements } from '../movements/movements';
import { closuresOf } from './closures';

/** The planner keeps out of these by itself. Naming them again would only make the bot follow its route cell by cell. */
const ALWAYS_AVOIDED = /^minecraft:(fire|lava|cobweb)$/;
const DEEPEST_PLUNGE = 64;

/** Reads only fields, and methods that the real package's `Movements` has too, since a plugin may pass one of those. */
export function navigatorSettings(movements: Movements, zones: readonly Influence[]): NavigatorSettings {
  const { canOpenDoors, allowSprinting, blocksCantBreak } = movements;
  const { registry } = movements.bot;
  const closures = closuresOf(movements);
  const maxFall = Math.min(Math.max(movements.maxDropDown - 1, 0), 1024);
  const avoided = plannerNames(registry, movements.blocksToAvoid).filter((name) => !ALWAYS_AVOIDED.test(name));
  const scaffolding = movements.scafoldingBlocks.flatMap((id) => registry.items[id]?.name ?? []);
  const opens = Boolean(canOpenDoors) && movements.openable.size > 0;
  const digs = Boolean(movements.canDig) && movements.digCost < FORBIDDEN;
  const places = movements.scafoldingBlocks.length > 0 && movements.placeCost < FORBIDDEN;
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
      ...(closures.step ? [Influences.custom(closures.step)] : []),
    ],
    dig: digs && {
      protect: plannerNames(registry, blocksCantBreak),
      protectDefaults: blocksCantBreak.has(registry.blocksByName.chest!.id),
      allowFlow: !movements.dontCreateFlow || !movements.liquids.has(registry.blocksByName.water!.id),
      allowFallingBlocks: !movements.dontMineUnderFallingBlock || movements.gravityBlocks.size === 0,
      costFactor: movements.digCost,
      cost: closures.dig,
    },
    place: places && {
      blocks: scaffolding.filter((name) => name in registry.blocksByName && !buildingItemFault(registry, name)),
      towers: Boolean(movements.allow1by1towers),
      costFactor: movements.placeCost,
      cost: closures.place,
    },
  };
}

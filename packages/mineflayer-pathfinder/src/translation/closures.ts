import type { CostFunction } from '@mobwise/nav-core';
import { FORBIDDEN, Movements, type SafeBlock } from '../movements/movements';

/** The user's own rules in a `Movements`, as cost functions. Each is undefined if there is no such rule. */
type Closures = Record<'step' | 'dig' | 'place', CostFunction | undefined>;

/** The same functions are given each time, so that settings which have not changed compare as equal. */
const known = new WeakMap<Movements, Record<keyof Closures, CostFunction>>();

/** Sums `price` over the loaded blocks that lie `layers` above a place. */
function costOf(movements: Movements, layers: readonly number[], price: (block: SafeBlock) => number): CostFunction {
  return ({ x, y, z }) => {
    const cell = { x: Math.floor(x), y: Math.round(y), z: Math.floor(z) };
    const blocks = layers.map((dy) => movements.getBlock(cell, 0, dy, 0)).filter(({ position }) => position);
    const cost = blocks.reduce((total, block) => total + (price(block) || 0), 0);
    return cost < FORBIDDEN ? cost : Number.POSITIVE_INFINITY;
  };
}

/** Whether `safeToBreak` may refuse more than the planner does: it is overridden, or a set that it reads has grown. */
function hasOwnDigRules(movements: Movements): boolean {
  const { blocks } = movements.bot.registry;
  const hasOthers = (ids: Set<number>, usual: RegExp): boolean =>
    [...ids].some((id) => blocks[id] !== undefined && !usual.test(blocks[id].name));
  return (
    (movements instanceof Movements && movements.safeToBreak !== Movements.prototype.safeToBreak) ||
    hasOthers(movements.gravityBlocks, /(sand|gravel|concrete_powder)$/) ||
    hasOthers(movements.liquids, /(water|lava)$/)
  );
}

export function closuresOf(movements: Movements): Closures {
  const functions = known.get(movements) ?? {
    step: costOf(movements, [0, 1], (block) => movements.exclusionStep(block)),
    dig: costOf(movements, [0], (block) =>
      hasOwnDigRules(movements) && !movements.safeToBreak(block) ? FORBIDDEN : movements.exclusionBreak(block),
    ),
    place: costOf(movements, [0], (block) => movements.exclusionPlace(block)),
  };
  known.set(movements, functions);
  return {
    step: movements.exclusionAreasStep.length > 0 ? functions.step : undefined,
    dig: movements.exclusionAreasBreak.length > 0 || hasOwnDigRules(movements) ? functions.dig : undefined,
    place: movements.exclusionAreasPlace.length > 0 ? functions.place : undefined,
  };
}

import { type Fault, FULL_AIR, numberFault } from '@mobwise/world-core/internal';

/** How hard a search tries. */
export interface GroundSearchLimits {
  /** The longest route, in blocks travelled, whatever its terrain costs. May be `Infinity`. */
  readonly maxPathLength: number;
  /** The most places to expand. May be `Infinity`. By default it grows with the square of `maxPathLength`. */
  readonly maxVisited: number;
  /** How near to a point counts as reaching it, in blocks in a straight line. */
  readonly reachRange: number;
  /** 1 finds the cheapest route. More is quicker, and at worst about that many times dearer. */
  readonly heuristicWeight: number;
  /** The ticks for which a mob that floats can stay under water, swimming as fast as a player. May be `Infinity`. */
  readonly breath?: number;
  /** The ticks of that breath that are already spent at the start. */
  readonly breathSpent?: number;
}

const DEFAULT_PATH_LENGTH = 64;
/** On real terrain, routes come out about 1.5% dearer than the best for a third of the work. */
const DEFAULT_WEIGHT = 1.3;

export function resolveLimits(given: Partial<GroundSearchLimits> | undefined): Required<GroundSearchLimits> {
  const maxPathLength = given?.maxPathLength ?? DEFAULT_PATH_LENGTH;
  return {
    maxPathLength,
    // This allows about twenty floors over the whole range, so on the ground the length limit ends a search first.
    maxVisited: given?.maxVisited ?? Math.max(4096, Math.ceil(64 * maxPathLength ** 2)),
    reachRange: given?.reachRange ?? 0,
    heuristicWeight: given?.heuristicWeight ?? DEFAULT_WEIGHT,
    breath: given?.breath ?? FULL_AIR,
    breathSpent: given?.breathSpent ?? 0,
  };
}

export const DEFAULT_LIMITS: GroundSearchLimits = resolveLimits(undefined);

export const GroundSearchLimits: { ofPathLength(maxPathLength: number): GroundSearchLimits } = Object.freeze({
  ofPathLength: (maxPathLength: number) => Object.freeze(resolveLimits({ maxPathLength })),
});

export function limitsFault(limits: Required<GroundSearchLimits>): Fault {
  return (
    numberFault('limits.maxPathLength', limits.maxPathLength, 0, Number.POSITIVE_INFINITY) ??
    numberFault('limits.maxVisited', limits.maxVisited, 0, Number.POSITIVE_INFINITY) ??
    numberFault('limits.breath', limits.breath, 0, Number.POSITIVE_INFINITY) ??
    numberFault('limits.breathSpent', limits.breathSpent, 0, Number.MAX_VALUE) ??
    numberFault('limits.reachRange', limits.reachRange, 0, Number.MAX_VALUE) ??
    numberFault('limits.heuristicWeight', limits.heuristicWeight, 0, 1000)
  );
}

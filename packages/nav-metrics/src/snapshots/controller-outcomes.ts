import { countsSince, reading, shareOf, sumOf } from './counts';

export const OUTCOMES = ['completed', 'stuck', 'failed', 'cancelled'] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** Reasons for ending that have a counter of their own. */
const SETBACKS = ['gaveUp', 'chunkUnloaded', 'doorRefused', 'editRefused'] as const;
export type Setback = (typeof SETBACKS)[number];

export const OUTCOME_COUNTERS = [...OUTCOMES, ...SETBACKS, 'travelling', 'unreachableTargets'] as const;

/** How navigations ended. A new target is not an ending. */
export interface ControllerOutcomes {
  readonly completed: number;
  readonly stuck: number;
  readonly failed: number;
  readonly cancelled: number;
  /** The sum of the four outcomes. */
  readonly total: number;
  /** The outcomes of navigations that began away from their goal, and every stall. */
  readonly travelling: number;
  /** Targets proved out of reach. The controller stays PARTIAL, so these are no part of `total`. */
  readonly unreachableTargets: number;
  /** Navigations that ended as GAVE_UP. They are PARTIAL too, and no part of `total`. */
  readonly gaveUp: number;
  /** Navigations that ended as CHUNK_UNLOADED. They are PARTIAL too, and no part of `total`. */
  readonly chunkUnloaded: number;
  /** Navigations that ended as DOOR_REFUSED. They are among the `stuck`. */
  readonly doorRefused: number;
  /** Navigations that ended as EDIT_REFUSED. They are among the `stuck` too. */
  readonly editRefused: number;
  /** `stuck / total`, which mobs that already stand on their goal dilute. */
  readonly stallRate: number;
  /** `stuck / travelling`: the one to alarm on. It is never below `stallRate`. */
  readonly travelStallRate: number;
  since(earlier: ControllerOutcomes): ControllerOutcomes;
}

export function controllerOutcomes(
  counts: Readonly<Record<(typeof OUTCOME_COUNTERS)[number], number>>,
): ControllerOutcomes {
  const total = sumOf(OUTCOMES.map((outcome) => counts[outcome]));
  const data = {
    ...counts,
    total,
    stallRate: shareOf(counts.stuck, total),
    travelStallRate: shareOf(counts.stuck, counts.travelling),
  };
  return reading(data, {
    since: (earlier: ControllerOutcomes) => controllerOutcomes(countsSince(OUTCOME_COUNTERS, data, earlier)),
  });
}

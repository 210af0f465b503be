import type { Agent } from '@mobwise/cortex-sensing';
import { requireCount } from '@mobwise/world-core/internal';
import type { Mind } from '../core/mind';
import { type Branch, Condition, FirstChoice, nodeOf, type TreeNode } from './nodes';

/** A part of the day. It lasts until the next one begins, and the last runs on past sunrise into the first. */
export interface Period<A extends Agent = Agent> {
  /** In ticks since sunrise, from 0 to 23,999. The sun sets at 12,000. */
  readonly from: number;
  /** Completes "because …" in explanations. */
  readonly label: string;
  readonly branch: Branch<A>;
}

const DAY_TICKS = 24_000;
const NOON = 6000;

function ticksBetween(earlier: number, later: number): number {
  return (((later - earlier) % DAY_TICKS) + DAY_TICKS) % DAY_TICKS;
}

export function scheduleOf<A extends Agent>(periods: readonly Period<A>[]): TreeNode<A> {
  for (const [index, period] of periods.entries())
    requireCount(`periods[${index}].from`, period?.from, 0, DAY_TICKS - 1);
  const inOrder = periods.toSorted((a, b) => a.from - b.from);
  const conditions = inOrder.map(({ from, label, branch }, index) => {
    if (inOrder[index + 1]?.from === from) throw new RangeError(`Two periods begin at ${from}`);
    const length = ticksBetween(from, inOrder[(index + 1) % inOrder.length]!.from) || DAY_TICKS;
    const isNow = ({ agent }: Mind<A>): boolean => ticksBetween(from, agent.level.timeOfDay ?? NOON) < length;
    return new Condition(label, isNow, nodeOf(branch));
  });
  return new FirstChoice(conditions);
}

import { inspect } from 'node:util';
import { BehaviourKeys } from '@mobwise/cortex-runtime';
import type { Blackboard } from '@mobwise/cortex-sensing';
import type { Inspection } from '@mobwise/protocol';
import type { Point } from '@mobwise/world-core';

function describe(key: string, value: unknown): string {
  // The blackboard holds an index, and the explanation counts posts from 1.
  if (key === BehaviourKeys.PATROL_POST.name) return `post ${Number(value) + 1}`;
  if (typeof value !== 'object' || value === null) return String(value);
  const { name, x, y, z } = value as Partial<Point> & { name?: string };
  return (
    name ?? (x === undefined ? inspect(value, { depth: 0 }) : [x, y, z].map((part) => part!.toFixed(2)).join(', '))
  );
}

/** A blackboard in words, for the page. */
export function describeEntries(blackboard: Blackboard): Inspection['blackboard'] {
  return blackboard.entries().map(([key, value]) => ({ key, value: describe(key, value) }));
}

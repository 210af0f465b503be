import type { NavigationPlan } from '@mobwise/nav-core';
import type { Point } from '@mobwise/world-core';
import { distance, requireCount, requireFinite, requireNumber, requirePoint } from '@mobwise/world-core/internal';

/** Whether a plan can be followed. Throws if it is no plan, as when its promise was not awaited. */
export function hasRoute(plan: NavigationPlan): boolean {
  if (!Array.isArray(plan?.nodes) || plan.box === undefined) {
    throw new TypeError('plan must be a NavigationPlan, from navigation.plan() or NavigationPlan.from()');
  }
  return (plan.status === 'FOUND' || plan.status === 'PARTIAL') && plan.nodes.length > 0;
}

export function requireRevision(revision: number): void {
  if (!Number.isFinite(revision)) throw new TypeError(`revision must be a finite number, not ${String(revision)}`);
}

/** Holds plans by key, and drops the least recently used. An entry also carries what its cache validates it by. */
export class PlanLru<Key, Entry extends { readonly plan: NavigationPlan }> {
  /** A map keeps the order of insertion, so the first is the least recently used. */
  readonly entries: Map<Key, Entry> = new Map();

  constructor(private readonly capacity: number) {
    requireCount('capacity', requireFinite('capacity', capacity), 1);
  }

  put(key: Key, entry: Entry): void {
    this.entries.delete(key);
    this.entries.set(key, entry);
    if (this.entries.size > this.capacity) this.entries.delete(this.entries.keys().next().value!);
  }

  get(key: Key, position: Point, tolerance: number, isValid: (entry: Entry) => boolean): NavigationPlan | undefined {
    requirePoint(position, 'position');
    requireNumber('tolerance', tolerance, 0);
    const entry = this.entries.get(key);
    if (entry === undefined) return undefined;
    if (distance(entry.plan.nodes[0]!, position) > tolerance) return undefined;
    if (!isValid(entry)) return undefined;
    this.put(key, entry);
    return entry.plan;
  }
}

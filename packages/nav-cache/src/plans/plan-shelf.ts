import type { NavigationPlan } from '@mobwise/nav-core';
import type { Point } from '@mobwise/world-core';
import { requirePoint } from '@mobwise/world-core/internal';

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

/** Plans by key, the least recently used going first, each with whatever its cache judges it by. */
export class PlanShelf<Key, Entry extends { readonly plan: NavigationPlan }> {
  /** A map keeps the order of insertion, so the first is the least recently used. */
  readonly entries: Map<Key, Entry> = new Map();

  constructor(private readonly capacity: number) {
    if (!Number.isInteger(capacity) || capacity < 1) {
      throw new RangeError(`capacity must be a whole number of 1 or more, not ${String(capacity)}`);
    }
  }

  put(key: Key, entry: Entry): void {
    this.entries.delete(key);
    this.entries.set(key, entry);
    if (this.entries.size > this.capacity) this.entries.delete(this.entries.keys().next().value!);
  }

  get(key: Key, position: Point, tolerance: number, isValid: (entry: Entry) => boolean): NavigationPlan | undefined {
    requirePoint(position, 'position');
    if (!(tolerance >= 0)) throw new RangeError(`tolerance must be 0 or more blocks, not ${String(tolerance)}`);
    const entry = this.entries.get(key);
    if (entry === undefined) return undefined;
    const start = entry.plan.nodes[0]!;
    if (Math.hypot(position.x - start.x, position.y - start.y, position.z - start.z) > tolerance) return undefined;
    if (!isValid(entry)) return undefined;
    this.put(key, entry);
    return entry.plan;
  }
}

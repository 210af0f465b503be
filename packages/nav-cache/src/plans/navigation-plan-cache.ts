import type { NavigationPlan } from '@mobwise/nav-core';
import type { Point } from '@mobwise/world-core';
import { hasRoute, PlanLru, requireRevision } from './plan-lru';

/**
 * Plans to replay without a search, each valid at one revision of the world: a number that you own, and raise after
 * any block change that matters. Give A-to-B and B-to-A their own keys, as falls and jumps work only one way.
 */
export class NavigationPlanCache<Key = string> {
  readonly #plans: PlanLru<Key, { readonly plan: NavigationPlan; readonly revision: number }>;

  /** Beyond `capacity` plans, the least recently used is dropped. */
  constructor(readonly capacity: number) {
    this.#plans = new PlanLru(capacity);
  }

  get size(): number {
    return this.#plans.entries.size;
  }

  /** `revision` is the one at which the plan was asked for. False, and nothing changes, if the plan has no route. */
  put(key: Key, revision: number, plan: NavigationPlan): boolean {
    requireRevision(revision);
    if (!hasRoute(plan)) return false;
    this.#plans.put(key, { plan, revision });
    return true;
  }

  /** The key's plan, if it was stored at this revision and starts within `tolerance` blocks of `position`. */
  get(key: Key, revision: number, position: Point, tolerance: number): NavigationPlan | undefined {
    requireRevision(revision);
    const stored = this.#plans.entries.get(key);
    if (stored !== undefined && stored.revision < revision) this.delete(key);
    return this.#plans.get(key, position, tolerance, (entry) => entry.revision === revision);
  }

  delete(key: Key): boolean {
    return this.#plans.entries.delete(key);
  }

  clear(): void {
    this.#plans.entries.clear();
  }
}

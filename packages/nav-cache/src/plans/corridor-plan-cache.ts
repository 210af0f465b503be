import type { NavigationPlan } from '@mobwise/nav-core';
import type { Point, VoxelWorld } from '@mobwise/world-core';
import { type BlockStore, storeOf } from '@mobwise/world-core/internal';
import { corridorTouches } from '../corridors/corridor';
import { CorridorRecord } from '../corridors/corridor-record';
import { hasRoute, PlanLru, requireRevision } from './plan-lru';

/**
 * Plans for one world, each valid while the blocks along its own corridor are as they were: those that the mob's box
 * passes through, stands on or comes within a block of. It does not notice a shorter way opening elsewhere.
 */
export class CorridorPlanCache<Key = string> {
  readonly #store: BlockStore;
  readonly #plans: PlanLru<Key, { readonly plan: NavigationPlan; readonly corridor: CorridorRecord }>;

  /** Beyond `capacity` plans, the least recently used is dropped. */
  constructor(
    world: VoxelWorld,
    readonly capacity: number,
  ) {
    this.#store = storeOf(world);
    this.#plans = new PlanLru(capacity);
  }

  get size(): number {
    return this.#plans.entries.size;
  }

  /**
   * `revision` is `world.revision` when the plan was asked for. False, and nothing changes, if the corridor may have
   * been edited since, or if the plan is not FOUND: an edit anywhere could complete a partial one.
   */
  put(key: Key, revision: number, plan: NavigationPlan): boolean {
    requireRevision(revision);
    if (!Number.isInteger(revision) || revision < 0 || revision > this.#store.revision) {
      throw new RangeError(
        `revision must be one that the world has had, 0 to ${this.#store.revision}, not ${revision}`,
      );
    }
    if (!hasRoute(plan) || !plan.found) return false;
    let edited = false;
    this.#store.journal.visitChanges(revision, this.#store.revision, (change) => {
      edited ||= corridorTouches(plan.nodes, plan.box, [change]);
    });
    if (edited || this.#store.isClosed) return false;
    this.#plans.put(key, { plan, corridor: new CorridorRecord(this.#store, plan) });
    return true;
  }

  /** The key's plan, if its corridor is intact and it starts within `tolerance` blocks of `position`. */
  get(key: Key, position: Point, tolerance: number): NavigationPlan | undefined {
    return this.#plans.get(key, position, tolerance, ({ corridor }) => corridor.isIntact());
  }

  delete(key: Key): boolean {
    return this.#plans.entries.delete(key);
  }

  clear(): void {
    this.#plans.entries.clear();
  }
}

import { NavigationPlanCache } from '@mobwise/nav-cache';
import { EntityPathfinder, NavigationPlan, type NavigationRequest } from '@mobwise/nav-core';
import type { Point } from '@mobwise/world-core';
import { type Bounds, boundsOf, overlap } from '../core/bounds';
import type { Instance } from '../core/instance';
import { type Mob, ROUTE_LIMITS } from '../core/mob';
import type { MobType } from '../core/mob-type';

/** Room for every leg of the largest watch. */
const CACHE_CAPACITY = 65_536;
/** How far from a plan's first node a guard may stand and still replay it, in blocks. */
const START_TOLERANCE = 1;
/** An edit this near a leg, in blocks, may block it or open a shorter way. */
const EDIT_MARGIN = 4;

/** The way from one post to the next. The way back is another leg: drops, steps and doors are not symmetric. */
export interface Leg {
  readonly key: string;
  readonly request: NavigationRequest & { readonly goal: Point };
  /** Its plan in the world as it was loaded. */
  readonly original: NavigationPlan;
  /** Ours and not the world's, which changes with every door that swings anywhere. */
  revision: number;
  /** Takes in every route that the leg has had, so that clearing the first one is noticed too. */
  bounds: Bounds;
  replanning: boolean;
}

/** Plans each leg of each patrol once, for every guard who walks it, and again only after an edit near it. */
export class PatrolRoutes {
  /** Undisturbed legs, by where their route came from. */
  readonly walked = { cached: 0, searched: 0 };

  private readonly cache = new NavigationPlanCache<string>(CACHE_CAPACITY);
  private readonly legs = new Map<string, Leg>();
  private readonly pathfinder = new EntityPathfinder();

  constructor(private readonly instance: Instance) {
    instance.events.on('edit', (edited) => {
      for (const leg of this.legs.values()) if (overlap(leg.bounds, edited)) leg.revision++;
    });
  }

  /** A new leg is searched on this thread, so call this while setting up and not while ticking. */
  leg(kind: MobType, start: Point, goal: Point): Leg {
    const key = `${kind.name}: ${start.x},${start.y},${start.z} to ${goal.x},${goal.y},${goal.z}`;
    const known = this.legs.get(key);
    if (known !== undefined) return known;
    const request = { world: this.instance.world, start, goal, limits: ROUTE_LIMITS, ...kind.traversal };
    const original = NavigationPlan.from(request, this.pathfinder.findPath(request));
    const leg = { key, request, original, revision: 0, bounds: boundsOf([start, goal]), replanning: false };
    this.keep(leg, leg.revision, original);
    this.legs.set(key, leg);
    return leg;
  }

  /** Sets a mob walking a leg's cached plan. If there is none it returns false, and has one made for next time. */
  replay(mob: Mob, leg: Leg): boolean {
    const plan = this.cache.get(leg.key, leg.revision, mob.position, START_TOLERANCE);
    if (plan !== undefined && mob.controller.follow(plan)) {
      this.walked.cached++;
      return true;
    }
    this.walked.searched++;
    if (!leg.replanning) void this.replan(leg);
    return false;
  }

  private async replan(leg: Leg): Promise<void> {
    // Read before the search, so that an edit made during it leaves the plan out of date, as it should.
    const { revision } = leg;
    leg.replanning = true;
    this.keep(leg, revision, await this.instance.navigation.plan(leg.request));
    leg.replanning = false;
  }

  private keep(leg: Leg, revision: number, plan: NavigationPlan): void {
    if (!plan.found) return;
    const { min, max } = boundsOf(plan.nodes, EDIT_MARGIN);
    leg.bounds = boundsOf([min, max, leg.bounds.min, leg.bounds.max]);
    this.cache.put(leg.key, revision, plan);
  }
}

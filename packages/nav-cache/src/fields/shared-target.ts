import type { NavigationRequest, PathResult } from '@mobwise/nav-core';
import type { Point } from '@mobwise/world-core';
import { distance } from '@mobwise/world-core/internal';
import type { CachedField } from './cached-field';

/** A field reaches this many times as far as its farthest actor, and a few blocks more, for detours and stragglers. */
const SPREAD = 1.25;
const MARGIN = 8;
/** A first field needs this many actors for each block of its radius, since its cost grows with the radius squared. */
const CROWD_A_BLOCK = 0.5;
/** A field may hold this many places for each actor, so that it never costs much more than their own searches would. */
const PLACES_AN_ACTOR = 512;
const MAX_PLACES = 131_072;
/** The farthest that a target is taken to have moved, in blocks, rather than been exchanged for another. */
const MAX_STRIDE = 16;
/**
 * While a target is within `MAX_DRIFT` blocks of where its last wide field was built, it needs only a small field of
 * its own: far actors follow the wide one until they enter that. That can lengthen a route by a few blocks.
 */
const MAX_DRIFT = 6;
const INNER_RADIUS = 16;
/** A field that was dropped for want of memory needs this many times the usual demand, so fields do not take turns. */
const EVICTION_BACKOFF = 16;
/** An edited field is rebuilt once it has answered each member, or this many if that is more. */
const MIN_READS_SINCE_EDIT = 64;

/** Estimates a route's length without reading it. Its cost is an upper bound, and most steps are at most a diagonal. */
function lengthOf({ cost, nodes }: PathResult): number {
  return Math.min(cost, nodes.length * Math.SQRT2);
}

/** The cells that one moving target has passed through. */
interface Trail {
  latest: SharedTarget;
}

/** What tells one target from another: the world, the kind of request, and the goal's cell. */
export interface TargetId extends Point {
  readonly world: number;
  readonly kind: number;
}

export interface Extent {
  readonly radius: number;
  readonly maxPlaces: number;
}

/** One cell that actors of one kind head for. It decides when a field would repay its cost, and how far that reaches. */
export class SharedTarget {
  /** The actors whose latest request was for this cell. */
  members = 0;
  field: CachedField | undefined = undefined;
  /** The earlier cell whose wide field leads far actors into this one's small field. */
  anchor: SharedTarget | undefined = undefined;
  /** How many targets have this one as their anchor. */
  dependants = 0;
  /** Whether its field did not fit in memory. */
  isEvicted = false;
  /** How many sweeps have passed since it was last asked for. */
  idleSweeps = 0;

  private trail: Trail = { latest: this };
  private arrivals = 0;
  /** Requests that have gone without a field since the last was built. */
  private demand = 0;
  /** Requests from beyond an unedited field. */
  private misses = 0;
  /** How far the farthest actor has to go, in blocks. */
  private reach = 0;
  /** The reach and crowd of the cell that the target moved here from. */
  private inherited = { reach: 0, members: 0 };
  private built: Extent | undefined = undefined;

  constructor(
    readonly key: string,
    readonly id: TargetId,
    private readonly minCrowd: number,
    private readonly maxRadius: number,
  ) {}

  /**
   * Called if the actor that first asked for this cell came from another. If that cell's crowd was large enough, it is
   * about to arrive here, so the field is built at once. Only one cell inherits, so a crowd that scatters wastes one.
   */
  follow(previous: SharedTarget): void {
    const { latest } = previous.trail;
    if (latest.id.world !== this.id.world || latest.id.kind !== this.id.kind) return;
    if (latest.arrivals < this.minCrowd || distance(latest.id, this.id) > MAX_STRIDE) return;
    this.trail = previous.trail;
    this.trail.latest = this;
    this.demand = this.minCrowd;
    this.isEvicted = latest.isEvicted;
    this.inherited = { reach: latest.neededReach, members: latest.arrivals };

    const anchor = latest.anchor ?? latest;
    const isWide = anchor.field?.isOutdated === false && anchor.built!.radius > 1.5 * INNER_RADIUS;
    if (!isWide || distance(anchor.id, this.id) > MAX_DRIFT) return;
    this.anchor = anchor;
    anchor.dependants++;
  }

  /** Counts an actor that did not ask for this cell last time. */
  countArrival(): void {
    this.arrivals++;
    // Demand for a first field counts actors, not requests, so that one actor cannot cause a build.
    if (this.built === undefined) this.demand++;
  }

  routeFrom(request: NavigationRequest): PathResult | undefined {
    this.idleSweeps = 0;
    if (this.anchor !== undefined) this.anchor.idleSweeps = 0;
    const route = this.field?.routeFrom(request, this.anchor?.field);
    this.reach = Math.max(this.reach, route === undefined ? distance(request.start, this.id) : lengthOf(route));
    if (route === undefined && this.built !== undefined) this.demand++;
    if (route === undefined && this.isUnedited) this.misses++;
    return route;
  }

  /** Whether it has a field, and neither that nor its anchor's has been edited. */
  get isUnedited(): boolean {
    return this.field?.isEdited === false && this.anchor?.field?.isEdited !== true;
  }

  get wantsField(): boolean {
    const { field } = this;
    if (field === undefined) return this.demand >= this.demandForField;
    if (field.readsSinceEdit >= Math.max(this.members, MIN_READS_SINCE_EDIT)) return true;
    return this.demand >= this.minCrowd && (!this.isUnedited || this.couldBeWider);
  }

  get hasBeenBuilt(): boolean {
    return this.built !== undefined;
  }

  /** Notes that a field is being built, and returns its extent. */
  beginBuild(): Extent {
    const reach = Math.max(this.neededReach, this.inherited.reach);
    const radius = this.anchor === undefined ? reach * SPREAD + MARGIN : INNER_RADIUS;
    this.built = { radius: Math.min(radius, this.maxRadius), maxPlaces: this.affordablePlaces };
    return this.built;
  }

  /** Call when a build ends or is abandoned. It clears the demand, which that build has dealt with. */
  endBuild(): void {
    this.demand = 0;
  }

  /** The detours of actors outside a field are unknown, so once they are a crowd the field gets its greatest radius. */
  private get neededReach(): number {
    return this.misses >= this.minCrowd ? this.maxRadius : this.reach;
  }

  private get demandForField(): number {
    if (this.isEvicted) return this.minCrowd * EVICTION_BACKOFF;
    const isProven = this.built !== undefined || this.inherited.members > 0;
    return isProven ? this.minCrowd : Math.max(this.minCrowd, this.reach * CROWD_A_BLOCK);
  }

  private get affordablePlaces(): number {
    return Math.min(Math.max(this.members, this.inherited.members, this.minCrowd) * PLACES_AN_ACTOR, MAX_PLACES);
  }

  private get couldBeWider(): boolean {
    // Widening drops the anchor, so it takes a quarter of the crowd, not a few actors that no field can reach.
    if (this.anchor?.field !== undefined && !this.anchor.couldBeWider) return this.misses > this.members / 4;
    const { radius, maxPlaces } = this.built!;
    return radius < this.maxRadius || this.affordablePlaces >= 2 * maxPlaces;
  }
}

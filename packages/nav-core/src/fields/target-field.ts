import type { Point } from '@mobwise/world-core';
import { storeOf } from '@mobwise/world-core/internal';
import { OFF_CENTRE_MOVE } from '../graph/layout';
import type { Place } from '../moves/off-centre-trace';
import { isPointGoal } from '../request/goals';
import { resolveLimits } from '../request/limits';
import type { NavigationRequest } from '../request/navigation-request';
import { createResult, type PathNode, type PathResult } from '../results/path-result';
import type { PathSearch } from '../search/path-search';
import { claimGraphCache, searchFor } from '../search/planner';
import { backToEntry, offCentreNodes, pathNode, restingMove } from '../search/route';
import type { Target } from '../search/targets';
import type { Space } from '../space/space';
import * as Field from './field-data';
import { targetOf } from './last-target';

/** What a place's node takes on the heap once it has been made: the object, its three numbers and its links. */
const NODE_BYTES = 116;

/** How far a goal that this field answers can lie from its target, in cells. */
const GOAL_SLACK = 2;

/** A route as it is being read. */
interface Walk {
  readonly space: Space;
  readonly target: Target;
  readonly nodes: PathNode[];
  cost: number;
  length: number;
  /** Whether an edit has closed an off-centre move on the way. */
  isBroken: boolean;
}

/**
 * Places are numbered outwards from the target. A horizon is the highest number at which a route can end, so above it
 * the route follows links without testing the goal.
 */
interface Horizons {
  readonly range: number;
  /** The outer field's target. It identifies that field without keeping it alive. */
  readonly outer: Point | undefined;
  readonly own: number;
  readonly ofOuter: number;
}

function resultOf({ nodes, cost, length, target, isBroken }: Walk, maxLength: number): PathResult | undefined {
  return isBroken || length > maxLength ? undefined : createResult('FOUND', 'REACHED', nodes, cost, 0, target.point);
}

/**
 * Answers requests from a field, with no search. Its owner must check the routes against edits made since it was built.
 */
export class TargetField {
  private readonly places: Int32Array;
  private readonly floats: Float32Array;
  /** For each place, the node that follows it. A crowd's routes soon merge, so they share these. */
  private readonly nextNodes: (PathNode | undefined)[];
  /** A compact copy of each place's `PLACE_NEXT`, which is nearly all that following a route reads. */
  private readonly nextPlaces: Int32Array;
  /** The nodes of each off-centre move, by its place and the position that it starts from. */
  private readonly offCentreLegs = new Map<string, readonly PathNode[]>();
  private horizons: Horizons | undefined = undefined;

  constructor(readonly data: Field.TargetFieldData) {
    this.places = data.places;
    this.floats = new Float32Array(data.places.buffer, data.places.byteOffset, data.places.length);
    this.nextNodes = new Array(data.places.length / Field.PLACE_WORDS);
    this.nextPlaces = new Int32Array(this.nextNodes.length).map(
      (_, place) => data.places[place * Field.PLACE_WORDS + Field.PLACE_NEXT]!,
    );
  }

  /** The most memory that the field will use, in bytes, once all its nodes have been made. */
  get byteLength(): number {
    return this.places.byteLength + this.data.slots.byteLength + this.nextNodes.length * NODE_BYTES;
  }

  /**
   * The route from the request's start towards the field's target, as far as the first place that meets the request's
   * goal. From a start outside this field, it follows `outer` until it comes inside. Undefined if the start is in
   * neither, no place on the way meets the goal, or the route is too long.
   * The request must be sound, and for the same kind of mob as the fields.
   */
  routeFrom(request: NavigationRequest, outer?: TargetField): PathResult | undefined {
    if (!(isPointGoal(request.goal) || request.goal.goal === 'near')) return undefined;
    const cache = claimGraphCache(storeOf(request.world));
    try {
      return this.follow(searchFor(cache, request), request, outer, cache.revision);
    } finally {
      cache.release();
    }
  }

  private follow(
    search: PathSearch,
    request: NavigationRequest,
    outer: TargetField | undefined,
    revision: number,
  ): PathResult | undefined {
    const { snap } = search;
    const { space } = search.graph;
    if (!snap.find(request.start, true)) return undefined;
    const { x, level, z } = snap;
    let place = this.find(x, level, z);
    const outerPlace = place < 0 && outer !== undefined ? outer.find(x, level, z) : -1;
    if (place < 0 && outerPlace < 0) return undefined;

    const { maxPathLength, reachRange } = resolveLimits(request.limits);
    const first = pathNode(space, x, level, z, restingMove(space, x, level, z));
    const target = targetOf(search, request.goal, reachRange, revision);
    const walk: Walk = { space, target, nodes: [first], cost: 0, length: 0, isBroken: false };
    const { own, ofOuter } = this.horizonsFor(target.range, outer);
    if (place < 0) {
      const end = outer!.walk(walk, outerPlace, ofOuter, this);
      if (outer!.meets(end, target)) return resultOf(walk, maxPathLength);
      place = this.placeAt(outer!, end);
    }
    if (place < 0 || !this.meets(this.walk(walk, place, own), target)) return undefined;
    return resultOf(walk, maxPathLength);
  }

  /** Adds nodes until a place meets the goal, is inside `inner`, or is this field's target. Returns that place. */
  private walk(walk: Walk, start: number, horizon: number, inner?: TargetField): number {
    const { nextPlaces, nextNodes, floats } = this;
    const { space, target, nodes } = walk;
    let place = start;
    for (; place > 0; place = nextPlaces[place]!) {
      if (place <= horizon && (this.meets(place, target) || (inner && inner.placeAt(this, place) >= 0))) break;
      const node = nextNodes[place] ?? this.makeNextNode(space, place);
      if (node !== undefined) nodes.push(node);
      else this.walkOffCentre(walk, place);
    }
    const from = start * Field.PLACE_WORDS;
    const to = place * Field.PLACE_WORDS;
    walk.cost += floats[from + Field.PLACE_COST]! - floats[to + Field.PLACE_COST]!;
    walk.length += floats[from + Field.PLACE_LENGTH]! - floats[to + Field.PLACE_LENGTH]!;
    return place;
  }

  private meets(place: number, target: Target): boolean {
    const { places } = this;
    const at = place * Field.PLACE_WORDS;
    return target.measureFrom(places[at + Field.PLACE_X]!, places[at + Field.PLACE_LEVEL]!, places[at + Field.PLACE_Z]!)
      .isInRange;
  }

  private horizonsFor(range: number, outer: TargetField | undefined): Horizons {
    if (this.horizons?.range === range && this.horizons.outer === outer?.data.target) return this.horizons;
    const [x, z] = [this.places[Field.PLACE_X]!, this.places[Field.PLACE_Z]!];
    let ofOuter = outer?.lastPlaceNear(x, z, range + GOAL_SLACK) ?? 0;
    for (let place = 0; outer !== undefined && place < this.nextPlaces.length; place++) {
      ofOuter = Math.max(ofOuter, outer.placeAt(this, place));
    }
    this.horizons = { range, outer: outer?.data.target, own: this.lastPlaceNear(x, z, range + GOAL_SLACK), ofOuter };
    return this.horizons;
  }

  private lastPlaceNear(x: number, z: number, reach: number): number {
    const { places } = this;
    let at = places.length - Field.PLACE_WORDS;
    while (
      at > 0 &&
      Math.max(Math.abs(places[at + Field.PLACE_X]! - x), Math.abs(places[at + Field.PLACE_Z]! - z)) > reach
    ) {
      at -= Field.PLACE_WORDS;
    }
    return at / Field.PLACE_WORDS;
  }

  /** The index in this field of a place of another field, or -1. */
  private placeAt({ places }: TargetField, place: number): number {
    const at = place * Field.PLACE_WORDS;
    return this.find(places[at + Field.PLACE_X]!, places[at + Field.PLACE_LEVEL]!, places[at + Field.PLACE_Z]!);
  }

  private walkOffCentre(walk: Walk, place: number): void {
    const { space, nodes } = walk;
    const from = this.placeOf(place);
    const first = backToEntry(nodes, space, from);
    const key = `${place} ${first.x} ${first.z}`;
    const legs =
      this.offCentreLegs.get(key) ?? offCentreNodes(space, from, first, this.placeOf(this.nextPlaces[place]!));
    if (legs === undefined) {
      walk.isBroken = true;
      return;
    }
    this.offCentreLegs.set(key, legs);
    for (const leg of legs) nodes.push(Object.freeze(leg));
  }

  private placeOf(place: number): Place {
    const { places } = this;
    const at = place * Field.PLACE_WORDS;
    return { x: places[at + Field.PLACE_X]!, level: places[at + Field.PLACE_LEVEL]!, z: places[at + Field.PLACE_Z]! };
  }

  /** Undefined if the move from the place is off-centre, and so may take several nodes. */
  private makeNextNode(space: Space, place: number): PathNode | undefined {
    const { places } = this;
    const from = place * Field.PLACE_WORDS;
    if (places[from + Field.PLACE_MOVE] === OFF_CENTRE_MOVE) return undefined;
    const { x, level, z } = this.placeOf(this.nextPlaces[place]!);
    const node = Object.freeze(pathNode(space, x, level, z, places[from + Field.PLACE_MOVE]!));
    this.nextNodes[place] = node;
    return node;
  }

  /** The place's index, or -1. */
  private find(x: number, level: number, z: number): number {
    const { places, slots } = this.data;
    for (let slot = Field.slotOf(slots, x, level, z); slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) {
      const place = slots[slot]! - 1;
      const at = place * Field.PLACE_WORDS;
      const isHere = places[at + Field.PLACE_X] === x && places[at + Field.PLACE_Z] === z;
      if (isHere && places[at + Field.PLACE_LEVEL] === level) return place;
    }
    return -1;
  }
}

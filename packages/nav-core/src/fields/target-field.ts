import { storeOf } from '@mobwise/world-core/internal';
import { isPointGoal } from '../request/goals';
import { resolveLimits } from '../request/limits';
import type { NavigationRequest } from '../request/navigation-request';
import { createResult, type PathNode, type PathResult } from '../results/path-result';
import { claimMemo, searchFor } from '../search/planner';
import { pathNode, restingMove } from '../search/route';
import type { Search } from '../search/search';
import type { Space } from '../space/space';
import * as Field from './field-data';

/** What a place's node takes on the heap once it has been made: the object, its three numbers and the link to it. */
const NODE_BYTES = 112;

/** Answers requests from a field, with no search. Whoever keeps it must check its routes against later edits. */
export class TargetField {
  private readonly places: Int32Array;
  private readonly floats: Float32Array;
  /** For each place, the node that follows it. A crowd's routes soon merge, so they share these. */
  private readonly nextNodes: (PathNode | undefined)[];

  constructor(readonly data: Field.TargetFieldData) {
    this.places = data.places;
    this.floats = new Float32Array(data.places.buffer, data.places.byteOffset, data.places.length);
    this.nextNodes = new Array(data.places.length / Field.PLACE_WORDS);
  }

  /** The most that it comes to hold. */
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
    const memo = claimMemo(storeOf(request.world));
    try {
      return this.follow(searchFor(memo, request), request, outer);
    } finally {
      memo.release();
    }
  }

  private follow(search: Search, request: NavigationRequest, outer: TargetField | undefined): PathResult | undefined {
    const { snap, targets } = search;
    const { space } = search.graph;
    if (!snap.find(request.start, true)) return undefined;
    let { x, level, z } = snap;
    let field = outer ?? this;
    let place = field.find(x, level, z);
    const nodes = [pathNode(space, x, level, z, restingMove(space, x, level, z))];
    const { maxPathLength, reachRange } = resolveLimits(request.limits);
    targets.aimAt(request.goal, reachRange);
    const target = targets.all[0]!;

    let cost = 0;
    let length = 0;
    for (;;) {
      const inside = field === this ? -1 : this.find(x, level, z);
      if (inside >= 0) {
        field = this;
        place = inside;
      }
      if (place < 0) return undefined;
      if (target.measureFrom(x, level, z).sideways <= target.range + 1 && target.isInRange) break;
      if (place === 0) return undefined;

      const { places } = field;
      const from = place * Field.PLACE_WORDS;
      nodes.push(field.nextNodes[place] ?? field.makeNextNode(space, place));
      place = places[from + Field.PLACE_NEXT]!;
      const to = place * Field.PLACE_WORDS;
      cost += field.floats[from + Field.PLACE_COST]! - field.floats[to + Field.PLACE_COST]!;
      length += field.floats[from + Field.PLACE_LENGTH]! - field.floats[to + Field.PLACE_LENGTH]!;
      x = places[to + Field.PLACE_X]!;
      level = places[to + Field.PLACE_LEVEL]!;
      z = places[to + Field.PLACE_Z]!;
    }
    return length > maxPathLength ? undefined : createResult('FOUND', 'REACHED', nodes, cost, 0, target.point);
  }

  private makeNextNode(space: Space, place: number): PathNode {
    const { places } = this;
    const from = place * Field.PLACE_WORDS;
    const to = places[from + Field.PLACE_NEXT]! * Field.PLACE_WORDS;
    const [x, level, z] = [places[to + Field.PLACE_X]!, places[to + Field.PLACE_LEVEL]!, places[to + Field.PLACE_Z]!];
    const node = pathNode(space, x, level, z, places[from + Field.PLACE_MOVE]!);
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

import { storeOf } from '@mobwise/world-core/internal';
import { isPointGoal } from '../request/goals';
import { resolveLimits } from '../request/limits';
import type { NavigationRequest } from '../request/navigation-request';
import { createResult, type PathResult } from '../results/path-result';
import { claimMemo, searchFor } from '../search/planner';
import { pathNode, restingMove } from '../search/route';
import type { Search } from '../search/search';
import * as Field from './field-data';

/** Answers requests from a field, with no search. Whoever keeps it must check its routes against later edits. */
export class TargetField {
  private readonly floats: Float32Array;

  constructor(readonly data: Field.TargetFieldData) {
    this.floats = new Float32Array(data.places.buffer, data.places.byteOffset, data.places.length);
  }

  get byteLength(): number {
    return this.data.places.byteLength + this.data.slots.byteLength;
  }

  /**
   * The route from the request's start towards the field's target, as far as the first place that meets the request's
   * goal. Undefined if the start is outside the field, no place on the way meets the goal, or the route is too long.
   * The request must be sound, and for the same kind of mob as the field.
   */
  routeFrom(request: NavigationRequest): PathResult | undefined {
    const memo = claimMemo(storeOf(request.world));
    try {
      return this.follow(searchFor(memo, request), request);
    } finally {
      memo.release();
    }
  }

  private follow({ graph, snap, targets }: Search, request: NavigationRequest): PathResult | undefined {
    const { floats } = this;
    const { places } = this.data;
    const first = snap.find(request.start, true) ? this.find(snap.x, snap.level, snap.z) : -1;
    if (first < 0 || !(isPointGoal(request.goal) || request.goal.goal === 'near')) return undefined;
    let move = restingMove(graph.space, snap.x, snap.level, snap.z);
    const { maxPathLength, reachRange } = resolveLimits(request.limits);
    targets.aimAt(request.goal, reachRange);
    const target = targets.all[0]!;

    const nodes = [];
    let at = first;
    for (; ; at = places[at + Field.PLACE_NEXT]! * Field.PLACE_WORDS) {
      const x = places[at + Field.PLACE_X]!;
      const level = places[at + Field.PLACE_LEVEL]!;
      const z = places[at + Field.PLACE_Z]!;
      nodes.push(pathNode(graph.space, x, level, z, move));
      if (target.measureFrom(x, level, z).isInRange) break;
      if (at === 0) return undefined;
      move = places[at + Field.PLACE_MOVE]!;
    }
    if (floats[first + Field.PLACE_LENGTH]! - floats[at + Field.PLACE_LENGTH]! > maxPathLength) return undefined;
    return createResult(
      'FOUND',
      'REACHED',
      nodes,
      floats[first + Field.PLACE_COST]! - floats[at + Field.PLACE_COST]!,
      0,
      target.point,
    );
  }

  /** Where the place lies in `places`, or -1. */
  private find(x: number, level: number, z: number): number {
    const { places, slots } = this.data;
    for (let slot = Field.slotOf(slots, x, level, z); slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) {
      const at = (slots[slot]! - 1) * Field.PLACE_WORDS;
      if (
        places[at + Field.PLACE_X] === x &&
        places[at + Field.PLACE_LEVEL] === level &&
        places[at + Field.PLACE_Z] === z
      )
        return at;
    }
    return -1;
  }
}

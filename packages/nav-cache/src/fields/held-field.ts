import type { NavigationRequest, PathResult } from '@mobwise/nav-core';
import type { TargetField } from '@mobwise/nav-core/internal';
import type { BoundingBox } from '@mobwise/world-core';
import { type CellBounds, storeOf } from '@mobwise/world-core/internal';
import { visitChangesSince } from '../corridors/changes';
import { corridorTouches, emptyBounds, overlaps, stepBounds } from '../corridors/corridor';

/** With more edits inside it than this, checking a route would cost as much as searching for one. */
const MAX_CHANGES = 32;

/** A field, and the edits made inside it since it was asked for. It does not keep its world alive. */
export class HeldField {
  /** How many routes have been read since the first such edit. They can be walked, but a shorter way may have opened. */
  readsSinceEdit = 0;
  private readonly bounds: CellBounds;
  private readonly changes: CellBounds[] = [];
  private isOvertaken = false;

  /** The field must not be empty. `revision` is the world's when it was asked for. */
  constructor(
    private readonly field: TargetField,
    radius: number,
    box: BoundingBox,
    private revision: number,
  ) {
    const { x, y, z } = field.data.target!;
    const corners = [-radius, radius].map((offset) => ({ x: x + offset, y: y + offset, z: z + offset }));
    this.bounds = stepBounds(emptyBounds(), corners, 1, box);
  }

  get bytes(): number {
    return this.field.byteLength;
  }

  get isEdited(): boolean {
    return this.isOvertaken || this.changes.length > 0;
  }

  /** Undefined if the start is outside the field, or if an edit has touched the way from there. */
  routeFrom(request: NavigationRequest): PathResult | undefined {
    if (!this.isOvertaken && request.world.revision !== this.revision) this.catchUp(request);
    const route = this.isOvertaken ? undefined : this.field.routeFrom(request);
    if (route === undefined || corridorTouches(route.nodes, request.box, this.changes)) return undefined;
    if (this.isEdited) this.readsSinceEdit++;
    return route;
  }

  private catchUp({ world }: NavigationRequest): void {
    const remembered = visitChangesSince(storeOf(world), this.revision, (change) => {
      if (this.changes.length <= MAX_CHANGES && overlaps(change, this.bounds)) this.changes.push({ ...change });
    });
    this.isOvertaken = !remembered || this.changes.length > MAX_CHANGES;
    this.revision = world.revision;
  }
}

import type { NavigationRequest, PathResult } from '@mobwise/nav-core';
import type { TargetField } from '@mobwise/nav-core/internal';
import type { BoundingBox, VoxelWorld } from '@mobwise/world-core';
import { type CellBounds, overlaps, storeOf } from '@mobwise/world-core/internal';
import { corridorTouches, emptyBounds, stepBounds } from '../corridors/corridor';

/** With more edits inside it than this, checking a route would cost as much as searching for one. */
const MAX_CHANGES = 32;

/** A field, and the edits made inside it since it was asked for. It does not keep its world alive. */
export class CachedField {
  /** How many routes have been read since the first such edit. They can be walked, but a shorter way may have opened. */
  readsSinceEdit = 0;
  /** Whether it has seen too many edits to be of use. */
  isOutdated = false;
  private readonly bounds: CellBounds;
  private readonly changes: CellBounds[] = [];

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
    return this.isOutdated || this.changes.length > 0;
  }

  /**
   * Undefined if the start is outside the field, or if an edit has touched the way from there. From outside, a route
   * may follow `outer` until it enters this one.
   */
  routeFrom(request: NavigationRequest, outer: CachedField | undefined): PathResult | undefined {
    if (!this.catchUp(request.world)) return undefined;
    const approach = outer?.catchUp(request.world) ? outer : undefined;
    const route = this.field.routeFrom(request, approach?.field);
    if (route === undefined || this.isEditedAlong(route, request.box) || approach?.isEditedAlong(route, request.box))
      return undefined;
    if (this.isEdited || approach?.isEdited) this.readsSinceEdit++;
    return route;
  }

  private isEditedAlong(route: PathResult, box: BoundingBox): boolean {
    return corridorTouches(route.nodes, box, this.changes);
  }

  /** Takes in the latest edits, and says whether the field is still of use. */
  private catchUp(world: VoxelWorld): boolean {
    const store = storeOf(world);
    if (this.isOutdated || store.revision === this.revision) return !this.isOutdated;
    store.journal.visitChanges(this.revision, store.revision, (change) => {
      if (this.changes.length <= MAX_CHANGES && overlaps(change, this.bounds)) this.changes.push({ ...change });
    });
    this.isOutdated = this.changes.length > MAX_CHANGES;
    this.revision = store.revision;
    return !this.isOutdated;
  }
}

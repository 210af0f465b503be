import type { PathNode } from '@mobwise/nav-core';
import { safeStopTest } from '@mobwise/nav-core/internal';
import type { Point, WorldChange } from '@mobwise/world-core';
import { BoxQuery, type CellBounds, CONTACT, overlaps, Vector } from '@mobwise/world-core/internal';
import { MOVES } from '../following/moves';
import type { PathFollower } from '../following/path-follower';
import { readNode } from '../following/path-segment';
import type { EditIndex, EditWatch } from './edit-index';

/** A route is watched in boxes of this many nodes, so that an edit is tested against only the nodes near it. */
const NODES_PER_WATCH = 12;
/** How far to the side of its route's nodes a shortcut may take a mob, in whole blocks. */
const SHORTCUT_RANGE = 5;
const UNTOUCHED = 0x3fffffff;
const NO_WATCHES: readonly EditWatch[] = [];

const swept = new BoxQuery();
const corner = new Vector();

/** How far from a place an edit may free a blocked mob, in blocks. */
export interface WakeRange {
  readonly across: number;
  readonly upOrDown: number;
}

/**
 * Notes the edits that matter to one mob: those on what is left of its route, and those that may free it. It hears of
 * them in the middle of a world's `setBlock`, so it only takes note, and the next tick acts.
 */
export class PathInvalidation {
  /** Whether an edit may have opened a way for a blocked mob. */
  mayBeFreed = false;
  /** The first node whose segment an edit has touched. */
  private touched = UNTOUCHED;
  /** Whether there has been an edit on the route that an interaction tolerates, such as a door that moved. */
  private needsReview = false;
  private routeWatches = NO_WATCHES;
  private wakeWatches = NO_WATCHES;

  constructor(
    private readonly index: EditIndex,
    private readonly follower: PathFollower,
  ) {}

  /** Whether the mob is blocked, and waits for an edit to free it. */
  get isWaitingForFreedom(): boolean {
    return this.wakeWatches.length > 0;
  }

  /** Watches the follower's present route, if it has one, in place of the last. */
  watchRoute(): void {
    const { nodes, index } = this.follower;
    for (const watch of this.routeWatches) this.index.delete(watch);
    this.touched = UNTOUCHED;
    const watches = [];
    for (let first = index; first < nodes.length; first += NODES_PER_WATCH) {
      watches.push(this.watchNodes(first, Math.min(first + NODES_PER_WATCH, nodes.length)));
    }
    this.routeWatches = watches.length > 0 ? watches : NO_WATCHES;
  }

  /** Watches round some places for an edit that may free the mob. Its own doors count only if it `wakesForDoors`. */
  watchForFreedom(places: readonly Point[], { across, upOrDown }: WakeRange, wakesForDoors: boolean): void {
    this.stopWaitingForFreedom();
    const notice = (edit: CellBounds, change?: WorldChange): void => {
      if (this.mayBeFreed || change?.kind === 'unload') return;
      this.mayBeFreed = wakesForDoors || !this.isTolerated(edit);
    };
    this.wakeWatches = places.map((place) => {
      swept.encloseAt(place, this.follower.motor.mob.box);
      swept.widen(across);
      swept.minY -= upOrDown;
      swept.maxY += upOrDown;
      return this.watchSwept(notice);
    });
  }

  stopWaitingForFreedom(): void {
    for (const watch of this.wakeWatches) this.index.delete(watch);
    this.wakeWatches = NO_WATCHES;
    this.mayBeFreed = false;
  }

  /** Goes over the edits since a revision of the journal, which a search that began then may have missed. */
  catchUp(since: number): void {
    const { journal } = this.follower.motor.blocks;
    if (since === journal.committed) return;
    const watches = [...this.routeWatches, ...this.wakeWatches];
    journal.visitChanges(since, journal.committed, (edit) => {
      for (const watch of watches) if (overlaps(watch, edit)) watch.notice(edit);
    });
  }

  /**
   * Acts on the edits noted since the last call. It cuts the route short of the first, so that the mob waits at a safe
   * node before it if the next route is slow to come. Returns true if it did.
   */
  cutRoute(): boolean {
    const { follower, touched } = this;
    if (touched === UNTOUCHED && !this.needsReview) return false;
    if (this.needsReview && follower.hasRoute) follower.reviewSegment();
    this.needsReview = false;
    this.touched = UNTOUCHED;
    if (touched === UNTOUCHED || !follower.hasRoute) return false;
    const { nodes, index, motor, settings } = follower;
    const fewest = follower.canStopNow ? index : index + 1;
    const isSafe = safeStopTest(motor.blocks, motor.mob.box, settings);
    let kept = Math.max(touched, fewest);
    while (kept > fewest && !isSafe(nodes[kept - 1]!)) kept--;
    if (kept > index) follower.extend(nodes.slice(0, kept), index);
    else follower.drop();
    return true;
  }

  /** Watches the segments into the nodes from `first` up to, but not including, `end`. */
  private watchNodes(first: number, end: number): EditWatch {
    const { nodes, index, motor } = this.follower;
    const { position, box, jumpHeight } = motor.mob;
    if (first === index) corner.copy(position);
    else readNode(corner, nodes[first - 1]!);
    swept.encloseAt(corner, box);
    for (let at = first; at < end; at++) {
      readNode(corner, nodes[at]!);
      swept.include(corner, box);
    }
    // This is more room than any move's `bounds` asks for.
    swept.widen(SHORTCUT_RANGE);
    swept.minY -= 1;
    swept.maxY += jumpHeight;
    return this.watchSwept((edit) => this.noticeOnRoute(edit, first, end));
  }

  /** Files a watch on the cells that `swept` overlaps. */
  private watchSwept(notice: EditWatch['notice']): EditWatch {
    const watch = {
      minX: Math.floor(swept.minX),
      minY: Math.floor(swept.minY),
      minZ: Math.floor(swept.minZ),
      maxX: Math.floor(swept.maxX),
      maxY: Math.floor(swept.maxY),
      maxZ: Math.floor(swept.maxZ),
      notice,
    };
    this.index.add(watch);
    return watch;
  }

  private noticeOnRoute(edit: CellBounds, first: number, end: number): void {
    const touched = this.firstTouched(edit, first, end);
    if (touched === UNTOUCHED) return;
    this.follower.cruise.stop();
    if (this.isTolerated(edit)) this.needsReview = true;
    else this.touched = Math.min(this.touched, touched);
  }

  /** Tests the segment that the mob is on, which a shortcut may have drawn through any box, and then the given nodes. */
  private firstTouched(edit: CellBounds, first: number, end: number): number {
    const { nodes, index, motor, hasRoute } = this.follower;
    if (!hasRoute) return UNTOUCHED;
    corner.copy(motor.mob.position);
    if (this.touchesSegmentTo(nodes[index]!, edit) && this.isNearPresentLine(edit)) return index;
    const last = Math.min(end, nodes.length) - 1;
    if (first > index + 1 && first <= last) readNode(corner, nodes[first - 1]!);
    for (let at = Math.max(first, index + 1); at <= last; at++) if (this.touchesSegmentTo(nodes[at]!, edit)) return at;
    return UNTOUCHED;
  }

  private isTolerated({ minX, minY, minZ, maxX, maxY, maxZ }: CellBounds): boolean {
    const isOneCell = minX === maxX && minY === maxY && minZ === maxZ;
    return isOneCell && this.follower.interactions.toleratesEdit({ x: minX, y: minY, z: minZ });
  }

  /** Tests the segment from `corner` to a node, and leaves `corner` at that node. */
  private touchesSegmentTo(to: PathNode, edit: CellBounds): boolean {
    const { mob } = this.follower.motor;
    swept.encloseAt(corner, mob.box);
    readNode(corner, to);
    swept.include(corner, mob.box);
    MOVES[to.movement].bounds(swept, mob);
    return (
      edit.minX < swept.maxX - CONTACT &&
      edit.maxX + 1 > swept.minX + CONTACT &&
      edit.minZ < swept.maxZ - CONTACT &&
      edit.maxZ + 1 > swept.minZ + CONTACT &&
      edit.minY < swept.maxY - CONTACT &&
      edit.maxY + 1 > swept.minY + CONTACT
    );
  }

  /** The bounding box of a long diagonal shortcut is mostly empty, so this also tests the distance across its line. */
  private isNearPresentLine(edit: CellBounds): boolean {
    const { onShortcut, segment, motor } = this.follower;
    if (!onShortcut) return true;
    const { position, box } = motor.mob;
    const dx = segment.to.x - position.x;
    const dz = segment.to.z - position.z;
    const room = box.width + 0.3;
    const centreX = (edit.minX + edit.maxX + 1) / 2 - position.x;
    const centreZ = (edit.minZ + edit.maxZ + 1) / 2 - position.z;
    const reach = Math.abs(dz) * (edit.maxX - edit.minX + 1 + room) + Math.abs(dx) * (edit.maxZ - edit.minZ + 1 + room);
    return Math.abs(centreX * dz - centreZ * dx) <= reach / 2;
  }
}

import type { PathNode } from '@mobwise/nav-core';
import type { Point, WorldChange } from '@mobwise/world-core';
import { type CellBounds, CONTACT, Region, Vector } from '@mobwise/world-core/internal';
import type { Follower } from '../following/follower';
import { readNode } from '../following/leg';
import type { EditIndex, EditWatcher } from '../traffic/edit-index';

/** How far a shortcut may take a mob from its route's nodes, in whole blocks. */
const SHORTCUT_RANGE = 5;
/** The floor is part of a route, and so is a fence that stands a cell lower. */
const FLOOR_DEPTH = 0.6;
const UNTOUCHED = 0x3fffffff;

const region = new Region();
const corner = new Vector();
const cells: CellBounds = { minX: 0, minY: 0, minZ: 0, maxX: 0, maxY: 0, maxZ: 0 };

/**
 * Notes the edits that matter to one mob: those on what is left of its route, and those that may free it. It is told
 * of them in the middle of a world's `setBlock`, so it only takes note, and the next tick acts.
 */
export class EditWatch implements EditWatcher {
  readonly squares: number[] = [];
  /** Whether an edit may have opened a way for a blocked mob. */
  mayBeFreed = false;
  /** Whether a door that the mob can open has moved near its route. */
  doorMoved = false;
  /** The first node whose leg an edit has touched. */
  private touched = UNTOUCHED;
  /** A blocked mob's search looked no further than `blockedRange` from one of these. */
  private blockedAround: readonly Point[] = [];
  private blockedRange = 0;
  /** False for a stalled mob, which would otherwise be woken by the door that it shuts behind itself. */
  private wakesForDoors = true;

  constructor(
    private readonly index: EditIndex,
    private readonly follower: Follower,
  ) {}

  /** The first node that can no longer be trusted, once; -1 if there is none. */
  takeTouched(): number {
    const { touched } = this;
    this.touched = UNTOUCHED;
    return touched === UNTOUCHED ? -1 : touched;
  }

  /** Watches the follower's present route in place of the last one. */
  watchRoute(): void {
    const { nodes, drive } = this.follower;
    const range = SHORTCUT_RANGE + Math.ceil(drive.mob.box.width / 2);
    this.touched = UNTOUCHED;
    this.index.forget(this);
    for (const centre of this.blockedAround) this.index.watch(this, centre, this.blockedRange);
    if (!this.follower.hasRoute) return;
    this.index.watch(this, drive.mob.position, range);
    for (let at = this.follower.index; at < nodes.length; at++) this.index.watch(this, nodes[at]!, range);
  }

  /** Also watches the columns within `range` blocks of some places, for an edit that may free the mob. */
  watchForFreedom(places: readonly Point[], range: number, wakesForDoors: boolean): void {
    this.wakesForDoors = wakesForDoors;
    this.blockedAround = places.map(({ x, y, z }) => ({ x, y, z }));
    this.blockedRange = Math.ceil(range);
    for (const centre of this.blockedAround) this.index.watch(this, centre, this.blockedRange);
  }

  stopWaitingForFreedom(): void {
    if (this.blockedAround.length > 0) this.blockedAround = [];
    this.mayBeFreed = false;
  }

  /** Goes over the edits made since a journal revision, which a route that was being searched for may have missed. */
  catchUp(since: number): void {
    const { journal } = this.follower.drive.blocks;
    const latest = journal.committed;
    for (let revision = since; revision !== latest; ) {
      revision = (revision + 1) | 0;
      if (!journal.read(revision, cells)) {
        this.touched = this.follower.index;
        return;
      }
      this.consider(true);
    }
  }

  noticeEdit({ kind, min, max }: WorldChange): void {
    cells.minX = min.x;
    cells.minY = min.y;
    cells.minZ = min.z;
    cells.maxX = max.x;
    cells.maxY = max.y;
    cells.maxZ = max.z;
    this.consider(kind !== 'unload');
  }

  private consider(mayOpenWay: boolean): void {
    if (mayOpenWay && !this.mayBeFreed && this.blockedAround.some(this.isWithinBlockedRange, this)) {
      this.mayBeFreed = this.wakesForDoors || !this.isOwnKindOfDoor();
    }
    const touched = this.firstTouched();
    if (touched === UNTOUCHED) return;
    if (this.isOwnKindOfDoor()) this.doorMoved = true;
    else this.touched = Math.min(this.touched, touched);
  }

  private isOwnKindOfDoor(): boolean {
    const isOneCell = cells.minX === cells.maxX && cells.minY === cells.maxY && cells.minZ === cells.maxZ;
    return isOneCell && this.follower.doors.shrugsAt({ x: cells.minX, y: cells.minY, z: cells.minZ });
  }

  private isWithinBlockedRange({ x, z }: Point): boolean {
    const range = this.blockedRange;
    return (
      cells.minX <= x + range && cells.maxX >= x - range - 1 && cells.minZ <= z + range && cells.maxZ >= z - range - 1
    );
  }

  private firstTouched(): number {
    const { nodes, index, leg, drive, hasRoute } = this.follower;
    if (!hasRoute) return UNTOUCHED;
    corner.copy(drive.mob.position);
    if (this.touchesLegTo(nodes[index]!) && this.nearsLine(drive.mob.position, leg.to)) return index;
    for (let at = index + 1; at < nodes.length; at++) if (this.touchesLegTo(nodes[at]!)) return at;
    return UNTOUCHED;
  }

  /** Tests the leg from `corner`, and leaves `corner` at its end. */
  private touchesLegTo(to: PathNode): boolean {
    const { box, jumpHeight } = this.follower.drive.mob;
    region.encloseAt(corner, box);
    readNode(corner, to);
    region.include(corner, box);
    if (to.movement !== 'FLY') region.minY -= FLOOR_DEPTH;
    if (to.movement === 'JUMP') region.maxY += jumpHeight;
    // A climber needs the wall beside it.
    if (to.movement === 'CLIMB') region.widen(0.6);
    return (
      cells.minX < region.maxX - CONTACT &&
      cells.maxX + 1 > region.minX + CONTACT &&
      cells.minZ < region.maxZ - CONTACT &&
      cells.maxZ + 1 > region.minZ + CONTACT &&
      cells.minY < region.maxY - CONTACT &&
      cells.maxY + 1 > region.minY + CONTACT
    );
  }

  /** A long diagonal's bounding box is mostly empty: this tests the one axis that it leaves out, across the line. */
  private nearsLine(from: Point, to: Point): boolean {
    if (!this.follower.onShortcut) return true;
    const [dx, dz] = [to.x - from.x, to.z - from.z];
    const room = this.follower.drive.mob.box.width + 0.3;
    const centreX = (cells.minX + cells.maxX + 1) / 2 - from.x;
    const centreZ = (cells.minZ + cells.maxZ + 1) / 2 - from.z;
    const reach =
      Math.abs(dz) * (cells.maxX - cells.minX + 1 + room) + Math.abs(dx) * (cells.maxZ - cells.minZ + 1 + room);
    return Math.abs(centreX * dz - centreZ * dx) <= reach / 2;
  }
}

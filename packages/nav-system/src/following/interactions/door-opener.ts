import type { PathNode } from '@mobwise/nav-core';
import type { Point, Steerable } from '@mobwise/world-core';
import { type BlockReader, BoxQuery, CONTACT, isOpenedByPlate, Trait, Vector } from '@mobwise/world-core/internal';
import type { ControllerSettings } from '../../settings';
import { type PathSegment, readNode } from '../path-segment';
import type { Interaction, InteractionContext, Passage, Refusal } from './interaction';
import { findLeaves, wouldBlock } from './leaves';

/** Ticks that a mob spends getting out of the way of a leaf, before it opens the door regardless. */
const MAKE_ROOM_TICKS = 20;
/** How far beyond its own width a mob reaches for a door, in blocks. A server ignores a player who is much further. */
const ARM_REACH = 2;
/** A door left further behind than this, in blocks, stays open. */
const CLOSING_RANGE = 3;

interface Door extends Point {
  /** Whether it is to be opened, or else shut. */
  readonly open: boolean;
  /** Ticks since the host was asked; negative while the mob stands where the leaf will swing. */
  waited: number;
  /** Whether it is in the way of the present segment, and not only of the next. */
  urgent: boolean;
}

/** One empty list for all mobs, which keeps the check on each tick in the processor's cache. */
const NO_DOORS: readonly never[] = [];

const SIDES = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
] as const;

const region = new BoxQuery();
const beyond = new Vector();

/** Opens the doors, gates and trapdoors that are in a mob's way, or shuts those whose open leaves are. */
export class DoorOpener implements Interaction {
  private readonly mob: Steerable;
  private readonly blocks: BlockReader;
  /** The families that this mob opens, as traits. */
  private opens = 0;
  private closesBehind = false;
  /** How long the host has to move a door. It is asked only once, since to a server a second use undoes the first. */
  private waitTicks = 0;
  /** The segment last prepared. */
  private segment: PathSegment | undefined = undefined;
  private wanted: readonly Door[] = NO_DOORS;
  private opened: readonly Point[] = NO_DOORS;

  constructor(private readonly context: InteractionContext) {
    this.mob = context.motor.mob;
    this.blocks = context.motor.blocks;
  }

  get isIdle(): boolean {
    return this.wanted.length === 0 && this.opened.length === 0;
  }

  configure({
    capabilities: { openDoors, openGates, openTrapdoors },
    closeDoors,
    doorWaitTicks,
  }: ControllerSettings): void {
    this.closesBehind = closeDoors;
    this.waitTicks = doorWaitTicks;
    this.opens = (openDoors ? Trait.DOOR : 0) | (openGates ? Trait.GATE : 0) | (openTrapdoors ? Trait.TRAPDOOR : 0);
  }

  toleratesEdit(cell: Point): boolean {
    const traits = this.blocks.traitsAt(cell.x, cell.y, cell.z);
    if ((traits & this.opens) === 0) return false;
    if (traits & Trait.IRON)
      return SIDES.some(([dx, dz]) => isOpenedByPlate(this.blocks, cell.x, cell.y, cell.z, dx, dz));
    // A trapdoor may be a floor, so only this mob's own doing is harmless.
    const isMine = (door: Point): boolean => isSameCell(door, cell);
    return (traits & Trait.TRAPDOOR) === 0 || this.wanted.some(isMine) || this.opened.some(isMine);
  }

  /** Notes what stands across a segment. Doors and gates on the segment after it are opened early, to save a wait. */
  prepare(segment: PathSegment, next: PathNode | undefined): void {
    if (this.wanted.length > 0) {
      // A door that has been asked for is still waited on, so that it is not asked for twice.
      this.wanted = this.wanted.filter((door) => door.waited > 0);
      for (const door of this.wanted) door.urgent = false;
    }
    if (this.opens === 0) return;
    const { blocks, mob } = this;
    const { from, to } = segment;
    findLeaves(blocks, from, to, mob.box, this.opens, this.wantNow);
    if (this.opens & Trait.DOOR) this.awaitIronDoor(segment);
    if (next === undefined) return;
    readNode(beyond, next);
    this.segment = segment;
    findLeaves(blocks, to, beyond, mob.box, this.opens & ~Trait.TRAPDOOR, this.wantSoon);
  }

  private readonly wantNow = (cell: Point, open: boolean): void => this.want(cell, open, true);

  /** A leaf that would then be in the way of the present segment has to wait for the next. */
  private readonly wantSoon = (cell: Point, open: boolean): void => {
    const { from, to } = this.segment!;
    if (!wouldBlock(this.blocks, cell, open, from, to, this.mob.box)) this.want(cell, open, false);
  };

  work(): Passage {
    return this.wanted.length === 0 ? 'CLEAR' : this.workOnDoors();
  }

  tidyUp(segment: PathSegment | undefined, next: PathNode | undefined): void {
    if (this.opened.length > 0) this.shutBehind(segment, next);
  }

  /** Shuts the doors that the mob has left behind, unless another mob is in the doorway. */
  private shutBehind(segment: PathSegment | undefined, next: PathNode | undefined): void {
    const { mob } = this;
    const done = this.opened.filter((door) => {
      const away = Math.hypot(door.x + 0.5 - mob.position.x, door.y - mob.position.y, door.z + 0.5 - mob.position.z);
      if (away > CLOSING_RANGE + mob.box.width / 2 || !this.isOpen(door)) return true;
      region.enclose(mob);
      if (segment !== undefined) region.include(segment.to, mob.box);
      // A door that was opened early, for the segment after this one, has yet to be passed.
      if (segment !== undefined && next !== undefined && (segment.distance < 1.5 || liesAhead(door, segment))) {
        readNode(beyond, next);
        region.include(beyond, mob.box);
      }
      if (reachesDoorway(door) || this.context.isOccupied(door)) return false;
      mob.setDoor!(door, false);
      return true;
    });
    if (done.length > 0) this.opened = this.opened.filter((door) => !done.includes(door));
  }

  private workOnDoors(): Passage {
    const { wanted } = this;
    let passage: Passage = 'CLEAR';
    for (let index = 0; index < wanted.length; index++) {
      const door = wanted[index]!;
      const isDue = door.waited > 0 || this.isWithinReach(door);
      const state = isDue ? this.workOn(door) : 'WAITING';
      if (state !== 'WAITING') this.forget(door);
      if (state !== 'CLEAR' && isDue && door.urgent && typeof passage === 'string') passage = state;
    }
    return passage;
  }

  private forget(door: Door): void {
    this.wanted = this.wanted.length === 1 ? NO_DOORS : this.wanted.filter((each) => each !== door);
  }

  private isWithinReach(door: Point): boolean {
    const { position, box } = this.mob;
    const dx = door.x + 0.5 - position.x;
    const dz = door.z + 0.5 - position.z;
    const reach = ARM_REACH + box.width;
    return dx * dx + dz * dz <= reach * reach;
  }

  private workOn(door: Door): Passage {
    const cell = { x: door.x, y: door.y, z: door.z };
    const { blocks, mob } = this;
    const isIron = (blocks.traitsAt(cell.x, cell.y, cell.z) & Trait.IRON) !== 0;
    if (door.waited <= 0) {
      if (this.isAsWanted(door)) return 'CLEAR';
      const swingsIntoMob = wouldBlock(blocks, cell, door.open, mob.position, mob.position, mob.box);
      if (swingsIntoMob && door.waited-- > -MAKE_ROOM_TICKS) return 'WAITING';
      door.waited = 0;
      if (!isIron && mob.setDoor!(cell, door.open) === false) return refusalOf(cell);
    }
    if (door.waited > 0 && this.mob.isHostLagging && !this.isAsWanted(door)) return 'WAITING';
    if (!this.isAsWanted(door)) return ++door.waited > this.waitTicks ? refusalOf(cell) : 'WAITING';
    if (this.closesBehind && door.open && !isIron) this.opened = [...this.opened, cell];
    return 'CLEAR';
  }

  private want(cell: Point, open: boolean, urgent: boolean): void {
    const known = this.wanted.find((door) => isSameCell(door, cell));
    if (known === undefined) this.wanted = [...this.wanted, { ...cell, open, waited: 0, urgent }];
    else known.urgent ||= urgent;
  }

  /** The mob waits on a pressure plate until the host's redstone has opened the iron door ahead. */
  private awaitIronDoor({ to, directionX, directionZ }: PathSegment): void {
    const { blocks } = this;
    const x = Math.floor(to.x) | 0;
    const y = Math.floor(to.y) | 0;
    const z = Math.floor(to.z) | 0;
    if ((blocks.traitsAt(x, y, z) & (Trait.IRON | Trait.OPEN)) !== Trait.IRON) return;
    if (isOpenedByPlate(blocks, x, y, z, Math.round(directionX), Math.round(directionZ)))
      this.want({ x, y, z }, true, true);
  }

  private isAsWanted(door: Door): boolean {
    return (this.blocks.traitsAt(door.x, door.y, door.z) & this.opens) === 0 || this.isOpen(door) === door.open;
  }

  private isOpen({ x, y, z }: Point): boolean {
    return (this.blocks.traitsAt(x, y, z) & Trait.OPEN) !== 0;
  }
}

function refusalOf(cell: Point): Refusal {
  return { reason: 'DOOR_REFUSED', cell };
}

function isSameCell(a: Point, b: Point): boolean {
  return a.x === b.x && a.y === b.y && a.z === b.z;
}

function reachesDoorway({ x, y, z }: Point): boolean {
  const across = x < region.maxX - CONTACT && x + 1 > region.minX + CONTACT;
  const along = z < region.maxZ - CONTACT && z + 1 > region.minZ + CONTACT;
  return across && along && y < region.maxY && y + 2 > region.minY;
}

function liesAhead({ x, z }: Point, { to, directionX, directionZ }: PathSegment): boolean {
  return (x + 0.5 - to.x) * directionX + (z + 0.5 - to.z) * directionZ > 0;
}

import type { PathNode } from '@mobwise/nav-core';
import type { Point, Steerable } from '@mobwise/world-core';
import {
  type BlockReader,
  CONTACT,
  NO_PLATFORMS,
  Region,
  Trait,
  Vector,
  withProperties,
} from '@mobwise/world-core/internal';
import type { ControllerSettings } from '../../settings';
import { type PathSegment, readNode } from '../path-segment';
import type { Interaction, InteractionContext, Passage, Refusal } from './interaction';

/** Ticks that a host has to open a door. It is asked only once, since to a server a second use shuts the door again. */
const DOOR_PATIENCE = 40;
/** Ticks that a mob spends getting out of the way of a leaf, before it opens the door regardless. */
const MAKE_ROOM_TICKS = 20;
/** How far beyond its own width a mob reaches for a door, in blocks. A server ignores a player who is much further. */
const ARM_REACH = 2;
/** A door left further behind than this, in blocks, stays open. */
const CLOSING_RANGE = 3;

interface Door extends Point {
  /** Ticks since the host was asked; negative while the mob stands where the leaf will swing. */
  waited: number;
  /** Whether it is in the way of the present segment, and not only of the next. */
  urgent: boolean;
}

/** One empty list for all mobs, which keeps the check on each tick in the processor's cache. */
const NO_DOORS: readonly never[] = [];

const region = new Region();
const corner = new Vector();
const beyond = new Vector();

/** Opens the doors, gates and trapdoors that are in a mob's way, and may shut them behind it. */
export class DoorOpener implements Interaction {
  private readonly mob: Steerable;
  private readonly blocks: BlockReader;
  /** The families that this mob opens, as traits. */
  private opens = 0;
  private closesBehind = false;
  private wanted: readonly Door[] = NO_DOORS;
  private opened: readonly Point[] = NO_DOORS;

  constructor(private readonly context: InteractionContext) {
    this.mob = context.motor.mob;
    this.blocks = context.motor.blocks;
  }

  configure({ capabilities: { openDoors, openGates, openTrapdoors }, closeDoors }: ControllerSettings): void {
    this.closesBehind = closeDoors;
    this.opens = (openDoors ? Trait.DOOR : 0) | (openGates ? Trait.GATE : 0) | (openTrapdoors ? Trait.TRAPDOOR : 0);
  }

  toleratesEdit(cell: Point): boolean {
    const traits = this.blocks.traitsAt(cell.x, cell.y, cell.z);
    if ((traits & this.opens) === 0 || traits & Trait.IRON) return false;
    // A trapdoor may be a floor, so only this mob's own doing is harmless.
    const isMine = ({ x, y, z }: Point): boolean => x === cell.x && y === cell.y && z === cell.z;
    return (traits & Trait.TRAPDOOR) === 0 || this.wanted.some(isMine) || this.opened.some(isMine);
  }

  /** Notes what stands shut across a segment. Doors and gates on the segment after it are opened early, to save a wait. */
  prepare(segment: PathSegment, next: PathNode | undefined): void {
    if (this.wanted.length > 0) {
      // A door that has been asked for is still waited on, so that it is not asked for twice.
      this.wanted = this.wanted.filter((door) => door.waited > 0);
      for (const door of this.wanted) door.urgent = false;
    }
    if (this.opens === 0) return;
    this.lookBetween(segment.from, segment.to, this.opens, true);
    if (next === undefined) return;
    readNode(beyond, next);
    this.lookBetween(segment.to, beyond, this.opens & ~Trait.TRAPDOOR, false);
  }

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
      if (segment !== undefined && segment.distance < 1.5 && next !== undefined) {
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
    if (door.waited <= 0) {
      if (!this.isShut(door)) return 'CLEAR';
      if (this.wouldSwingIntoMob(door) && door.waited-- > -MAKE_ROOM_TICKS) return 'WAITING';
      door.waited = 0;
      if (this.mob.setDoor!(cell, true) === false) return refusalOf(cell);
    }
    if (this.isShut(door)) return ++door.waited > DOOR_PATIENCE ? refusalOf(cell) : 'WAITING';
    if (this.closesBehind) this.opened = [...this.opened, cell];
    return 'CLEAR';
  }

  /** A mob rises before it crosses and crosses before it drops, so this looks up the lower end and then across. */
  private lookBetween(from: Point, to: Point, families: number, urgent: boolean): void {
    const { box } = this.mob;
    region.encloseAt(from, box);
    region.include(to, box);
    region.minY -= 0.5;
    if ((region.traits(this.blocks) & families) === 0) return;
    const lower = from.y < to.y ? from : to;
    const upper = lower === from ? to : from;
    corner.copy(lower);
    corner.y = upper.y;
    for (const end of [lower, upper]) {
      region.encloseAt(corner, box);
      region.include(end, box);
      this.wantShutBlocks(families, urgent);
    }
  }

  private wantShutBlocks(families: number, urgent: boolean): void {
    for (let x = Math.floor(region.minX); x < region.maxX; x++) {
      for (let z = Math.floor(region.minZ); z < region.maxZ; z++) {
        for (let y = Math.floor(region.minY - 0.5); y < region.maxY; y++) {
          const traits = this.blocks.traitsAt(x, y, z);
          if ((traits & families) === 0 || traits & (Trait.OPEN | Trait.IRON)) continue;
          if (overlapsState(this.blocks.stateAt(x, y, z), x, y, z)) this.want(x, y, z, traits, urgent);
        }
      }
    }
  }

  private want(x: number, y: number, z: number, traits: number, urgent: boolean): void {
    // The two halves of a door are one door, and must be asked for once.
    const isUpperHalf = (traits & this.blocks.traitsAt(x, y - 1, z) & Trait.DOOR) !== 0 && this.isUpperHalf(x, y, z);
    const baseY = isUpperHalf ? y - 1 : y;
    const known = this.wanted.find((door) => door.x === x && door.y === baseY && door.z === z);
    if (known === undefined) this.wanted = [...this.wanted, { x, y: baseY, z, waited: 0, urgent }];
    else known.urgent ||= urgent;
  }

  private isUpperHalf(x: number, y: number, z: number): boolean {
    const state = this.blocks.stateAt(x, y, z);
    return withProperties(state, { half: 'upper' }) === state;
  }

  private wouldSwingIntoMob({ x, y, z }: Point): boolean {
    const opened = withProperties(this.blocks.stateAt(x, y, z), { open: 'true' });
    region.enclose(this.mob);
    const isTall = (this.blocks.traitsAt(x, y, z) & Trait.DOOR) !== 0;
    return overlapsState(opened, x, y, z) || (isTall && overlapsState(opened, x, y + 1, z));
  }

  private isShut({ x, y, z }: Point): boolean {
    const traits = this.blocks.traitsAt(x, y, z);
    return (traits & this.opens) !== 0 && (traits & Trait.OPEN) === 0;
  }

  private isOpen({ x, y, z }: Point): boolean {
    return (this.blocks.traitsAt(x, y, z) & Trait.OPEN) !== 0;
  }
}

function refusalOf(cell: Point): Refusal {
  return { reason: 'DOOR_REFUSED', cell };
}

function overlapsState(state: number, x: number, y: number, z: number): boolean {
  region.colliders.length = 0;
  region.colliders.addBlock(state, x, y, z, NO_PLATFORMS);
  return region.overlapsAnyShape();
}

function reachesDoorway({ x, y, z }: Point): boolean {
  const across = x < region.maxX - CONTACT && x + 1 > region.minX + CONTACT;
  const along = z < region.maxZ - CONTACT && z + 1 > region.minZ + CONTACT;
  return across && along && y < region.maxY && y + 2 > region.minY;
}

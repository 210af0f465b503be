import {
  type BlockReader,
  CONTACT,
  Colliders,
  DOUBLE_ZERO,
  isOpenedByPlate,
  SHAPE_OF_STATE,
  SHAPES,
  TRAITS_OF_STATE,
  Trait,
  UNPLAIN_SHIFT,
  withProperties,
} from '@mobwise/world-core/internal';
import { type AgentType, NUDGE_X, NUDGE_Z } from './agent-type';

/** Returned in place of a nudge when the body does not fit. */
export const NO_FIT = -1;
/** Pass this as `openAbove` to leave every trapdoor as it is. */
export const KEEP_TRAPDOORS: number = Number.POSITIVE_INFINITY;

/** A level line between the centres of two places, each with its nudge. */
export interface Line {
  fromX: number;
  fromZ: number;
  toX: number;
  toZ: number;
}

const OPENED = { open: 'true' };
const SHUT = { open: 'false' };

function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

/** Tests where one agent type fits among real shapes. Doors that the mob can open count as open. */
export class Clearance {
  /** The shapes last gathered, and the traits of all the cells that they came from. */
  readonly colliders: Colliders = new Colliders();
  traitsSeen = 0;
  /** While this is set, the doors and trapdoors that the mob can move are taken as shut instead. */
  shutsLeaves = false;
  readonly line: Line = { fromX: 0, fromZ: 0, toX: 0, toZ: 0 };
  private readonly half: number;
  // These are the arguments of the `gather` that is running.
  private headingX = 0;
  private headingZ = 0;
  private feetY = DOUBLE_ZERO;
  private openAbove = DOUBLE_ZERO;

  constructor(
    private readonly blocks: BlockReader,
    private readonly agent: AgentType,
  ) {
    this.half = agent.width / 2;
  }

  /**
   * Gathers what the body can touch at or between two places, with its feet from `lowY` to `highY`.
   * @param feetY Scaffolding is a floor if its top is no higher than this.
   * @param openAbove Closed trapdoors whose top is higher than this are taken as opened.
   */
  gather(
    x0: number,
    z0: number,
    x1: number,
    z1: number,
    lowY: number,
    highY: number,
    feetY: number,
    openAbove: number,
  ): void {
    const { span, height } = this.agent;
    // Start one cell below the floor's, because a fence there reaches up into the cell above it.
    const bottom = Math.floor(lowY - CONTACT) - 1;
    const end = Math.floor(highY + height) + 1;
    this.colliders.length = 0;
    this.traitsSeen = 0;
    this.headingX = Math.sign(x1 - x0) | 0;
    this.headingZ = Math.sign(z1 - z0) | 0;
    this.feetY = feetY;
    this.openAbove = openAbove;
    for (let x = Math.min(x0, x1); x < Math.max(x0, x1) + span; x++) {
      for (let z = Math.min(z0, z1); z < Math.max(z0, z1) + span; z++) {
        for (let y = bottom; y < end; y += 16) this.gatherColumn(x, y, z, Math.min(end - y, 16));
      }
    }
  }

  /** Whether opening a trapdoor could change what was last gathered. */
  get sawTrapdoor(): boolean {
    return this.agent.capabilities.openTrapdoors && (this.traitsSeen & Trait.TRAPDOOR) !== 0;
  }

  /** The first nudge with which the body fits at a place, or `NO_FIT`. Leaves the shapes around the place gathered. */
  fit(x: number, y: number, z: number): number {
    this.gather(x, z, x, z, y, y, y, KEEP_TRAPDOORS);
    const nudge = this.firstClearNudge(x, y, z);
    if (nudge !== NO_FIT || !this.sawTrapdoor) return nudge;
    this.gather(x, z, x, z, y, y, y, y);
    return this.firstClearNudge(x, y, z);
  }

  /** Whether the body has a floor under it. Call `fit` first, which gathers the shapes. */
  isSupported(x: number, y: number, z: number, nudge: number): boolean {
    const centreX = this.centre(x) + NUDGE_X[nudge]!;
    const centreZ = this.centre(z) + NUDGE_Z[nudge]!;
    return !this.isClear(centreX, centreZ, centreX, centreZ, y - 4 * CONTACT, y);
  }

  /** Whether the body fits at a place and has a floor under it. */
  stands(x: number, y: number, z: number): boolean {
    const nudge = this.fit(x, y, z);
    return nudge !== NO_FIT && this.isSupported(x, y, z, nudge);
  }

  /** Whether the body can go from one place to the next by rising, then crossing, then sinking. */
  passes(x0: number, y0: number, z0: number, x1: number, y1: number, z1: number): boolean {
    const toNudge = this.fit(x1, y1, z1);
    if (toNudge === NO_FIT || !this.drawLine(x0, z0, this.nudgeAt(x0, y0, z0), x1, z1, toNudge)) return false;
    const low = Math.min(y0, y1);
    const high = Math.max(y0, y1);
    this.gather(x0, z0, x1, z1, low, high, y0, KEEP_TRAPDOORS);
    if (this.lineIsClear(y0, y1)) return true;
    if (!this.sawTrapdoor) return false;
    this.gather(x0, z0, x1, z1, low, high, y0, low);
    return this.lineIsClear(y0, y1);
  }

  /** The nudge of a place that is known to exist. */
  nudgeAt(x: number, y: number, z: number): number {
    return this.agent.nudges === 1 ? 0 : Math.max(this.fit(x, y, z), 0);
  }

  /**
   * Sets `line`. A body that is nudged at either end keeps to that side all the way, or it would clip the end of the
   * panel. Returns false if the two ends are nudged to opposite sides.
   */
  drawLine(x0: number, z0: number, fromNudge: number, x1: number, z1: number, toNudge: number): boolean {
    const { line } = this;
    const fromX = NUDGE_X[fromNudge]!;
    const fromZ = NUDGE_Z[fromNudge]!;
    const toX = NUDGE_X[toNudge]!;
    const toZ = NUDGE_Z[toNudge]!;
    line.fromX = this.centre(x0) + (x0 === x1 ? fromX || toX : fromX);
    line.toX = this.centre(x1) + (x0 === x1 ? toX || fromX : toX);
    line.fromZ = this.centre(z0) + (z0 === z1 ? fromZ || toZ : fromZ);
    line.toZ = this.centre(z1) + (z0 === z1 ? toZ || fromZ : toZ);
    return (x0 !== x1 || line.fromX === line.toX) && (z0 !== z1 || line.fromZ === line.toZ);
  }

  /** Whether no gathered shape touches the body anywhere in the box between two centres and two heights. */
  isClear(x0: number, z0: number, x1: number, z1: number, lowY: number, highY: number): boolean {
    const { half } = this;
    return !this.colliders.overlaps(
      Math.min(x0, x1) - half,
      lowY,
      Math.min(z0, z1) - half,
      Math.max(x0, x1) + half,
      highY + this.agent.height,
      Math.max(z0, z1) + half,
    );
  }

  /** How high, from `lowY` up to `highY`, the feet can rise everywhere between two centres before the head meets a shape. */
  headroom(x0: number, z0: number, x1: number, z1: number, lowY: number, highY: number): number {
    const { boxes, length } = this.colliders;
    let highest = highY;
    for (let at = 0; at < length; at += 6) {
      const y = boxes[at + 1]! - this.agent.height;
      if (y >= lowY - CONTACT && y < highest && !this.isClear(x0, z0, x1, z1, lowY, y + 4 * CONTACT)) highest = y;
    }
    return highest;
  }

  /** The world coordinate of the centre of a place, on either horizontal axis. */
  centre(corner: number): number {
    return corner + this.agent.span / 2;
  }

  private gatherColumn(x: number, bottom: number, z: number, cells: number): void {
    const outline = this.blocks.outlineAt(x, bottom, z, cells, 1);
    const filled = outline & ((1 << cells) - 1);
    const unplain = (outline >> UNPLAIN_SHIFT) & ((1 << cells) - 1);
    if (unplain & ~filled) this.traitsSeen |= Trait.WATER;
    // Each run of plain cubes is one box. Adding its lowest bit to the mask carries into the cell just above it.
    for (let solid = filled & ~unplain; solid !== 0; ) {
      const carried = solid + (solid & -solid);
      this.colliders.add(x, bottom + lowestBit(solid), z, x + 1, bottom + lowestBit(carried), z + 1);
      solid &= carried;
    }
    for (let odd = filled & unplain; odd !== 0; odd &= odd - 1) this.gatherBlock(x, bottom + lowestBit(odd), z);
  }

  private gatherBlock(x: number, y: number, z: number): void {
    const state = this.blocks.stateAt(x, y, z);
    const traits = TRAITS_OF_STATE[state]!;
    const isLeaf = (traits & (Trait.DOOR | Trait.GATE | Trait.TRAPDOOR)) !== 0;
    this.traitsSeen |= traits;
    this.colliders.addBlock(isLeaf ? this.swung(state, x, y, z) : state, x, y, z, this.feetY);
    if (traits & Trait.LAVA && this.agent.walksOnLava) this.colliders.addLavaFloor(this.blocks, x, y, z);
  }

  /** The state that a door, gate or trapdoor will have when the mob passes it. */
  private swung(state: number, x: number, y: number, z: number): number {
    const traits = TRAITS_OF_STATE[state]!;
    if (traits & Trait.IRON) {
      const opens = traits & this.agent.opens && isOpenedByPlate(this.blocks, x, y, z, this.headingX, this.headingZ);
      return opens ? withProperties(state, OPENED) : state;
    }
    const shuts = this.shutsLeaves && traits & this.agent.shuts;
    if (shuts) return withProperties(state, SHUT);
    return (traits & Trait.OPEN) === 0 && this.opens(state, traits, y) ? withProperties(state, OPENED) : state;
  }

  private lineIsClear(y0: number, y1: number): boolean {
    const { fromX, fromZ, toX, toZ } = this.line;
    const high = Math.max(y0, y1);
    return (
      this.isClear(fromX, fromZ, fromX, fromZ, y0, high) &&
      this.isClear(fromX, fromZ, toX, toZ, high, high) &&
      this.isClear(toX, toZ, toX, toZ, y1, high)
    );
  }

  private firstClearNudge(x: number, y: number, z: number): number {
    for (let nudge = 0; nudge < this.agent.nudges; nudge++) {
      const centreX = this.centre(x) + NUDGE_X[nudge]!;
      const centreZ = this.centre(z) + NUDGE_Z[nudge]!;
      if (this.isClear(centreX, centreZ, centreX, centreZ, y, y)) return nudge;
    }
    return NO_FIT;
  }

  private opens(state: number, traits: number, y: number): boolean {
    if (traits & this.agent.opens) return true;
    if ((traits & Trait.TRAPDOOR) === 0 || !this.agent.capabilities.openTrapdoors) return false;
    return y + SHAPES[SHAPE_OF_STATE[state]!]![4]! > this.openAbove + CONTACT;
  }
}

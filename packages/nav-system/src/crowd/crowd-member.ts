import type { Point, Steerable } from '@mobwise/world-core';
import {
  type CrowdGrid,
  DISTANCE_LEFT,
  HEADING_X,
  HEADING_Z,
  HEIGHT,
  NOBODY,
  POSE,
  SQUARE_SHIFT,
  squareKey,
  WIDTH,
  X,
  Y,
  Z,
} from './crowd-grid';

/** The gap that travelling mobs like between their boxes, in blocks. */
const PERSONAL_SPACE = 0.6;
/** The gap at which they pass each other, in blocks. */
const LANE_MARGIN = 0.25;
/** How far ahead of its box a mob notices another that it will have to go round. */
const FORESIGHT = 1.8;
/** In a crush, a mob looks at no more others than this, which bounds the cost of a tick. */
const MAX_EXAMINED = 80;
/** Offsets smaller than this, in blocks, are a tie, which the lower slot wins. */
const TIE = 0.02;
/** Segments that end within this distance of each other end at one node. */
const SAME_NODE = 0.3;
/** A mob that touches another has it ahead if it lies within about 70 degrees of the way. */
const AHEAD_COSINE = 0.35;
/** Mobs meet head on if the cosine between their headings is less than this. */
const HEAD_ON = -0.5;
/** Spreads the ways in which mobs on the very same spot part. */
const GOLDEN_ANGLE = 2.399963;

/** Where a mob is going. */
export interface Heading {
  readonly to: Point;
  /** How far it has to go to `to`, on the level. */
  readonly distance: number;
  /** The level length of the whole stretch; 0 if it goes straight up or down. */
  readonly run: number;
}

/** How a mob's neighbours bear on it. One object serves every mob, so it holds only until the next one measures. */
export class NeighbourForces {
  /** The share of its pace that keeps it off the heels of the mob in front. */
  headway = 0;
  /** Which way to step round others: positive to the right. */
  sidePressure = 0;
  /** The deepest overlap with one other, as a share of their width; and the same among the others ahead. */
  overlap = 0;
  overlapAhead = 0;
  /** Away from those that overlap it. */
  pressureX = 0;
  pressureZ = 0;
}

const forces = new NeighbourForces();

/** One mob's record in the crowd's grid, and what it can learn there of its neighbours. */
export class CrowdMember {
  private readonly slot: number;
  private square = NOBODY;

  constructor(
    private readonly grid: CrowdGrid,
    private readonly mob: Steerable,
  ) {
    this.slot = grid.join();
    this.resize();
  }

  /** Records the size that the mob's box now has. */
  resize(): void {
    this.grid.resize(this.slot, this.mob.box.width, this.mob.box.height);
  }

  /** Records where the mob now is and, unless it is at rest, where it is going. */
  update(heading: Heading | undefined): void {
    const { poses } = this.grid;
    const { x, y, z } = this.mob.position;
    const at = this.slot * POSE;
    const moves = heading !== undefined && heading.run > 0 && heading.distance > 0;
    poses[at + X] = x;
    poses[at + Y] = y;
    poses[at + Z] = z;
    poses[at + HEADING_X] = moves ? (heading.to.x - x) / heading.distance : 0;
    poses[at + HEADING_Z] = moves ? (heading.to.z - z) / heading.distance : 0;
    poses[at + DISTANCE_LEFT] = heading === undefined ? -1 : heading.distance;
    const square = squareKey(Math.floor(x) >> SQUARE_SHIFT, Math.floor(z) >> SQUARE_SHIFT);
    if (square === this.square) return;
    this.square = square;
    this.grid.file(this.slot, square);
  }

  /** A quick `update`, for a mob that has gone on a little along the same heading. It stays filed under its square. */
  moveOn(): void {
    if (this.square === NOBODY) return;
    const { poses } = this.grid;
    const { x, z } = this.mob.position;
    const at = this.slot * POSE;
    const gone = (x - poses[at + X]!) * poses[at + HEADING_X]! + (z - poses[at + Z]!) * poses[at + HEADING_Z]!;
    poses[at + X] = x;
    poses[at + Z] = z;
    poses[at + DISTANCE_LEFT]! -= gone;
  }

  /** Hides the mob from the others until its next `update`. */
  hide(): void {
    this.square = NOBODY;
    this.grid.unfile(this.slot);
  }

  leave(): void {
    this.grid.leave(this.slot);
  }

  /** Whether another mob is in a doorway or about to be. */
  othersAreAt(cell: Point): boolean {
    const { grid } = this;
    const range = Math.ceil(grid.widest / 2 + 1);
    for (let x = (cell.x - range) >> SQUARE_SHIFT; x <= (cell.x + range) >> SQUARE_SHIFT; x++) {
      for (let z = (cell.z - range) >> SQUARE_SHIFT; z <= (cell.z + range) >> SQUARE_SHIFT; z++) {
        const square = squareKey(x, z);
        for (let other = grid.firstIn(square); other !== NOBODY; other = grid.nextIn(square, other)) {
          if (other !== this.slot && this.isAtDoor(other * POSE, cell)) return true;
        }
      }
    }
    return false;
  }

  /** Undefined if nobody is near enough to matter. */
  measureForces(): NeighbourForces | undefined {
    const { grid, slot } = this;
    const { poses } = grid;
    const at = slot * POSE;
    const lead = poses[at + DISTANCE_LEFT]! < 0 ? 0 : FORESIGHT / 2;
    const range = (poses[at + WIDTH]! + grid.widest) / 2 + lead;
    const centreX = poses[at + X]! + poses[at + HEADING_X]! * lead;
    const centreZ = poses[at + Z]! + poses[at + HEADING_Z]! * lead;
    const firstZ = Math.floor(centreZ - range) >> SQUARE_SHIFT;
    const lastZ = Math.floor(centreZ + range) >> SQUARE_SHIFT;
    const lastX = Math.floor(centreX + range) >> SQUARE_SHIFT;
    forces.headway = 1;
    forces.sidePressure = forces.pressureX = forces.pressureZ = forces.overlap = forces.overlapAhead = 0;
    // Its own square first, where the nearest are.
    let budget = this.addSquare(this.square, MAX_EXAMINED);
    for (let x = Math.floor(centreX - range) >> SQUARE_SHIFT; x <= lastX; x++) {
      for (let z = firstZ; z <= lastZ && budget > 0; z++) {
        if (squareKey(x, z) !== this.square) budget = this.addSquare(squareKey(x, z), budget);
      }
    }
    const isAlone = forces.sidePressure === 0 && forces.overlap === 0;
    return isAlone && forces.headway === 1 ? undefined : forces;
  }

  /** Adds the forces from up to `budget` mobs in one square, and returns what is left of the budget. */
  private addSquare(square: number, budget: number): number {
    const { grid, slot } = this;
    const { poses } = grid;
    const at = slot * POSE;
    const x = poses[at + X]!;
    const z = poses[at + Z]!;
    const headingX = poses[at + HEADING_X]!;
    const headingZ = poses[at + HEADING_Z]!;
    const lane = (poses[at + WIDTH]! + grid.widest) / 2 + LANE_MARGIN;
    let left = budget;
    for (let other = grid.firstIn(square); other !== NOBODY && left > 0; other = grid.nextIn(square, other)) {
      left--;
      // Most of a square's mobs are behind this one or out of its lane.
      const dx = poses[other * POSE + X]! - x;
      const dz = poses[other * POSE + Z]! - z;
      if (Math.abs(dz * headingX - dx * headingZ) >= lane || dx * headingX + dz * headingZ <= -lane) continue;
      const above = poses[other * POSE + Y]! - poses[at + Y]!;
      if (other === slot || above >= poses[at + HEIGHT]! || -above >= poses[other * POSE + HEIGHT]!) continue;
      this.addOverlap(at, other * POSE);
      if (poses[at + DISTANCE_LEFT]! >= 0) this.addTraveller(at, other * POSE);
    }
    return left;
  }

  private addOverlap(own: number, other: number): void {
    const { poses } = this.grid;
    const dx = poses[other + X]! - poses[own + X]!;
    const dz = poses[other + Z]! - poses[own + Z]!;
    const touching = (poses[own + WIDTH]! + poses[other + WIDTH]!) / 2;
    if (dx * dx + dz * dz >= touching * touching) return;
    // Two that meet head on would only hold each other still, so they step aside or brush past instead.
    const agreement =
      poses[own + HEADING_X]! * poses[other + HEADING_X]! + poses[own + HEADING_Z]! * poses[other + HEADING_Z]!;
    if (agreement < HEAD_ON) return;
    const distance = Math.sqrt(dx * dx + dz * dz);
    const overlap = 1 - distance / touching;
    const isAhead = dx * poses[own + HEADING_X]! + dz * poses[own + HEADING_Z]! > distance * AHEAD_COSINE;
    forces.overlap = Math.max(forces.overlap, overlap);
    if (isAhead) forces.overlapAhead = Math.max(forces.overlapAhead, overlap);
    forces.pressureX -= overlap * (distance > 1e-3 ? dx / distance : Math.cos(this.slot * GOLDEN_ANGLE));
    forces.pressureZ -= overlap * (distance > 1e-3 ? dz / distance : Math.sin(this.slot * GOLDEN_ANGLE));
  }

  private addTraveller(own: number, other: number): void {
    const { poses } = this.grid;
    const touching = (poses[own + WIDTH]! + poses[other + WIDTH]!) / 2;
    const lane = touching + LANE_MARGIN;
    const dx = poses[other + X]! - poses[own + X]!;
    const dz = poses[other + Z]! - poses[own + Z]!;
    const ownX = poses[own + HEADING_X]!;
    const ownZ = poses[own + HEADING_Z]!;
    const ahead = dx * ownX + dz * ownZ;
    const right = dz * ownX - dx * ownZ;
    const gap = Math.sqrt(dx * dx + dz * dz) - touching;
    if (Math.abs(right) >= lane || ahead <= -touching || gap > FORESIGHT) return;

    const otherX = poses[other + HEADING_X]!;
    const otherZ = poses[other + HEADING_Z]!;
    const ownLeft = poses[own + DISTANCE_LEFT]!;
    const otherLeft = poses[other + DISTANCE_LEFT]!;
    const missX = dx + otherX * otherLeft - ownX * ownLeft;
    const missZ = dz + otherZ * otherLeft - ownZ * ownLeft;
    const converges = missX * missX + missZ * missZ < SAME_NODE * SAME_NODE;
    const sharesWay = otherLeft >= 0 && (converges || ownX * otherX + ownZ * otherZ > HEAD_ON);
    if (!sharesWay || ahead < touching) {
      // Two that meet head on both keep right; two that are abreast on one spot part.
      const away = Math.abs(right) >= TIE ? -Math.sign(right) : sharesWay && own > other ? -1 : 1;
      forces.sidePressure += away * Math.min(1, 3 * (1 - Math.abs(right) / lane));
    }
    // Of two that make for one node, the further gives way; otherwise the one with the other more squarely in front.
    const lag = converges ? ownLeft - otherLeft : ahead + dx * otherX + dz * otherZ;
    const givesWay = sharesWay && ahead > -TIE && (Math.abs(lag) < TIE ? own > other : lag > 0);
    if (givesWay) forces.headway = Math.min(forces.headway, Math.max(0, gap / PERSONAL_SPACE));
  }

  private isAtDoor(at: number, { x, y, z }: Point): boolean {
    const { poses } = this.grid;
    const apart = Math.max(Math.abs(poses[at + X]! - x - 0.5), Math.abs(poses[at + Z]! - z - 0.5));
    return apart < poses[at + WIDTH]! / 2 + 1 && poses[at + Y]! < y + 2 && poses[at + Y]! + poses[at + HEIGHT]! > y;
  }
}

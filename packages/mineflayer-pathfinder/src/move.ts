import { Vec3 } from 'vec3';

export interface XZCoordinates {
  x: number;
  z: number;
}

export interface XYZCoordinates extends XZCoordinates {
  y: number;
}

/** A block to click, and the step from it to the cell that is filled. */
export interface Placement extends XYZCoordinates {
  dx: number;
  dy: number;
  dz: number;
}

/** A node of a path, or the cell of the bot's feet that a goal is asked about. */
export class Move extends Vec3 {
  /** How many scaffolding blocks the bot has after this node. */
  remainingBlocks = 0;
  /** The length of the step to this node, in blocks. */
  cost = 0;
  toBreak: Vec3[] = [];
  toPlace: Placement[] = [];
  parkour = false;
  hash: string = `${Math.floor(this.x)},${Math.floor(this.y)},${Math.floor(this.z)}`;
}

import type { Steerable } from '@mobwise/world-core';

/** What a block that a body is caught in leaves of each move. The body also keeps no speed from tick to tick. */
export interface Snare {
  readonly sideways: number;
  readonly vertical: number;
}

/** The part of a `Body` that the steps of its tick read and change. */
export interface MovingBox extends Steerable {
  readonly position: { x: number; y: number; z: number };
  readonly velocity: { x: number; y: number; z: number };
  onGround: boolean;
  inWater: boolean;
  inLava: boolean;
  fallDistance: number;
  /** The upward speed of a full jump. */
  readonly jumpSpeed: number;
  /** Ticks until it may jump again. */
  jumpCooldown: number;
  snare: Snare | undefined;
}

import type { Steerable } from '@mobwise/world-core';

/** The part of a `Body` that the steps of its tick read and change. */
export interface MovingBox extends Steerable {
  readonly position: { x: number; y: number; z: number };
  readonly velocity: { x: number; y: number; z: number };
  fallDistance: number;
}

import type { Point } from '@mobwise/world-core';
import { type Fault, isFinitePoint, WORLD_LIMIT } from '@mobwise/world-core/internal';

export function pointFault(field: string, point: Point): Fault {
  if (!isFinitePoint(point)) return `${field} must have finite x, y and z`;
  if (Math.abs(point.x) <= WORLD_LIMIT && Math.abs(point.z) <= WORLD_LIMIT) return undefined;
  return `${field} lies beyond the world's limit of ±${WORLD_LIMIT}`;
}

/** A frozen copy, as an entity's position changes in place. What is no point stays as it is, for validation to name. */
export function copyPoint(point: Point): Point {
  return point == null ? point : Object.freeze({ x: point.x, y: point.y, z: point.z });
}

import type { Point } from '@mobwise/world-core';
import { isFinitePoint, nearestName, WORLD_LIMIT } from '@mobwise/world-core/internal';

/** What is wrong with a value, in words that name its field; undefined if nothing is. */
export type Fault = string | undefined;

export function numberFault(field: string, value: unknown, min: number, max: number): Fault {
  if (typeof value === 'number' && value >= min && value <= max) return undefined;
  const range = max >= Number.MAX_VALUE ? `of ${min} or more` : `from ${min} to ${max}`;
  return `${field} must be a number ${range}, not ${describe(value)}`;
}

export function booleanFault(field: string, value: unknown): Fault {
  return typeof value === 'boolean' ? undefined : `${field} must be true or false, not ${describe(value)}`;
}

/** For settings that may be left out, where a number, a name or a misspelt key would silently give the defaults. */
export function settingsFault(field: string, value: unknown, defaults: object): Fault {
  if (value == null || value === defaults) return undefined;
  if (typeof value !== 'object') return `${field} must be an object, not ${describe(value)}`;
  for (const key in value) {
    if (!(key in defaults))
      return `${field}.${key} is no setting; did you mean "${nearestName(key, Object.keys(defaults))}"?`;
  }
  return undefined;
}

export function pointFault(field: string, point: Point): Fault {
  if (!isFinitePoint(point)) return `${field} must have finite x, y and z`;
  if (Math.abs(point.x) <= WORLD_LIMIT && Math.abs(point.z) <= WORLD_LIMIT) return undefined;
  return `${field} lies beyond the world's limit of ±${WORLD_LIMIT}`;
}

/** The first fault among a list's items. */
export function listFault<T>(field: string, items: readonly T[], faultOf: (field: string, item: T) => Fault): Fault {
  if (!Array.isArray(items)) return `${field} must be an array`;
  for (let index = 0; index < items.length; index++) {
    const fault = faultOf(`${field}[${index}]`, items[index]!);
    if (fault !== undefined) return fault;
  }
  return undefined;
}

export function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

/** A frozen copy, as an entity's position changes in place. What is no point stays as it is, for validation to name. */
export function copyPoint(point: Point): Point {
  return point == null ? point : Object.freeze({ x: point.x, y: point.y, z: point.z });
}

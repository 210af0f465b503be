import type { Entity, Point } from '@mobwise/world-core';

export function nameOfEntity({ type, id }: Entity): string {
  return `${type.replace(/^minecraft:/, '')} ${id}`;
}

export function nameOfCell({ x, y, z }: Point): string {
  return `(${Math.floor(x)}, ${Math.floor(y)}, ${Math.floor(z)})`;
}

export function messageOf(error: unknown): string {
  return String((error as Error | undefined)?.message ?? error);
}

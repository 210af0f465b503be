import type { Entity, EntityQuery, Point, VoxelWorld } from '@mobwise/world-core';
import { requireNumber, spellingsOf } from '@mobwise/world-core/internal';

/** What an agent can perceive. One object can serve every agent in a world. */
export interface Level {
  readonly world: VoxelWorld;
  /** The host's clock, which it advances once a tick. */
  readonly tick: number;
  readonly entities: EntityQuery;
  /** In ticks since sunrise, 24,000 to the day. Default 6,000, which is noon. */
  readonly timeOfDay?: number;
  /** False where no light comes from above, as in the Nether. Default true. */
  readonly hasSky?: boolean;
}

/** An entity that senses. */
export interface Agent extends Entity {
  readonly level: Level;
  /** The direction it looks in, of any length. Without one, it looks the way it is moving. */
  readonly facing?: Point;
  /** The entity types that it counts as dangers. Default none. */
  readonly hazardTypes?: readonly string[];
}

/** A host may index one object for a mob and sense through another, and may number its mobs and its players apart. */
export function isSameEntity(a: Entity, b: Entity): boolean {
  return a === b || (a.id === b.id && a.id !== undefined && spellingsOf(a.type).includes(b.type));
}

/** A length in blocks: the same for every agent, or each one's own. */
export type Range<A extends Agent = Agent> = number | ((agent: A) => number);

export function requireRange<A extends Agent>(name: string, range: Range<A>): Range<A> {
  return typeof range === 'function' ? range : requireNumber(name, range, 0);
}

export function rangeFor<A extends Agent>(range: Range<A>, agent: A): number {
  return typeof range === 'number' ? range : range(agent);
}

export function eyeLevelOf(entity: Entity): number {
  return entity.position.y + (entity.eyeHeight ?? entity.box.height * 0.85);
}

/** 32 bits that differ widely between neighbouring ids. Consecutive numbers are spread evenly by the top bits. */
export function hashOfId(id: Entity['id']): number {
  let hash = typeof id === 'number' ? id : 0;
  if (typeof id === 'string') for (let i = 0; i < id.length; i++) hash = Math.imul(hash, 31) + id.charCodeAt(i);
  return Math.imul(hash, 0x9e3779b1) >>> 0;
}

/** How long an agent first waits, from 1 to `interval` ticks, so that periodic work does not all fall on one tick. */
export function staggeredWait(agent: Entity, interval: number): number {
  return 1 + Math.floor((hashOfId(agent.id) / 2 ** 32) * interval);
}

export function copyOf({ x, y, z }: Point): Point {
  return { x, y, z };
}

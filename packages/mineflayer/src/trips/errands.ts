import { type Goal, Goals } from '@mobwise/nav-core';
import type { Point, VoxelWorld } from '@mobwise/world-core';
import { distance, isFinitePoint, requireBoolean, requireNumber } from '@mobwise/world-core/internal';

/** One of mineflayer's entities, or anything else that moves. */
export interface Moving {
  readonly position: Point;
  readonly isValid?: boolean;
}

/** What a trip is for. */
export interface Errand {
  /** Whether it goes on after the bot has got as near as it can. */
  readonly endless: boolean;
  /** The entity that it follows. Picking that up is a success. */
  readonly quarry?: Moving;
  /** Asked every tick. Undefined once there is nothing left to go after. */
  goal(world: VoxelWorld, position: Point): Goal | undefined;
  /** Overrules the controller on whether a bot that has stopped here has arrived. */
  isMet?(position: Point): boolean;
}

/** A bot stops a little off its last node, so it aims for this much less than the range, in blocks. */
const STOPPING_MARGIN = 0.25;
/** Routes end on cell centres, so a smaller range than this may hold none. */
const LEAST_AIM = 0.75;
/** With a smaller range than 1, a bot that is this near to the entity goes on to the very point. */
const CLOSE_BY = 1.25;
/** A bot this near to an entity is as near as it can be. */
const TOUCHING = 0.5;

function isPoint(value: unknown): value is Point {
  return isFinitePoint(value as Point);
}

/** An entity may fly over the world, or fall out of it, where no goal can be. */
function withinHeight({ x, y, z }: Point, { minY, height }: VoxelWorld): Point {
  return { x, y: Math.max(minY, Math.min(y, minY + height)), z };
}

/** Takes whole numbers for x and z to name a block, and gives its centre. Its corner would be in any of four cells. */
export function standingPoint({ x, y, z }: Point): Point {
  const toCentre = Number.isInteger(x) && Number.isInteger(z) ? 0.5 : 0;
  return { x: x + toCentre, y, z: z + toCentre };
}

/** A copy that stays put if the caller's Vec3 moves. The planner finds what else may be wrong with it. */
export function fixedGoal(goal: Goal): Goal {
  if (typeof goal !== 'object' || goal === null) throw new TypeError('goal must be a point or one of Goals');
  if ('isEnd' in goal) throw new TypeError("goal is one of mineflayer-pathfinder's: use a point or one of Goals");
  if ('position' in goal) throw new TypeError('goal is an entity or a block: use its position, or follow()');
  return !isPoint(goal) || 'goal' in goal ? goal : standingPoint(goal);
}

export function goTo(goal: Goal): Errand {
  const fixed = fixedGoal(goal);
  return { endless: false, goal: () => fixed };
}

export function follow(entity: Moving, range: number, once: boolean): Errand {
  if (!isPoint(entity?.position)) throw new TypeError('entity must have a position; a player out of view has none');
  requireNumber('range', range, 0);
  return {
    endless: !requireBoolean('once', once),
    quarry: entity,
    goal(world, position) {
      if (entity.isValid === false) return undefined;
      const point = withinHeight(entity.position, world);
      if (range < 1 && distance(position, point) <= CLOSE_BY) return point;
      return Goals.near(point, Math.max(range - STOPPING_MARGIN, LEAST_AIM), { snap: false });
    },
    isMet: (position) => distance(position, entity.position) <= Math.max(range, TOUCHING),
  };
}

/** A threat that has left the bot's view is taken to be where it was last seen. */
export function flee(threat: Moving | Point, range: number, once: boolean): Errand {
  const moving: Moving = isPoint(threat) ? { position: { x: threat.x, y: threat.y, z: threat.z } } : threat;
  if (!isPoint(moving?.position)) throw new TypeError('threat must be an entity or a point');
  requireNumber('range', range, 0);
  const endless = !requireBoolean('once', once);
  return {
    endless,
    goal: (world) =>
      endless && moving.isValid === false ? undefined : Goals.awayFrom(withinHeight(moving.position, world), range),
  };
}

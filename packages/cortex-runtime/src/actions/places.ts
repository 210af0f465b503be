import { type Agent, TargetPrediction } from '@mobwise/cortex-sensing';
import type { Point } from '@mobwise/world-core';
import { requireFunction, requirePoint } from '@mobwise/world-core/internal';
import type { Mind } from '../core/mind';

/** One point for every agent, or a function that gives each its own, if it has one. */
export type Place<A extends Agent = Agent> = Point | ((mind: Mind<A>) => Point | undefined);

export function placeReader<A extends Agent>(name: string, place: Place<A>): (mind: Mind<A>) => Point | undefined {
  if (typeof place === 'function') return place;
  requirePoint(place, name);
  return () => place;
}

export interface StandableOption<A extends Agent> {
  /** Where the agent may be sent. Default: where a ground mob of its size can stand. Fliers and swimmers need their own. */
  readonly standable?: (point: Point, agent: A) => boolean;
}

/** The place nearest in height to a point at which the agent could be, if there is one close by. */
export type PlaceFinder<A extends Agent> = (agent: A, point: Point) => Point | undefined;

const RISES = [0, 1, -1, 2, -2, 3, -3, 4, -4];

export function placeFinder<A extends Agent>({ standable }: StandableOption<A>): PlaceFinder<A> {
  if (standable !== undefined) requireFunction('standable', standable);
  return (agent, { x, y, z }) => {
    const accepts = standable ?? TargetPrediction.standableIn(agent.level, agent.box);
    const rise = RISES.find((each) => accepts({ x, y: y + each, z }, agent));
    return rise === undefined ? undefined : { x, y: y + rise, z };
  };
}

/** `bearing` is in radians from +x towards +z. */
export function pointAway(from: Point, bearing: number, distance: number): Point {
  return { x: from.x + Math.cos(bearing) * distance, y: from.y, z: from.z + Math.sin(bearing) * distance };
}

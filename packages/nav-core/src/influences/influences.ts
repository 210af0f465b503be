import type { Point } from '@mobwise/world-core';
import { describe, type Fault, listFault, numberFault } from '@mobwise/world-core/internal';
import { blockNameFault } from '../profiles/profile';
import { copyPoint, pointFault } from '../validation/points';
import { type CostContext, type CustomCostOptions, codeOptions, type GivenCodeOptions } from './user-code';

/** The blocks between two corners, both included, in either order. */
export interface BlockArea {
  readonly from: Point;
  readonly to: Point;
}

/**
 * A user's own cost code: what standing at `place` adds to a step's cost, or `Infinity` to forbid it. It is asked once
 * a place in a search, must give the same answer each time, and must not start a search in the same world.
 */
export type CostFunction = (place: Point, context: CostContext) => number;

/** Something that forbids places or changes their cost, for one request. Make them with `Influences`. */
export type Influence =
  | ({ readonly type: 'zone'; readonly cost?: number } & BlockArea)
  | { readonly type: 'line'; readonly from: Point; readonly to: Point; readonly radius: number; readonly cost?: number }
  | { readonly type: 'allowedAreas'; readonly areas: readonly BlockArea[] }
  | {
      readonly type: 'avoidBlocks';
      readonly blocks: readonly string[];
      readonly radius: number;
      readonly cost?: number;
    }
  | { readonly type: 'avoidSky'; readonly cost?: number }
  | ({ readonly type: 'fear'; readonly threats: readonly Point[] } & Required<FearOptions>)
  | { readonly type: 'home'; readonly centre: Point; readonly radius: number }
  | ({ readonly type: 'custom'; readonly cost: CostFunction } & CustomCostOptions);

export interface FearOptions {
  /** Beyond this many blocks a threat costs nothing. */
  readonly radius: number;
  /** Nearer than this is forbidden. Default 0. */
  readonly innerRadius?: number;
  /** The cost at the threat itself, which fades as (1 - distance / radius)². Default 16. */
  readonly maxPenalty?: number;
}

export const MAX_AVOID_RADIUS = 8;

const copyArea = ({ from, to }: BlockArea): BlockArea => ({ from: copyPoint(from), to: copyPoint(to) });

/**
 * Where `cost` is left out, the places are forbidden. Costs add up, may be negative, never take a step below its
 * length, and cannot open forbidden terrain. A mob that starts somewhere forbidden may walk out.
 */
export const Influences = Object.freeze({
  /** The blocks between two corners, at any touch of the mob's box. */
  zone: (from: Point, to: Point, cost?: number): Influence => ({ type: 'zone', ...copyArea({ from, to }), cost }),
  /** Places within `radius` of a point. */
  sphere: (centre: Point, radius: number, cost?: number): Influence => Influences.line(centre, centre, radius, cost),
  /** Places within `radius` of the line between two points. */
  line: (from: Point, to: Point, radius: number, cost?: number): Influence => ({
    type: 'line',
    ...copyArea({ from, to }),
    radius,
    cost,
  }),
  /** The whole box must fit inside one of the areas, so areas that are to connect must overlap. */
  allowedAreas: (areas: readonly BlockArea[]): Influence => ({ type: 'allowedAreas', areas: areas.map(copyArea) }),
  /** Places whose box is within `radius` cells (0 to 8, default 1) of one of the named blocks. */
  avoidBlocks: (blocks: readonly string[], options: { radius?: number; cost?: number } = {}): Influence => ({
    type: 'avoidBlocks',
    blocks: [...blocks],
    radius: options.radius ?? 1,
    cost: options.cost,
  }),
  /** Places with no roof over them, for mobs that burn by day. */
  avoidSky: (cost?: number): Influence => ({ type: 'avoidSky', cost }),
  /** Keeps away from entities or points, where they are now. */
  fear: (threats: readonly (Point | { readonly position: Point })[], options: FearOptions): Influence => ({
    type: 'fear',
    threats: threats.map((threat) => copyPoint('position' in threat ? threat.position : threat)),
    radius: options.radius,
    innerRadius: options.innerRadius ?? 0,
    maxPenalty: options.maxPenalty ?? 16,
  }),
  /** Forbids places outside the radius, unless they are nearer home than the start is. */
  home: (centre: Point, radius: number): Influence => ({ type: 'home', centre: copyPoint(centre), radius }),
  custom: (cost: CostFunction, options: GivenCodeOptions = {}): Influence => ({
    type: 'custom',
    cost,
    ...codeOptions(options),
  }),
});

export function areaFault(field: string, area: BlockArea): Fault {
  return pointFault(`${field}.from`, area?.from) ?? pointFault(`${field}.to`, area.to);
}

function sizeFault(field: string, size: number): Fault {
  return numberFault(field, size, 0, Number.MAX_VALUE);
}

function costFault(field: string, cost: number | undefined): Fault {
  if (cost === undefined || Number.isFinite(cost) || cost === Number.POSITIVE_INFINITY) return undefined;
  return `${field}.cost must be a number, not ${describe(cost)}`;
}

function influenceFault(field: string, influence: Influence): Fault {
  switch (influence?.type) {
    case 'zone':
      return areaFault(field, influence) ?? costFault(field, influence.cost);
    case 'line':
      return (
        areaFault(field, influence) ??
        sizeFault(`${field}.radius`, influence.radius) ??
        costFault(field, influence.cost)
      );
    case 'allowedAreas':
      return influence.areas?.length === 0
        ? `${field}.areas must not be empty`
        : listFault(`${field}.areas`, influence.areas, areaFault);
    case 'avoidBlocks':
      return (
        listFault(`${field}.blocks`, influence.blocks, blockNameFault) ??
        numberFault(`${field}.radius`, influence.radius, 0, MAX_AVOID_RADIUS) ??
        costFault(field, influence.cost)
      );
    case 'avoidSky':
      return costFault(field, influence.cost);
    case 'fear':
      return (
        listFault(`${field}.threats`, influence.threats, pointFault) ??
        sizeFault(`${field}.radius`, influence.radius) ??
        sizeFault(`${field}.innerRadius`, influence.innerRadius) ??
        sizeFault(`${field}.maxPenalty`, influence.maxPenalty)
      );
    case 'home':
      return pointFault(`${field}.centre`, influence.centre) ?? sizeFault(`${field}.radius`, influence.radius);
    case 'custom':
      return typeof influence.cost === 'function' ? undefined : `${field}.cost must be a function`;
    default:
      return `${field} is not an influence; make one with Influences`;
  }
}

export function influencesFault(influences: readonly Influence[]): Fault {
  return listFault('influences', influences, influenceFault);
}

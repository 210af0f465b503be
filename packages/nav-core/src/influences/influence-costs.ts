import type { BoundingBox, Point } from '@mobwise/world-core';
import { type BlockReader, CONTACT, distance, Trait } from '@mobwise/world-core/internal';
import type { BlockArea, Influence } from './influences';
import { NearbyBlocks } from './nearby-blocks';
import { contextFor } from './user-code';

const FORBIDDEN = Number.POSITIVE_INFINITY;

/** What standing at a place adds to a step's cost; infinite if it is forbidden. */
export type PlaceCost = (place: Point) => number;

/** The parts of a request that an influence may read. */
export interface InfluenceContext {
  readonly blocks: BlockReader;
  readonly box: BoundingBox;
  readonly start: Point;
}

/** The space that the blocks of an area fill. */
export class BlockVolume {
  private readonly min: Point;
  private readonly max: Point;

  constructor({ from, to }: BlockArea) {
    const corner = (pick: (a: number, b: number) => number, past: number): Point => ({
      x: Math.floor(pick(from.x, to.x)) + past,
      y: Math.floor(pick(from.y, to.y)) + past,
      z: Math.floor(pick(from.z, to.z)) + past,
    });
    this.min = corner(Math.min, 0);
    this.max = corner(Math.max, 1);
  }

  /** Whether a body overlaps it anywhere in the box that spans two of its positions. */
  touches(a: Point, b: Point, { width, height }: BoundingBox): boolean {
    const { min, max } = this;
    const half = width / 2 - CONTACT;
    return (
      Math.min(a.x, b.x) - half < max.x &&
      Math.max(a.x, b.x) + half > min.x &&
      Math.min(a.y, b.y) + CONTACT < max.y &&
      Math.max(a.y, b.y) + height - CONTACT > min.y &&
      Math.min(a.z, b.z) - half < max.z &&
      Math.max(a.z, b.z) + half > min.z
    );
  }

  holds({ x, y, z }: Point, { width, height }: BoundingBox): boolean {
    const { min, max } = this;
    const half = width / 2 - CONTACT;
    return (
      x - half >= min.x &&
      x + half <= max.x &&
      y >= min.y &&
      y + height - CONTACT <= max.y &&
      z - half >= min.z &&
      z + half <= max.z
    );
  }
}

function distanceToLine(point: Point, from: Point, to: Point): number {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const dz = to.z - from.z;
  const along =
    ((point.x - from.x) * dx + (point.y - from.y) * dy + (point.z - from.z) * dz) / (dx * dx + dy * dy + dz * dz);
  const share = Math.min(Math.max(along || 0, 0), 1);
  return distance(point, { x: from.x + dx * share, y: from.y + dy * share, z: from.z + dz * share });
}

function seesSky({ x, y, z }: Point, { blocks, box }: InfluenceContext): boolean {
  for (let cell = Math.ceil(y + box.height - CONTACT); cell < blocks.minY + blocks.height; cell++) {
    if (blocks.traitsAt(Math.floor(x), cell, Math.floor(z)) & (Trait.SHAPE | Trait.WATER)) return false;
  }
  return true;
}

function fearCost({ threats, radius, innerRadius, maxPenalty }: Influence & { type: 'fear' }, place: Point): number {
  let cost = 0;
  for (const threat of threats) {
    const away = distance(place, threat);
    if (away < innerRadius) return FORBIDDEN;
    if (away < radius) cost += maxPenalty * (1 - away / radius) ** 2;
  }
  return cost;
}

function customCost({ cost, data }: Influence & { type: 'custom' }, { blocks, box }: InfluenceContext): PlaceCost {
  const context = contextFor(blocks, box, data);
  return ({ x, y, z }) => {
    const answer = cost({ x, y, z }, context);
    if (typeof answer === 'number' && answer > Number.NEGATIVE_INFINITY) return answer;
    throw new TypeError(`A custom cost must be a number, but at ${x}, ${y}, ${z} it was ${String(answer)}`);
  };
}

function where(applies: (place: Point) => boolean, cost: number = FORBIDDEN): PlaceCost {
  return (place) => (applies(place) ? cost : 0);
}

function placeCostOf(influence: Influence, setting: InfluenceContext, nearby: NearbyBlocks): PlaceCost {
  switch (influence.type) {
    case 'zone': {
      const region = new BlockVolume(influence);
      return where((place) => region.touches(place, place, setting.box), influence.cost);
    }
    case 'line':
      return where((place) => distanceToLine(place, influence.from, influence.to) <= influence.radius, influence.cost);
    case 'allowedAreas': {
      const regions = influence.areas.map((area) => new BlockVolume(area));
      return where((place) => !regions.some((region) => region.holds(place, setting.box)));
    }
    case 'avoidBlocks':
      return where(nearby.testFor(influence.blocks, Math.floor(influence.radius)), influence.cost);
    case 'avoidSky':
      return where((place) => seesSky(place, setting), influence.cost);
    case 'fear':
      return (place) => fearCost(influence, place);
    case 'home': {
      const leash = Math.max(influence.radius, distance(setting.start, influence.centre));
      return where((place) => distance(place, influence.centre) > leash);
    }
    case 'custom':
      return customCost(influence, setting);
  }
}

export function placeCostsOf(influences: readonly Influence[], setting: InfluenceContext): PlaceCost[] {
  const nearby = new NearbyBlocks(setting.blocks, setting.box);
  return influences.map((influence) => placeCostOf(influence, setting, nearby));
}

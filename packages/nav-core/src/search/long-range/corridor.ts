import { DOUBLE_ZERO } from '@mobwise/world-core/internal';
import { gridDistance } from '../../goals/distance-tests';
import { grown } from '../../graph/growth';
import { LEVEL, NODE_WORDS, X, Z } from '../../graph/layout';
import type { Region } from '../../regions/region';
import type { RegionMap } from '../../regions/region-map';
import { heightOf, LEVEL_SHIFT } from '../../space/levels';
import type { Guide } from '../a-star';
import { START } from '../node-pool';
import type { Target } from '../targets';
import { distanceBetween, type Visit } from './region-search';

/** How far beyond the end of a region the search is steered, in blocks, so that the route is not bent through each gate. */
const LOOK_AHEAD = 24;
/** It is steered less far where the corridor bends: the straight line must be this share of the way along the gates. */
const STRAIGHT_ENOUGH = 0.7;
/** How many cells the route may stray from a region of the corridor. */
const LEEWAY = 24;
/** The search gives up a region once it has come this many blocks past it, so that a setback does not flood the way behind. */
const LEFT_BEHIND = 24;

/** One region of a corridor, and where a search that is in it should head. */
interface Stage {
  readonly region: Region;
  /** How far along the corridor it begins and ends, in blocks. */
  readonly from: number;
  readonly to: number;
  /** Undefined where it heads for the goal itself. */
  readonly aim: Visit | undefined;
  /** The estimated cost from the aim to the goal. */
  readonly rest: number;
}

/** The furthest visit that a search in the region of `visits[index]` can head straight for. Past the end, the goal. */
function aimOf(visits: readonly Visit[], index: number): number {
  const from = visits[index]!;
  let aim = index + 1;
  for (; aim < visits.length && visits[aim]!.region.rate === from.region.rate; aim++) {
    if (visits[aim]!.length - visits[index + 1]!.length >= LOOK_AHEAD) break;
    const next = visits[aim + 1];
    if (next !== undefined && distanceBetween(from, next) < STRAIGHT_ENOUGH * (next.length - from.length)) break;
  }
  return aim;
}

/**
 * A run of regions that leads to a goal, as an estimate for A* over places. The estimate knows of the lakes and cliffs
 * ahead, so the search expands few places beside those of its route.
 */
export class Corridor implements Guide {
  /** What `measure` found. */
  estimate: number = DOUBLE_ZERO;
  /** What the route should cost, by straight lines between the gates. */
  expectedCost: number = DOUBLE_ZERO;
  /** Whether a node in the last region has been measured. */
  isNearEnd = false;

  private stages: Stage[] = [];
  /** By node: the index of its stage. Off the corridor, that is the stage of the node that it was reached from. */
  private stageOf: Int32Array = new Int32Array(256);
  private map!: RegionMap;
  private target!: Target;
  private stamp = 0;
  /** The greatest `from` of the stages in which the search has expanded a node. */
  private furthest = DOUBLE_ZERO;

  /** Lays it along the visits that led to `end`. */
  lay(map: RegionMap, end: Visit, target: Target): void {
    const visits: Visit[] = [];
    for (let visit: Visit | undefined = end; visit !== undefined; visit = visit.parent) visits.push(visit);
    visits.reverse();
    this.map = map;
    this.target = target;
    this.stamp = ++map.lastStamp;
    this.isNearEnd = visits.length === 1;
    const total =
      end.cost + end.region.rate * target.measureFrom(end.x, Math.floor(end.y) << LEVEL_SHIFT, end.z).estimate;
    this.expectedCost = total;
    this.furthest = 0;
    this.stages = visits.map(({ region, length }, index) => {
      region.corridorStamp = this.stamp;
      region.corridorIndex = index;
      const aim = visits[aimOf(visits, index)];
      const to = visits[index + 1]?.length ?? length;
      return { region, from: length, to, aim, rest: aim === undefined ? 0 : total - aim.cost };
    });
    this.setStage(START, 0);
  }

  /** Sets `estimate` for a node that is being reached from another. False if it lies too far from the corridor. */
  measure(words: Int32Array, node: number, from: number): boolean {
    const x = words[node * NODE_WORDS + X]!;
    const level = words[node * NODE_WORDS + LEVEL]!;
    const z = words[node * NODE_WORDS + Z]!;
    let index = this.stageOf[from]!;
    const { region } = this.stages[index]!;
    if (!region.has(x, level, z)) {
      const own = this.map.peek(x, level, z);
      const y = level >> LEVEL_SHIFT;
      if (own?.corridorStamp === this.stamp) index = own.corridorIndex;
      else if (
        Math.max(region.minX - x, x - region.maxX, region.minY - y, y - region.maxY, region.minZ - z, z - region.maxZ) >
        LEEWAY
      )
        return false;
      if (index === this.stages.length - 1) this.isNearEnd = true;
    }
    this.setStage(node, index);
    const stage = this.stages[index]!;
    const { aim } = stage;
    const ahead =
      aim === undefined
        ? this.target.measureFrom(x, level, z).estimate
        : gridDistance(Math.abs(x - aim.x), heightOf(level) - aim.y, Math.abs(z - aim.z));
    this.estimate = ahead * stage.region.rate + stage.rest;
    return true;
  }

  admits(node: number): boolean {
    const { from, to } = this.stages[this.stageOf[node]!]!;
    if (from > this.furthest) this.furthest = from;
    return to + LEFT_BEHIND >= this.furthest;
  }

  private setStage(node: number, index: number): void {
    while (node >= this.stageOf.length) this.stageOf = grown(this.stageOf);
    this.stageOf[node] = index;
  }
}

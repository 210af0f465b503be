import { DOUBLE_ZERO } from '@mobwise/world-core/internal';
import { gridDistance } from '../../goals/distance-tests';
import type { GoalBounds } from '../../goals/goal-test';
import { GATE_WORDS, GATES_START, Region } from '../../regions/region';
import type { RegionMap } from '../../regions/region-map';
import { heightOf } from '../../space/levels';
import { OpenHeap } from '../open-heap';

/** An entry of the heap is a visit, shifted up over one of its region's gates. */
const GATE_BITS = 13;
/** The most regions that one search can go through. */
export const MAX_VISITS: number = 2 ** (30 - GATE_BITS);
/** Added to each key in turn. No two are then equal, so the order does not depend on which gates were already known. */
const TIE_BREAK = 2 ** -33;

/** A second way into a region must save as much as crossing this many blocks of it costs. */
const SAME_ENTRY = 1;

/** How a search entered a region. The point is in a graph's terms: x and z of a place's corner, and y in blocks. */
export class Visit {
  x: number = DOUBLE_ZERO;
  y: number = DOUBLE_ZERO;
  z: number = DOUBLE_ZERO;
  /** From the start, along straight lines between the gates. */
  cost: number = DOUBLE_ZERO;
  length: number = DOUBLE_ZERO;

  constructor(
    readonly region: Region,
    readonly parent: Visit | undefined,
    /** The same search's previous visit to the same region. */
    readonly earlier: Visit | undefined,
  ) {}
}

export function distanceBetween(a: Visit, b: Visit): number {
  return gridDistance(Math.abs(a.x - b.x), a.y - b.y, Math.abs(a.z - b.z));
}

export interface Aim {
  /** Holds the goals, in a graph's terms. */
  readonly bounds: GoalBounds;
  /** The regions that end the search. */
  readonly goals: readonly Region[];
  /** On the estimate. With `Infinity` costs play no part, and the search makes straight for the goals. */
  readonly weight: number;
  readonly maxLength: number;
  /** Whether a gate is also kept out if what is left of `maxLength` cannot reach the goals from it. */
  readonly mustArrive: boolean;
}

/**
 * A* over regions. The open set holds gates rather than regions, so that a region is built only when the search really
 * enters it. It crosses a region in a straight line, from the gate by which it came in.
 */
export class RegionSearch {
  state: 'searching' | 'arrived' | 'emptied' = 'emptied';
  /** One for each region entered, in order. After an arrival, the last is that of the goal. */
  readonly visits: Visit[] = [];
  /** Whether the length limit has kept a gate out, and whether an unloaded chunk may have hidden one. */
  withheld = false;
  metUnloaded = false;
  /** The visit whose gate came nearest to the goals, that gate's Manhattan distance, and the visits made since. */
  nearest!: Visit;
  nearestDistance: number = DOUBLE_ZERO;
  sinceProgress = 0;

  private readonly heap = new OpenHeap();
  private map!: RegionMap;
  private goals: readonly Region[] = [];
  private stamp = 0;
  private tieBreak = DOUBLE_ZERO;
  private costWeight = DOUBLE_ZERO;
  private weight = DOUBLE_ZERO;
  private maxLength = DOUBLE_ZERO;
  private mustArrive = false;
  /** The middle of the goals' bounds along x, y and z, and then how far they reach from it. */
  private readonly box = new Float64Array(6);

  begin(map: RegionMap, start: Region, x: number, y: number, z: number, aim: Aim): void {
    const { minX, minY, minZ, maxX, maxY, maxZ } = aim.bounds;
    this.box.set([
      (minX + maxX) / 2,
      (minY + maxY) / 2,
      (minZ + maxZ) / 2,
      (maxX - minX) / 2,
      (maxY - minY) / 2,
      (maxZ - minZ) / 2,
    ]);
    const isGreedy = aim.weight === Number.POSITIVE_INFINITY;
    this.costWeight = isGreedy ? 0 : 1;
    this.weight = isGreedy ? 1 : aim.weight;
    this.maxLength = aim.maxLength;
    this.mustArrive = aim.mustArrive;
    this.goals = aim.goals;
    this.map = map;
    this.stamp = ++map.lastStamp;
    this.state = 'searching';
    this.heap.size = this.visits.length = this.tieBreak = this.sinceProgress = 0;
    this.withheld = this.metUnloaded = false;
    this.nearestDistance = Number.POSITIVE_INFINITY;
    const visit = new Visit(start, undefined, undefined);
    visit.x = x;
    visit.y = y;
    visit.z = z;
    this.nearest = visit;
    this.enter(visit);
  }

  hasReached(region: Region): boolean {
    return region.reachedStamp === this.stamp;
  }

  /** Enters at least one more region, unless the search has emptied. */
  step(): void {
    const { heap, visits, map } = this;
    for (const before = visits.length; visits.length === before; ) {
      if (heap.size === 0) {
        this.state = 'emptied';
        return;
      }
      const entry = heap.pop();
      const from = visits[entry >> GATE_BITS]!;
      const gate = entry & ((1 << GATE_BITS) - 1);
      const link = map.follow(from.region, gate);
      if (link instanceof Region) this.pass(from, gate, link);
      else for (const next of link) this.pass(from, gate, next);
    }
  }

  private pass(from: Visit, gate: number, next: Region): void {
    const isReached = next.reachedStamp === this.stamp;
    if ((isReached && !this.mayEnterAgain(next)) || this.state === 'arrived') return;
    const { record, rate } = from.region;
    const at = record[GATES_START]! + gate * GATE_WORDS;
    const visit = new Visit(next, from, isReached ? this.visits[next.lastVisit] : undefined);
    visit.x = record[at]!;
    visit.y = heightOf(record[at + 1]!);
    visit.z = record[at + 2]!;
    const length = gridDistance(Math.abs(visit.x - from.x), visit.y - from.y, Math.abs(visit.z - from.z));
    visit.length = from.length + length;
    visit.cost = from.cost + length * rate;
    for (let other = visit.earlier; other !== undefined; other = other.earlier)
      if (other.cost + (distanceBetween(other, visit) - SAME_ENTRY) * next.rate <= visit.cost) return;
    this.enter(visit);
  }

  /** Where a block is dear, as in water, it matters by which gate a region is entered, so several are tried. */
  private mayEnterAgain(region: Region): boolean {
    return region.rate > 1 && this.costWeight > 0;
  }

  private enter(visit: Visit): void {
    const { region } = visit;
    region.reachedStamp = this.stamp;
    region.usedAt = this.map.clock;
    region.lastVisit = this.visits.length;
    this.visits.push(visit);
    this.sinceProgress++;
    if (region.meetsUnloaded) this.metUnloaded = true;
    if (this.goals.includes(region)) this.state = 'arrived';
    else this.queueGates(visit, (this.visits.length - 1) << GATE_BITS);
  }

  private queueGates(visit: Visit, entry: number): void {
    const { heap, box, stamp, weight, costWeight } = this;
    const { record, links, rate } = visit.region;
    for (let gate = 0, at = record[GATES_START]!; gate < links.length; gate++, at += GATE_WORDS) {
      const x = record[at]!;
      const y = heightOf(record[at + 1]!);
      const z = record[at + 2]!;
      const length = gridDistance(Math.abs(x - visit.x), y - visit.y, Math.abs(z - visit.z));
      const dx = Math.max(Math.abs(x - box[0]!) - box[3]!, 0);
      const dy = Math.max(Math.abs(y - box[1]!) - box[4]!, 0);
      const dz = Math.max(Math.abs(z - box[2]!) - box[5]!, 0);
      const estimate = gridDistance(dx, dy, dz);
      if (visit.length + length + (this.mustArrive ? estimate : 0) > this.maxLength) {
        this.withheld = true;
        continue;
      }
      if (dx + dy + dz < this.nearestDistance) {
        this.nearest = visit;
        this.nearestDistance = dx + dy + dz;
        this.sinceProgress = 0;
      }
      this.tieBreak += TIE_BREAK;
      const key = costWeight * (visit.cost + length * rate) + weight * estimate + this.tieBreak;
      // A gate that is known to lead where a better one does would be taken out later to no effect.
      const link = links[gate];
      if (link instanceof Region && !link.isStale && !this.mayEnterAgain(link)) {
        if (link.reachedStamp === stamp || (link.queuedStamp === stamp && link.queuedKey < key)) continue;
        link.queuedStamp = stamp;
        link.queuedKey = key;
      }
      heap.nextKey = key;
      heap.push(entry | gate);
    }
  }
}

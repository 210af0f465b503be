import type { CellBounds } from '@mobwise/world-core/internal';
import type { GoalBounds } from '../../goals/goal-test';
import { LEVEL, NODE_WORDS, X, Z } from '../../graph/layout';
import type { NavGraph } from '../../graph/nav-graph';
import type { TerrainCostTable } from '../../profiles/terrain-cost-table';
import type { Region } from '../../regions/region';
import { type RegionMap, regionMapOf } from '../../regions/region-map';
import { heightOf } from '../../space/levels';
import { visitGoalPlaces } from '../goal-places';
import type { Interruption } from '../interruption';
import { SEARCH_CEILING_BYTES } from '../search-run';
import type { Target } from '../targets';
import { Corridor } from './corridor';
import { EnclosureFlood } from './enclosure-flood';
import { type Aim, MAX_VISITS, RegionSearch } from './region-search';

/** What the regions show about a request. */
export type Finding =
  /** A route leads to a goal, unless the request's influences or its length limit shut it. */
  | 'connected'
  /** No route does, whatever the unloaded chunks hold. */
  | 'sealed'
  /** None does through the loaded chunks. */
  | 'unloaded'
  /** The length limit ended the search. */
  | 'bounded'
  | 'unknown';

/** A region counts for this many places against `maxVisited`, though every request may go through `LEAST_BUDGET`. */
const PLACES_PER_REGION = 32;
const LEAST_BUDGET = 64;
/** On the estimate over regions. Lines between gates are straighter than real routes, so it is less than that over places. */
const WEIGHT = 1.24;
/** A real route is a little longer than the lines between its gates, which may use only this share of the length limit. */
const LENGTH_SHARE = 0.95;
/**
 * Flooding backwards builds whole sections, and costs far more for each region than searching forwards. It begins once
 * the search has stalled for this many regions, and this many more for each block that it is short of the goal.
 */
const STALL = 16;
const STALL_PER_BLOCK = 4;
const STEPS_PER_FLOOD = 8;
/** The same two figures for giving up on a nearer approach to a goal that cannot be reached. */
const PATIENCE = 8;
const PATIENCE_PER_BLOCK = 1;

/** The most by which a cell of one box lies from a cell of another, along any axis. */
function overhang(a: CellBounds, b: CellBounds): number {
  return Math.max(a.maxX - b.minX, b.maxX - a.minX, a.maxY - b.minY, b.maxY - a.minY, a.maxZ - b.minZ, b.maxZ - a.minZ);
}

/** Asks the regions whether, and roughly how, one request's start leads to its goals. */
export class RegionPlanner {
  readonly corridor: Corridor = new Corridor();
  /** How far from the start or the goals the regions reach that showed there to be no route, in blocks; or else 0. */
  reach = 0;
  private readonly search = new RegionSearch();
  private readonly flood = new EnclosureFlood(this.search);

  // Of the request under way. There is no map until `begin` has been called for it.
  private map: RegionMap | undefined = undefined;
  private startNode = 0;
  private start!: Region;
  private targets: readonly Target[] = [];
  private goals: Region[] = [];
  private bounds!: GoalBounds;
  /** Whether a goal may also be met in an unloaded chunk. */
  private isExposed = false;
  private budget = 0;
  private interruption!: Interruption;

  constructor(private readonly graph: NavGraph) {}

  reset(): void {
    this.map = undefined;
    this.reach = 0;
  }

  /** Whether all the places that may meet a goal lie in unloaded chunks. */
  get isGoalUnloaded(): boolean {
    return this.isExposed && this.goals.length === 0;
  }

  /** Whether every place that meets a goal is loaded, so that a flood from them could close. */
  get mayBeSealed(): boolean {
    return !this.isExposed;
  }

  /** Of the last search: whether the length limit kept it from a gate, and whether it met an unloaded chunk. */
  get wasWithheld(): boolean {
    return this.search.withheld;
  }

  get metUnloaded(): boolean {
    return this.search.metUnloaded;
  }

  /** Whether the way that `connect` last found may go under water. */
  get wentUnderwater(): boolean {
    if (this.search.state !== 'arrived')
      return this.search.visits.some(({ region }) => region.goesUnderwater) || this.flood.goesUnderwater;
    let visit = this.search.visits.at(-1);
    while (visit !== undefined && !visit.region.goesUnderwater) visit = visit.parent;
    return visit !== undefined;
  }

  /** False if regions cannot help: the start is in forbidden terrain, or a goal has too many places to list. */
  begin(
    start: number,
    targets: readonly Target[],
    costTable: TerrainCostTable,
    maxVisited: number,
    interruption: Interruption,
  ): boolean {
    const map = regionMapOf(this.graph, costTable);
    map.clock++;
    this.map = map;
    this.startNode = start;
    this.targets = targets;
    this.interruption = interruption;
    this.budget = Math.min(Math.max(maxVisited / PLACES_PER_REGION, LEAST_BUDGET), MAX_VISITS / 2);
    this.isExposed = false;
    const goals = new Set<Region | undefined>();
    for (const target of targets) {
      const coverage = visitGoalPlaces(this.graph, target, (node) => goals.add(this.regionOf(node)));
      if (coverage === 'too many') return false;
      this.isExposed ||= coverage === 'loaded ones';
    }
    this.goals = [...goals].filter((region) => region !== undefined);
    for (const goal of this.goals) goal.usedAt = map.clock;
    this.bounds = this.boundsOf(targets);
    const region = this.regionOf(start);
    if (region !== undefined) this.start = region;
    return region !== undefined;
  }

  /** Looks for any way at all, as quickly as it can. */
  connect(): Finding {
    return this.find(Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY);
  }

  /**
   * Looks for a cheap way. If it returns 'connected', `corridor` leads to the first goal. With `mayBeCutOff` it also
   * finds out whether only unloaded chunks could lead there, which would otherwise take a search to the length limit.
   */
  route(maxLength: number, mayBeCutOff: boolean): Finding {
    const finding = this.find(WEIGHT, maxLength * LENGTH_SHARE);
    if (finding !== 'connected')
      return finding === 'sealed' || finding === 'unloaded' || !mayBeCutOff ? finding : this.floodPastUnloaded(finding);
    if (this.search.state !== 'arrived') return 'bounded';
    this.corridor.lay(this.map!, this.search.visits.at(-1)!, this.targets[0]!);
    return finding;
  }

  /**
   * Lays `corridor` towards a goal that cannot be reached, as near to it as the regions soon come. Returns the
   * Manhattan distance that is then left.
   */
  approach(maxLength: number): number {
    const { search } = this;
    this.beginSearch({ bounds: this.bounds, goals: this.goals, weight: WEIGHT, maxLength, mustArrive: false });
    while (this.canSearch() && search.sinceProgress < PATIENCE + PATIENCE_PER_BLOCK * search.nearestDistance)
      search.step();
    if (this.reach === 0) this.noteSearchReach();
    this.corridor.lay(this.map!, search.nearest, this.targets[0]!);
    return search.nearestDistance;
  }

  /** What kept the last search from going further, of the reasons that need no proof about the goal. */
  get obstacle(): Finding {
    const { state, withheld, metUnloaded } = this.search;
    if (withheld) return 'bounded';
    if (metUnloaded) return 'unloaded';
    return state === 'emptied' ? 'sealed' : 'unknown';
  }

  /** Whether the request under way has relied on the blocks within `changed`. */
  wasRead(changed: CellBounds): boolean {
    return this.map?.wasRead(changed) ?? false;
  }

  private find(weight: number, maxLength: number): Finding {
    const { search, flood, goals } = this;
    const map = this.map!;
    const isAnyWay = weight === Number.POSITIVE_INFINITY;
    if (goals.length === 0 && !this.isExposed) return 'sealed';
    // A remembered proof counts only where making it afresh would have fitted the budget.
    const known = this.isExposed ? undefined : map.enclosures.find(goals, map.clock);
    if (known !== undefined && known.regions.size <= this.budget && !known.regions.has(this.start))
      return this.sealedWithin(known.surroundings);

    this.beginSearch({ bounds: this.bounds, goals, weight, maxLength, mustArrive: true });
    if (this.isExposed) flood.state = 'exposed';
    else flood.begin(map, goals);
    for (
      let steps = 1;
      this.canSearch() && flood.state !== 'sealed' && !(isAnyWay && flood.state === 'connected');
      steps++
    ) {
      search.step();
      const hasStalled = search.sinceProgress > STALL + STALL_PER_BLOCK * search.nearestDistance;
      if (hasStalled && steps % STEPS_PER_FLOOD === 0 && this.canFlood()) flood.step(this.interruption);
    }
    if (search.state === 'arrived') return 'connected';
    if (search.state === 'emptied' && !search.withheld) this.noteSearchReach();
    if (search.state === 'emptied' && this.obstacle === 'sealed') return 'sealed';
    while (this.canFlood()) flood.step(this.interruption);
    if (flood.state === 'sealed') return this.sealedWithin(flood.surroundings);
    if (flood.state === 'connected') return 'connected';
    return search.state === 'emptied' ? this.obstacle : 'unknown';
  }

  private floodPastUnloaded(finding: Finding): Finding {
    const { flood } = this;
    if (this.isExposed || flood.state !== 'exposed') return finding;
    flood.passUnloaded();
    while (this.canFlood()) flood.step(this.interruption);
    if (!flood.hasClosedWhileUnloaded) return finding;
    this.reach = overhang(flood.surroundings, this.goals[0]!);
    return 'unloaded';
  }

  private sealedWithin(surroundings: CellBounds): Finding {
    this.reach = overhang(surroundings, this.goals[0]!);
    return 'sealed';
  }

  private noteSearchReach(): void {
    for (const { region } of this.search.visits) this.reach = Math.max(this.reach, overhang(region, this.start));
  }

  private beginSearch(aim: Aim): void {
    const { words } = this.graph;
    const at = this.startNode * NODE_WORDS;
    this.search.begin(this.map!, this.start, words[at + X]!, heightOf(words[at + LEVEL]!), words[at + Z]!, aim);
  }

  private canSearch(): boolean {
    return this.search.state === 'searching' && this.search.visits.length < this.budget && this.mayGoOn();
  }

  private canFlood(): boolean {
    return this.flood.state === 'flooding' && this.flood.size <= this.budget && this.mayGoOn();
  }

  private mayGoOn(): boolean {
    return this.graph.bytes <= SEARCH_CEILING_BYTES && this.interruption.check() === undefined;
  }

  private regionOf(node: number): Region | undefined {
    const { words } = this.graph;
    const at = node * NODE_WORDS;
    return this.map!.regionAt(words[at + X]!, words[at + LEVEL]!, words[at + Z]!);
  }

  /** A goal's bounds hold the centres of bodies, and a graph counts from their corners. */
  private boundsOf(targets: readonly Target[]): GoalBounds {
    const { agent, blocks } = this.graph.space;
    const least = (side: keyof GoalBounds): number => Math.min(...targets.map(({ bounds }) => bounds[side]));
    const most = (side: keyof GoalBounds): number => Math.max(...targets.map(({ bounds }) => bounds[side]));
    const half = agent.span / 2;
    return {
      minX: least('minX') - half,
      minY: Math.max(least('minY'), blocks.minY),
      minZ: least('minZ') - half,
      maxX: most('maxX') - half,
      maxY: Math.min(most('maxY'), blocks.minY + blocks.height),
      maxZ: most('maxZ') - half,
    };
  }
}

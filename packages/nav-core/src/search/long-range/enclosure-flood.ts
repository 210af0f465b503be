import type { CellBounds } from '@mobwise/world-core/internal';
import { cellsOfFall, cellsOfRise } from '../../graph/incoming';
import { TerrainBit } from '../../profiles/terrain';
import { GATE_WORDS, GATES_START, Region } from '../../regions/region';
import type { RegionMap } from '../../regions/region-map';
import { LEVEL_SHIFT } from '../../space/levels';
import type { Interruption } from '../interruption';
import type { RegionSearch } from './region-search';

/**
 * Floods backwards from the goals' regions, through every region that has a move into the flood. If it closes without
 * meeting the forward search or an unloaded chunk, nothing outside can reach the goals.
 */
export class EnclosureFlood {
  state: 'flooding' | 'sealed' | 'connected' | 'exposed' | 'closed while unloaded' = 'exposed';
  /** Whether it has gone on past an unloaded chunk, so that closing proves only that the loaded ones hold no way in. */
  private passedUnloaded = false;
  /** In the order found. The first `tried` have had their neighbours asked, and the first `settled` every region near. */
  private regions: Region[] = [];
  private tried = 0;
  private settled = 0;
  private goals: readonly Region[] = [];
  private map!: RegionMap;
  private stamp = 0;
  /** Once it has closed: holds every place that could have had a move into it. */
  surroundings!: CellBounds;

  constructor(private readonly forward: RegionSearch) {}

  get size(): number {
    return this.regions.length;
  }

  get hasClosedWhileUnloaded(): boolean {
    return this.state === 'closed while unloaded';
  }

  get goesUnderwater(): boolean {
    return this.regions.some((region) => region.goesUnderwater);
  }

  /** There must be at least one goal. */
  begin(map: RegionMap, goals: readonly Region[]): void {
    this.map = map;
    this.goals = goals;
    this.stamp = ++map.lastStamp;
    this.state = 'flooding';
    this.passedUnloaded = false;
    this.regions = [];
    this.tried = this.settled = 0;
    this.surroundings = this.sourcesOf(goals[0]!);
    for (const goal of goals) this.add(goal);
  }

  /** For a flood that an unloaded chunk has stopped. */
  passUnloaded(): void {
    this.passedUnloaded = true;
    this.state = 'flooding';
  }

  /**
   * Floods from one more region. To be sure of every move into it, whole sections must be built. In the open that is
   * never needed, so the flood first spreads as far as it can through the regions that its own regions lead to.
   */
  step(interruption: Interruption): void {
    if (this.tried < this.regions.length) this.tryNeighbours(this.regions[this.tried++]!);
    else this.settle(this.regions[this.settled]!, interruption);
  }

  private tryNeighbours(region: Region): void {
    const { map } = this;
    if (!this.passedUnloaded && this.bordersUnloaded(region)) this.state = 'exposed';
    for (let gate = 0; gate < region.links.length && this.state === 'flooding'; gate++) {
      const link = map.follow(region, gate);
      if (link instanceof Region) this.ask(link, region);
      else for (const neighbour of link) this.ask(neighbour, region);
    }
  }

  /** Whether a move into the region could begin in an unloaded chunk. */
  private bordersUnloaded(region: Region): boolean {
    const { blocks, agent } = this.map.graph.space;
    const reach = agent.jumpGap + 1;
    const reachEast = reach + agent.span - 1;
    for (let x = (region.minX - reach) & ~15; x <= region.maxX + reachEast; x += 16) {
      for (let z = (region.minZ - reach) & ~15; z <= region.maxZ + reachEast; z += 16)
        if (!blocks.isLoaded(x, z) && region.hasColumnIn(x - reachEast, z - reachEast, x + 15 + reach, z + 15 + reach))
          return true;
    }
    return false;
  }

  /** An interruption leaves the region to be done again. */
  private settle(region: Region, interruption: Interruption): void {
    const { map, surroundings } = this;
    const { minX, minY, minZ, maxX, maxY, maxZ } = this.sourcesOf(region);
    for (let x = minX & ~15; x <= maxX; x += 16) {
      for (let z = minZ & ~15; z <= maxZ; z += 16) {
        for (let y = minY & ~15; y <= maxY; y += 16) {
          if (this.state !== 'flooding' || interruption.check() !== undefined) return;
          for (const source of map.completeSection(x, y, z)) this.ask(source, region);
        }
      }
    }
    // Whole sections, as a change anywhere in one drops all of its regions.
    surroundings.minX = Math.min(surroundings.minX, minX & ~15);
    surroundings.minY = Math.min(surroundings.minY, minY & ~15);
    surroundings.minZ = Math.min(surroundings.minZ, minZ & ~15);
    surroundings.maxX = Math.max(surroundings.maxX, maxX | 15);
    surroundings.maxY = Math.max(surroundings.maxY, maxY | 15);
    surroundings.maxZ = Math.max(surroundings.maxZ, maxZ | 15);
    if (++this.settled < this.regions.length || this.state !== 'flooding') return;
    this.state = this.passedUnloaded ? 'closed while unloaded' : 'sealed';
    if (this.passedUnloaded) return;
    map.enclosures.add({ goals: this.goals, regions: new Set(this.regions), surroundings, usedAt: map.clock });
  }

  /** Holds every place that may have a move into the region. */
  private sourcesOf(region: Region): CellBounds {
    const { agent, blocks } = this.map.graph.space;
    const sideways = agent.jumpGap + 1;
    const isInFluid = region.isWet || (this.map.kinds.shut & TerrainBit.LAVA) === 0;
    return {
      minX: region.minX - sideways,
      minY: Math.max(region.minY - Math.max(cellsOfRise(agent), isInFluid ? agent.maxBob : 0), blocks.minY),
      minZ: region.minZ - sideways,
      maxX: region.maxX + sideways,
      maxY: Math.min(region.maxY + cellsOfFall(agent, region.isWet), blocks.minY + blocks.height - 1),
      maxZ: region.maxZ + sideways,
    };
  }

  private ask(source: Region, region: Region): void {
    if (source.floodStamp !== this.stamp && this.leadsInto(source, region)) this.add(source);
  }

  private leadsInto(source: Region, region: Region): boolean {
    const { record, links } = source;
    for (let gate = 0, at = record[GATES_START]!; gate < links.length; gate++, at += GATE_WORDS) {
      // All the exits of a gate end in one section.
      const y = record[at + 1]! >> LEVEL_SHIFT;
      if (((record[at]! ^ region.minX) | (y ^ region.minY) | (record[at + 2]! ^ region.minZ)) & ~15) continue;
      const link = this.map.follow(source, gate);
      if (link instanceof Region ? link === region : link.includes(region)) return true;
    }
    return false;
  }

  private add(region: Region): void {
    region.floodStamp = this.stamp;
    region.usedAt = this.map.clock;
    this.regions.push(region);
    if (this.forward.hasReached(region)) this.state = 'connected';
  }
}

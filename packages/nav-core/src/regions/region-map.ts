import type { CellBounds } from '@mobwise/world-core/internal';
import type { NavGraph } from '../graph/nav-graph';
import { graphCacheOf } from '../graph/nav-graph-cache';
import type { Overlay } from '../graph/overlay';
import type { TerrainCostTable } from '../profiles/terrain-cost-table';
import { FEET } from '../space/columns';
import { LEVEL_SHIFT } from '../space/levels';
import { Enclosures } from './enclosures';
import { PlainLayers } from './plain-layers';
import { EXIT_WORDS, EXITS_START, GATE_END, GATE_WORDS, GATES_START, Region } from './region';
import { RegionBuilder } from './region-builder';
import { RegionExchange } from './region-exchange';
import { SECTION_BYTES, type Section, SectionTable } from './section-table';
import { FORBIDDEN, TerrainKinds } from './terrain-kinds';

/** How many sets of terrain costs one graph keeps regions for. */
const MAX_MAPS = 8;
/** The builder's working arrays, at their largest. */
const BUILDER_BYTES = 2 ** 20;

/**
 * The regions of one graph under one set of terrain costs. Each is built when a search first enters it, and dropped
 * with its section when a block near that changes. A region depends on the blocks alone, and never on what was built
 * before it.
 */
export class RegionMap implements Overlay {
  bytes: number = BUILDER_BYTES;
  /** Goes up with every request. */
  clock = 0;
  /** The latest stamp that a search has used. */
  lastStamp = 0;
  readonly enclosures: Enclosures = new Enclosures();
  readonly kinds: TerrainKinds;
  readonly exchange: RegionExchange;

  private readonly sections = new SectionTable();
  private readonly layers: PlainLayers;
  private readonly levels: number[] = [];

  constructor(
    readonly graph: NavGraph,
    costTable: TerrainCostTable,
  ) {
    this.kinds = new TerrainKinds(costTable, graph.space.agent);
    this.layers = new PlainLayers(graph.space, this.kinds);
    this.exchange = new RegionExchange(graph.space, costTable, new RegionBuilder(graph, this.kinds, this.layers));
  }

  /** The region of a place, if it has been built. */
  peek(x: number, level: number, z: number): Region | undefined {
    const section = this.sections.find(x, level >> LEVEL_SHIFT, z);
    if (section === undefined) return undefined;
    const { regions } = section;
    for (let i = 0; i < regions.length; i++) if (regions[i]!.has(x, level, z)) return regions[i];
    return undefined;
  }

  /** The region of a place that the caller knows to exist. A forbidden place has none. */
  regionAt(x: number, level: number, z: number): Region | undefined {
    return this.peek(x, level, z) ?? this.build(x, level, z);
  }

  /** The regions that a gate leads to. It builds them if it must. */
  follow(region: Region, gate: number): Region | readonly Region[] {
    const link = region.links[gate];
    if (link instanceof Region ? !link.isStale : link?.every(isCurrent)) return link!;
    const { record } = region;
    const at = record[GATES_START]! + gate * GATE_WORDS;
    let first: Region | undefined;
    let all: Region[] | undefined;
    for (
      let exit = gate === 0 ? record[EXITS_START]! : record[at - GATE_WORDS + GATE_END]!;
      exit < record[at + GATE_END]!;
      exit += EXIT_WORDS
    ) {
      const next = this.regionAt(record[exit]!, record[exit + 1]!, record[exit + 2]!);
      first ??= next;
      if (next === undefined || next === first) continue;
      all ??= [first!];
      if (!all.includes(next)) all.push(next);
    }
    region.links[gate] = all ?? first ?? NOWHERE;
    return region.links[gate];
  }

  /** Every region of the section that holds a cell. */
  completeSection(cellX: number, cellY: number, cellZ: number): readonly Region[] {
    const section = this.sectionAt(cellX, cellY, cellZ);
    const { levels } = this;
    const { space } = this.graph;
    for (let z = section.z; z < section.z + 16 && !section.isComplete; z++) {
      for (let x = section.x; x < section.x + 16; x++) {
        levels.length = 0;
        if (space.isLoaded(x, z)) space.collectPlaces(x, z, section.y, section.y + 15, levels);
        for (const level of levels) this.regionAt(x, level, z);
      }
    }
    section.isComplete = true;
    return section.regions;
  }

  /** Whether the request under way has relied on the blocks within `changed`. */
  wasRead(changed: CellBounds): boolean {
    // A flood backwards also reads the sections next to those that it goes through.
    const near = grown(this.reachOf(changed), 16);
    const isInUse = ({ regions }: Section): boolean => regions.some(({ usedAt }) => usedAt === this.clock);
    return this.enclosures.wasRead(near, this.clock) || this.sections.within(near).some(isInUse);
  }

  invalidate(changed: CellBounds): void {
    this.layers.forget();
    const reach = this.reachOf(changed);
    this.enclosures.invalidate(reach);
    if (!this.sections.isEmpty) for (const section of this.sections.within(reach)) this.drop(section);
  }

  evict(bytes: number): void {
    if (this.bytes <= bytes) return;
    const lastUse = ({ regions }: Section): number => regions.reduce((last, { usedAt }) => Math.max(last, usedAt), 0);
    const byAge = this.sections.all().map((section) => ({ section, usedAt: lastUse(section) }));
    this.enclosures.clear();
    for (const { section } of byAge.sort((a, b) => a.usedAt - b.usedAt)) if (this.bytes > bytes) this.drop(section);
  }

  /** The cells whose places' moves can depend on the blocks within `changed`. */
  private reachOf(changed: CellBounds): CellBounds {
    const { span, reachSideways, reachDown, reachUp } = this.graph.space.agent;
    const { minY, height } = this.graph.space.blocks;
    return {
      minX: changed.minX - reachSideways - span,
      minY: Math.max(changed.minY - reachUp - FEET, minY),
      minZ: changed.minZ - reachSideways - span,
      maxX: changed.maxX + reachSideways + 1,
      maxY: Math.min(changed.maxY + reachDown + FEET, minY + height),
      maxZ: changed.maxZ + reachSideways + 1,
    };
  }

  private sectionAt(x: number, y: number, z: number): Section {
    const section = this.sections.find(x, y, z);
    if (section !== undefined) return section;
    this.bytes += SECTION_BYTES;
    return this.sections.add(x, y, z);
  }

  private build(x: number, level: number, z: number): Region | undefined {
    const kind = this.kinds.of(this.graph.space.terrain.ofPlace(x, level, z));
    if (kind === FORBIDDEN) return undefined;
    const region = new Region(this.exchange.recordAt(x, level, z, kind, this.lenders()), kind);
    region.usedAt = this.clock;
    this.sectionAt(x, level >> LEVEL_SHIFT, z).regions.push(region);
    this.bytes += region.bytes;
    return region;
  }

  private lenders(): RegionMap[] {
    const lenders: RegionMap[] = [];
    for (const { overlays } of graphCacheOf(this.graph.space.blocks).graphs) {
      for (const map of overlays)
        if (map !== this && map instanceof RegionMap && map.exchange.isAkinTo(this.exchange)) lenders.push(map);
    }
    return lenders;
  }

  private drop(section: Section): void {
    this.sections.remove(section);
    this.bytes -= SECTION_BYTES;
    for (const region of section.regions) {
      this.bytes -= region.bytes;
      region.drop();
    }
  }
}

const NOWHERE: readonly Region[] = [];
const isCurrent = (region: Region): boolean => !region.isStale;

function grown({ minX, minY, minZ, maxX, maxY, maxZ }: CellBounds, by: number): CellBounds {
  return { minX: minX - by, minY: minY - by, minZ: minZ - by, maxX: maxX + by, maxY: maxY + by, maxZ: maxZ + by };
}

/** Profiles with the same costs share a map. */
export function regionMapOf(graph: NavGraph, costTable: TerrainCostTable): RegionMap {
  const { overlays } = graph;
  const known = overlays.find((each) => each instanceof RegionMap && each.kinds.costTable.equals(costTable));
  if (known !== undefined) return known as RegionMap;
  if (overlays.length === MAX_MAPS) overlays.shift();
  const map = new RegionMap(graph, costTable);
  overlays.push(map);
  return map;
}

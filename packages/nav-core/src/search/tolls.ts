import type { Point } from '@mobwise/world-core';
import { ANY_EDGE, UNLOADED_EDGE } from '../graph/layout';
import type { PlaceGraph } from '../graph/place-graph';
import { InfluenceMap } from '../influences/influence-map';
import type { Influence } from '../influences/influences';
import type { Tariff } from '../profiles/tariff';

/** For each step that a mob stays somewhere forbidden because it started there: enough to make it leave at once. */
const ESCAPE_TOLL = 32;

/** What a request's profile and influences add to the lengths of a graph's edges. */
export class Tolls {
  /** An edge whose info has none of these bits is open and free, and need not be asked about. */
  mask = 0;
  /** Of the edge last allowed. */
  toll = 0.5;
  /** Since `begin`: whether any edge had a toll, and whether any led into an unloaded chunk. */
  metToll = false;
  metUnloaded = false;

  private tariff!: Tariff;
  private hasInfluences = false;
  private readonly influences: InfluenceMap;

  constructor(private readonly graph: PlaceGraph) {
    this.influences = new InfluenceMap(graph);
  }

  begin(tariff: Tariff, influences: readonly Influence[] | undefined, start: Point): void {
    this.tariff = tariff;
    this.hasInfluences = influences !== undefined && influences.length > 0;
    if (this.hasInfluences) this.influences.begin(influences!, start);
    this.mask = tariff.priced | UNLOADED_EDGE | (this.hasInfluences ? ANY_EDGE : 0);
    this.metToll = false;
    this.metUnloaded = false;
  }

  /** Whether the edge may be taken, and if so sets `toll`. What is forbidden can be left but never entered. */
  allows(from: number, to: number, info: number): boolean {
    if (info & UNLOADED_EDGE) {
      this.metUnloaded = true;
      return false;
    }
    const forbidden = info & this.tariff.forbidden;
    if (forbidden !== 0 && (forbidden & ~this.graph.terrainOf(from)) !== 0) return false;
    this.toll = this.tariff.price(info) + (forbidden === 0 ? 0 : ESCAPE_TOLL);
    if (this.hasInfluences && !this.influencesAllow(from, to)) return false;
    if (this.toll > 0) this.metToll = true;
    return true;
  }

  private influencesAllow(from: number, to: number): boolean {
    const { influences } = this;
    const bans = influences.bansAt(to);
    if ((bans !== 0 && (bans & ~influences.bansAt(from)) !== 0) || influences.cutsZone(from, to)) return false;
    this.toll = Math.max(this.toll + influences.costAt(to), 0) + (bans === 0 ? 0 : ESCAPE_TOLL);
    return true;
  }
}

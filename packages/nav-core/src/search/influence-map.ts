import type { Point } from '@mobwise/world-core';
import { grown } from '../graph/growth';
import { LEVEL, NODE_WORDS, X, Z } from '../graph/layout';
import type { NavGraph } from '../graph/nav-graph';
import { BlockVolume, type PlaceCost, placeCostsOf } from '../influences/influence-costs';
import type { Influence } from '../influences/influences';
import type { Place } from '../moves/off-centre-trace';
import { heightOf, pocketOf } from '../space/levels';
import { offCentreNodes, placeOf, positionOf } from './route';
import { Snap } from './snap';

/** For each node: the search that last asked, the sum of its costs, and where its list begins in `banLists`. */
const ASKED = 0;
const COST = 1;
const BANS = 2;
const ANSWER = 3;

const TILE_CORNERS = [-0.5, 0.5].flatMap(
  (dx) =>
    [
      [dx, -0.5],
      [dx, 0.5],
    ] as const,
);

/** The costs and bans that one search's influences give the nodes of a graph. Each node is evaluated only once. */
export class InfluenceMap {
  private costs: readonly PlaceCost[] = [];
  private forbiddenZones: readonly BlockVolume[] = [];
  private answers = new Float64Array(0);
  /** The influences that forbid each node, numbered from 1. A list ends at a 0, and the first list is the empty one. */
  private banLists: Int32Array = new Int32Array(256);
  private banListsEnd = 1;
  private search = 0;
  private readonly from = { x: 0.5, y: 0.5, z: 0.5 };
  private readonly to = { x: 0.5, y: 0.5, z: 0.5 };

  constructor(private readonly graph: NavGraph) {}

  begin(influences: readonly Influence[], start: Point): void {
    const { blocks, agent } = this.graph.space;
    const hasHome = influences.some((influence) => influence.type === 'home');
    const setting = { blocks, box: agent, start: hasHome ? this.placeOf(start) : start };
    this.costs = placeCostsOf(influences, setting);
    this.forbiddenZones = influences.flatMap((influence) =>
      influence.type === 'zone' && !Number.isFinite(influence.cost) ? [new BlockVolume(influence)] : [],
    );
    this.search++;
    this.banListsEnd = 1;
  }

  costAt(node: number): number {
    const at = this.ask(node);
    return this.answers[at + COST]!;
  }

  isBanned(node: number): boolean {
    return this.bansAt(node) !== 0;
  }

  /** Whether an influence forbids `to` that does not also forbid `from`. */
  entersBan(from: number, to: number): boolean {
    const entered = this.bansAt(to);
    let held = entered === 0 ? 0 : this.bansAt(from);
    const { banLists } = this;
    // Both lists are in rising order.
    for (let at = entered; banLists[at] !== 0; at++) {
      while (banLists[held] !== 0 && banLists[held]! < banLists[at]!) held++;
      if (banLists[held] !== banLists[at]) return true;
    }
    return false;
  }

  /** Whether the move clips a forbidden zone that it did not start in, as a diagonal or a fall can. */
  cutsZone(fromNode: number, toNode: number): boolean {
    const { agent } = this.graph.space;
    const from = this.locate(fromNode, this.from);
    const to = this.locate(toNode, this.to);
    for (const zone of this.forbiddenZones)
      if (zone.touches(from, to, agent) && !zone.touches(from, from, agent)) return true;
    return false;
  }

  /** Whether the legs of an off-centre move stray into somewhere forbidden. A mob that is escaping may do so. */
  straysOffCentre(fromNode: number, toNode: number): boolean {
    const { space } = this.graph;
    const [from, to] = [placeOf(this.graph, fromNode), placeOf(this.graph, toNode)];
    if (this.bansAt(fromNode) !== 0 || !(this.isNearBan(from) || this.isNearBan(to))) return false;
    const first = positionOf(this.graph, fromNode);
    const nodes = [first, ...(offCentreNodes(space, from, first, to) ?? [])];
    return nodes.some(
      (node, index) =>
        index > 0 &&
        (this.isForbidden(node) ||
          this.forbiddenZones.some((zone) => zone.touches(nodes[index - 1]!, node, space.agent))),
    );
  }

  /** Whether a corner of the place's tile is forbidden. Most are not, and tracing a move costs far more than this. */
  private isNearBan({ x, level, z }: Place): boolean {
    const { clearance } = this.graph.space;
    return TILE_CORNERS.some(([dx, dz]) =>
      this.isForbidden({ x: clearance.centre(x) + dx, y: heightOf(level), z: clearance.centre(z) + dz }),
    );
  }

  private isForbidden(point: Point): boolean {
    return this.costs.some((cost) => cost(point) === Number.POSITIVE_INFINITY);
  }

  /**
   * The snapped start, from which a `home` radius is measured. If the raw start were used, its place could lie outside
   * the radius, and the mob would count as escaping and could go anywhere.
   */
  private placeOf(start: Point): Point {
    const snap = new Snap(this.graph.space);
    return snap.find(start, true)
      ? this.locate(this.graph.nodeAt(snap.x, snap.level, snap.z), { x: 0.5, y: 0.5, z: 0.5 })
      : start;
  }

  private bansAt(node: number): number {
    const at = this.ask(node);
    return this.answers[at + BANS]! | 0;
  }

  private appendBan(influence: number): void {
    if (this.banListsEnd === this.banLists.length) this.banLists = grown(this.banLists);
    this.banLists[this.banListsEnd++] = influence;
  }

  private ask(node: number): number {
    const at = node * ANSWER;
    if (at >= this.answers.length) {
      const larger = new Float64Array(this.graph.nodeCount * 2 * ANSWER);
      larger.set(this.answers);
      this.answers = larger;
    }
    if (this.answers[at + ASKED] === this.search) return at;
    const place = this.locate(node, this.to);
    let sum = 0;
    const firstBan = this.banListsEnd;
    for (let index = 0; index < this.costs.length; index++) {
      const cost = this.costs[index]!(place);
      if (cost === Number.POSITIVE_INFINITY) this.appendBan(index + 1);
      else sum += cost;
    }
    this.answers[at + ASKED] = this.search;
    this.answers[at + COST] = sum;
    this.answers[at + BANS] = this.banListsEnd > firstBan ? firstBan : 0;
    if (this.banListsEnd > firstBan) this.appendBan(0);
    return at;
  }

  private locate(node: number, out: { x: number; y: number; z: number }): Point {
    const { words, space } = this.graph;
    if (pocketOf(words[node * NODE_WORDS + LEVEL]!) !== 0) return Object.assign(out, positionOf(this.graph, node));
    out.x = space.clearance.centre(words[node * NODE_WORDS + X]!);
    out.y = heightOf(words[node * NODE_WORDS + LEVEL]!);
    out.z = space.clearance.centre(words[node * NODE_WORDS + Z]!);
    return out;
  }
}

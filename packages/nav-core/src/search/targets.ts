import type { Point } from '@mobwise/world-core';
import { DOUBLE_ZERO, distanceSquared, Vector } from '@mobwise/world-core/internal';
import { goalTest } from '../goals/compile-goal';
import { gridDistance, NearTest } from '../goals/distance-tests';
import { type GoalBounds, type GoalTest, RIM } from '../goals/goal-test';
import { LEVEL, NODE_WORDS, X, Z } from '../graph/layout';
import type { NavGraph } from '../graph/nav-graph';
import { alternativesOf, type Goal, isPointGoal, type SingleGoal } from '../request/goals';
import { heightOf, pocketOf } from '../space/levels';
import type { Space } from '../space/space';
import { positionOf } from './route';
import type { Snap } from './snap';

/** Puts a graph's nodes to one goal's test. Call `measure`, and then read what is wanted about that node. */
export class Target {
  /** The node that the goal snapped to; 0 if it has none. */
  node = 0;
  /** The snapped goal, as the result gives it. */
  point: Point | undefined;
  /** How far the goal reaches from its centre, in blocks. It is infinite if the goal is not a point or near one. */
  readonly range: number;

  /** From a node's corner to the centre of the body that stands there. */
  private readonly halfSpan: number;
  private readonly place = new Vector();
  private level = 0;
  private knownBounds: GoalBounds | undefined = undefined;

  constructor(
    readonly test: GoalTest,
    private readonly space: Space,
  ) {
    this.halfSpan = space.agent.span / 2;
    this.point = test.centre;
    this.range = test instanceof NearTest ? test.range : Number.POSITIVE_INFINITY;
  }

  measure(words: Int32Array, node: number): this {
    const at = node * NODE_WORDS;
    return this.measureFrom(words[at + X]!, words[at + LEVEL]!, words[at + Z]!);
  }

  measureFrom(x: number, level: number, z: number): this {
    this.place.x = x + this.halfSpan;
    this.place.y = heightOf(level);
    this.level = level;
    this.place.z = z + this.halfSpan;
    return this;
  }

  get estimate(): number {
    return this.test.estimate(this.place);
  }

  get isInRange(): boolean {
    const { place, level, halfSpan } = this;
    if (pocketOf(level) === 0) return this.test.isMet(place);
    // A pocket lies less than a block from the centre of its cells, and is costly to locate.
    if (this.estimate >= 1) return false;
    const position = this.space.pockets.positionOf(place.x - halfSpan, level, place.z - halfSpan);
    const isGoalItself = this.point !== undefined && distanceSquared(position, this.point) === 0;
    // Costs and estimates are measured between centres, so any other pocket's centre must meet the goal as well.
    return this.test.isMet(position) && (isGoalItself || this.test.isMet(place));
  }

  get remaining(): number {
    return this.test.remaining(this.place);
  }

  leastRemaining(travel: number): number {
    return this.test.leastRemaining(this.place, travel);
  }

  /** Never more than the number of moves still to go, if none crosses more than `stride` cells. */
  leastMoves(stride: number): number {
    const { x, z } = this.place;
    const { minX, minZ, maxX, maxZ } = this.bounds;
    const cells = Math.max(minX - x, x - maxX, minZ - z, z - maxZ);
    return Math.max(Math.ceil((cells - RIM) / stride), this.estimate > RIM ? 1 : 0);
  }

  /** How far the node is from the middle of the goal along x or z, whichever is more. 0 if the goal has no middle. */
  get sideways(): number {
    const { minX, minZ, maxX, maxZ } = this.bounds;
    return Math.max(Math.abs(this.place.x - (minX + maxX) / 2), Math.abs(this.place.z - (minZ + maxZ) / 2)) || 0;
  }

  get bounds(): GoalBounds {
    this.knownBounds ??= this.test.bounds;
    return this.knownBounds;
  }
}

/** The goals of one search: an estimate and an arrival test. */
export class Targets {
  all: readonly Target[] = [];
  /** Those that the search is still heading for. */
  wanted: readonly Target[] = [];
  /** The goal's node, if the search wants exactly one place, as most do. Otherwise 0. */
  private onlyNode = 0;
  private onlyX = 0;
  private onlyLevel = 0;
  private onlyZ = 0;
  /** What `weigh` found. A field rather than a return value, which would be boxed for every node. */
  private nearest = DOUBLE_ZERO;
  /** The place that `placeOf` last found, and its node. */
  private snapped: Point | undefined;
  private snappedNode = 0;

  constructor(
    private readonly graph: NavGraph,
    private readonly snap: Snap,
  ) {}

  aimAt(goal: Goal, reachRange: number): void {
    this.all = isPointGoal(goal)
      ? [this.targetOf(goal, reachRange)]
      : alternativesOf(goal).map((each) => this.targetOf(each, reachRange));
  }

  want(targets: readonly Target[]): void {
    this.wanted = targets;
    this.onlyNode = targets.length === 1 && targets[0]!.range === 0 ? targets[0]!.node : 0;
    if (this.onlyNode !== 0 && this.graph.drownsAt(this.onlyNode)) this.onlyNode = 0;
    const { words } = this.graph;
    this.onlyX = words[this.onlyNode * NODE_WORDS + X]!;
    this.onlyLevel = words[this.onlyNode * NODE_WORDS + LEVEL]!;
    this.onlyZ = words[this.onlyNode * NODE_WORDS + Z]!;
  }

  estimate(words: Int32Array, node: number): number {
    if (this.onlyNode === 0) {
      this.weigh(words, node);
      return this.nearest;
    }
    const at = node * NODE_WORDS;
    return gridDistance(
      Math.abs(words[at + X]! - this.onlyX),
      heightOf(words[at + LEVEL]! - this.onlyLevel),
      Math.abs(words[at + Z]! - this.onlyZ),
    );
  }

  isReached(words: Int32Array, node: number): boolean {
    if (this.onlyNode === 0) return this.reachedAt(words, node) !== undefined;
    const at = node * NODE_WORDS;
    return (
      ((words[at + X]! ^ this.onlyX) | (words[at + LEVEL]! ^ this.onlyLevel) | (words[at + Z]! ^ this.onlyZ)) === 0
    );
  }

  reachedAt(words: Int32Array, node: number): Target | undefined {
    const { wanted, graph } = this;
    const x = words[node * NODE_WORDS + X]!;
    const level = words[node * NODE_WORDS + LEVEL]!;
    const z = words[node * NODE_WORDS + Z]!;
    for (let i = 0; i < wanted.length; i++) {
      const target = wanted[i]!;
      const at = target.node * NODE_WORDS;
      const isSnapped =
        at !== 0 && graph.words[at + X] === x && graph.words[at + LEVEL] === level && graph.words[at + Z] === z;
      if (!isSnapped && !target.measureFrom(x, level, z).isInRange) continue;
      return graph.space.agent.divesOnBreath && graph.drownsAt(graph.nodeAt(x, level, z)) ? undefined : target;
    }
    return undefined;
  }

  private weigh(words: Int32Array, node: number): void {
    const { wanted } = this;
    this.nearest = Number.POSITIVE_INFINITY;
    for (let i = 0; i < wanted.length; i++)
      this.nearest = Math.min(this.nearest, wanted[i]!.measure(words, node).estimate);
  }

  private targetOf(goal: SingleGoal, reachRange: number): Target {
    const { blocks, agent } = this.graph.space;
    this.snappedNode = 0;
    const target = new Target(goalTest(goal, { blocks, box: agent, reachRange, snap: this.placeOf }), this.graph.space);
    // One part's place need not meet the other parts of an `allOf`.
    if (this.snappedNode === 0 || !(target.test instanceof NearTest)) return target;
    target.node = this.snappedNode;
    if (distanceSquared(target.point!, this.snapped!) === 0) target.point = positionOf(this.graph, target.node);
    return target;
  }

  private readonly placeOf = (point: Point): Point | undefined => {
    const { graph, snap } = this;
    if (!snap.find(point, false)) return undefined;
    const half = graph.space.agent.span / 2;
    this.snappedNode = graph.nodeAt(snap.x, snap.level, snap.z);
    const isCentred = pocketOf(snap.level) === 0;
    this.snapped = isCentred
      ? { x: snap.x + half, y: heightOf(snap.level), z: snap.z + half }
      : positionOf(graph, this.snappedNode);
    return this.snapped;
  };
}

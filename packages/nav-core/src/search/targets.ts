import type { Point } from '@mobwise/world-core';
import { DOUBLE_ZERO } from '@mobwise/world-core/internal';
import { LEVEL, NODE_WORDS, X, Z } from '../graph/layout';
import type { NavGraph } from '../graph/nav-graph';
import { alternativesOf, type Goal, isPointGoal, type SingleGoal } from '../request/goals';
import { heightOf } from '../space/levels';
import { positionOf } from './route';
import type { Snap } from './snap';

/** The most by which `gridDistance` exceeds a straight line. */
const GRID_EXCESS = 1.0824;
const DIAGONAL_EXTRA = Math.SQRT2 - 1;
/** Forgives rounding at the rim of a range. */
const RIM = 1e-6;

/** The shortest that any run of moves can be between places this far apart. The arguments are not negative. */
function gridDistance(dx: number, dy: number, dz: number): number {
  const flat = dx > dz ? dx + DIAGONAL_EXTRA * dz : dz + DIAGONAL_EXTRA * dx;
  return Math.sqrt(flat * flat + dy * dy);
}

/** One goal, in the terms of a graph: x and z are those of a place's corner, and y is in blocks. */
export class Target {
  shape: 'ball' | 'column' | 'outside' = 'ball';
  x = 0;
  y = 0;
  z = 0;
  range = 0;
  /** The place that the goal snapped to, which always counts as arriving; 0 if it has none. */
  node = 0;
  /** How much nearer than its centre the nearest arrival can be, in `gridDistance`. */
  slack = 0;
  /** The snapped goal, as the result gives it. */
  point: Point | undefined;

  // From the place last measured to the centre.
  private dx = 0;
  private dy = 0;
  private dz = 0;

  measure(words: Int32Array, node: number): this {
    const at = node * NODE_WORDS;
    return this.measureFrom(words[at + X]!, words[at + LEVEL]!, words[at + Z]!);
  }

  measureFrom(x: number, level: number, z: number): this {
    this.dx = Math.abs(x - this.x);
    this.dy = this.shape === 'column' ? 0 : Math.abs(heightOf(level) - this.y);
    this.dz = Math.abs(z - this.z);
    return this;
  }

  /** Never more than the length still to go. */
  get estimate(): number {
    if (this.shape === 'outside') return Math.max(this.range - this.straight, 0);
    return Math.max(gridDistance(this.dx, this.dy, this.dz) - this.slack, 0);
  }

  get isInRange(): boolean {
    return this.shape === 'outside' ? this.straight >= this.range - RIM : this.straight <= this.range + RIM;
  }

  /** What partial routes are ranked by: the Manhattan distance, or for a flight the distance still to put between. */
  get remaining(): number {
    return this.shape === 'outside' ? this.estimate : this.dx + this.dy + this.dz;
  }

  /** Never more than `remaining` can be after travelling this much further; 0 if it may arrive. */
  leastRemaining(travel: number): number {
    const short = this.estimate - travel;
    return short <= RIM || this.shape === 'outside'
      ? Math.max(short - RIM, 0)
      : Math.max(short, this.dx + this.dz - travel * Math.SQRT2);
  }

  /** Never more than the number of moves still to go, if none crosses more than `stride` cells. */
  leastMoves(stride: number): number {
    if (this.shape === 'outside') return this.estimate > RIM ? 1 : 0;
    return Math.ceil(Math.max(Math.max(this.dx, this.dz) - this.slack - RIM, 0) / stride);
  }

  get sideways(): number {
    return Math.max(this.dx, this.dz);
  }

  private get straight(): number {
    return Math.sqrt(this.dx * this.dx + this.dy * this.dy + this.dz * this.dz);
  }
}

/** The goals of one search: an estimate and an arrival test. */
export class Targets {
  all: readonly Target[] = [];
  /** Those that the search is still heading for. */
  wanted: readonly Target[] = [];
  /** The one goal's node, if all that is wanted is to reach exactly that place; or else 0. Most searches are such. */
  private onlyNode = 0;
  private onlyX = 0;
  private onlyLevel = 0;
  private onlyZ = 0;
  /** What `weigh` found. A field rather than a return value, which would be boxed for every node. */
  private nearest = DOUBLE_ZERO;
  private readonly single = [new Target()];

  constructor(
    private readonly graph: NavGraph,
    private readonly snap: Snap,
  ) {}

  aimAt(goal: Goal, reachRange: number): void {
    if (isPointGoal(goal)) {
      this.aimAtPoint(this.single[0]!, goal, reachRange, false);
      this.all = this.single;
    } else {
      this.all = alternativesOf(goal).map((each) => this.targetOf(each, reachRange));
    }
  }

  want(targets: readonly Target[]): void {
    this.wanted = targets;
    this.onlyNode = targets.length === 1 && targets[0]!.slack === 0 ? targets[0]!.node : 0;
    const { words } = this.graph;
    this.onlyX = words[this.onlyNode * NODE_WORDS + X]!;
    this.onlyLevel = words[this.onlyNode * NODE_WORDS + LEVEL]!;
    this.onlyZ = words[this.onlyNode * NODE_WORDS + Z]!;
  }

  estimate(words: Int32Array, node: number): number {
    if (this.onlyNode === 0) {
      this.weigh(node);
      return this.nearest;
    }
    const at = node * NODE_WORDS;
    return gridDistance(
      Math.abs(words[at + X]! - this.onlyX),
      heightOf(words[at + LEVEL]! - this.onlyLevel),
      Math.abs(words[at + Z]! - this.onlyZ),
    );
  }

  isReached(node: number): boolean {
    return this.onlyNode === 0 ? this.reachedAt(node) !== undefined : node === this.onlyNode;
  }

  reachedAt(node: number): Target | undefined {
    const { wanted } = this;
    for (let i = 0; i < wanted.length; i++) {
      const target = wanted[i]!;
      if (target.node === node || target.measure(this.graph.words, node).isInRange) return target;
    }
    return undefined;
  }

  private weigh(node: number): void {
    const { wanted } = this;
    this.nearest = Number.POSITIVE_INFINITY;
    for (let i = 0; i < wanted.length; i++)
      this.nearest = Math.min(this.nearest, wanted[i]!.measure(this.graph.words, node).estimate);
  }

  private targetOf(goal: SingleGoal, reachRange: number): Target {
    const target = new Target();
    if (isPointGoal(goal)) {
      this.aimAtPoint(target, goal, reachRange, false);
    } else if (goal.goal === 'near') {
      this.aimAtPoint(target, goal.point, Math.max(goal.range, reachRange), true);
    } else if (goal.goal === 'awayFrom') {
      target.shape = 'outside';
      this.centre(target, goal.point, goal.range);
    } else {
      // A body of even span is never centred in a column, and covers it from any of its four corners.
      const offCentre = this.graph.space.agent.span % 2 === 0 ? Math.SQRT1_2 : 0;
      target.shape = 'column';
      this.centre(
        target,
        { x: Math.floor(goal.x) + 0.5, y: 0, z: Math.floor(goal.z) + 0.5 },
        Math.max(offCentre, reachRange),
      );
    }
    return target;
  }

  /** With `keepsCentre`, a point that is within range of its place stays the centre, even in a block or in the air. */
  private aimAtPoint(target: Target, point: Point, range: number, keepsCentre: boolean): void {
    const { graph, snap } = this;
    this.centre(target, point, range);
    target.node = snap.find(point, false) ? graph.nodeAt(snap.x, snap.level, snap.z) : 0;
    if (target.node === 0 || (keepsCentre && target.measure(graph.words, target.node).isInRange)) {
      target.point = { x: point.x, y: point.y, z: point.z };
      return;
    }
    target.point = positionOf(graph, target.node);
    target.x = snap.x;
    target.y = heightOf(snap.level);
    target.z = snap.z;
  }

  private centre(target: Target, point: Point, range: number): void {
    const half = this.graph.space.agent.span / 2;
    target.x = point.x - half;
    target.y = point.y;
    target.z = point.z - half;
    target.range = range;
    target.slack = range * GRID_EXCESS;
  }
}

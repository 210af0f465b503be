import type { Point } from '@mobwise/world-core';
import { type BlockReader, Vector } from '@mobwise/world-core/internal';
import { goalTest } from '../goals/compile-goal';
import { NearTest } from '../goals/distance-tests';
import type { GoalTest } from '../goals/goal-test';
import { LEVEL, NODE_WORDS, X, Z } from '../graph/layout';
import { NavGraph } from '../graph/nav-graph';
import { STEP_X, STEP_Z } from '../moves/move';
import { resolveCapabilities } from '../profiles/capabilities';
import { resolveProfile } from '../profiles/profile';
import { type Goal, isPointGoal } from '../request/goals';
import { type GroundSearchLimits, resolveLimits } from '../request/limits';
import type { SearchRequest } from '../request/navigation-request';
import { EdgeCosts } from '../search/edge-costs';
import { costTableFor } from '../search/planner';
import { placeOf } from '../search/route';
import { Snap } from '../search/snap';
import { AgentType } from '../space/agent-type';
import { heightOf, pocketOf } from '../space/levels';
import { Space } from '../space/space';
import { EditList } from './edit-list';
import { EditedWorld } from './edited-world';

/** The blocks that a goal wants to have in sight. */
function sightedBlocksOf(goal: Goal): Point[] {
  if (isPointGoal(goal)) return [];
  if (goal.goal === 'anyOf' || goal.goal === 'allOf') return goal.goals.flatMap(sightedBlocksOf);
  return goal.goal === 'sight' ? [goal.block] : [];
}

/** What all the passes of one search share: the request, made ready, and the world with the edits that they try. */
export class Scene {
  readonly limits: Required<GroundSearchLimits>;
  readonly world: EditedWorld;
  /** The edited world, as the mob meets it. */
  readonly space: Space;
  /**
   * Numbers the places and remembers their terrain; its edges are never used. It belongs to this search alone, since
   * it holds places inside rock and in the air that exist only after edits.
   */
  readonly graph: NavGraph;
  readonly edgeCosts: EdgeCosts;
  readonly edits: EditList;
  readonly goal: GoalTest;
  /** The start's node, or 0 if it has no place. */
  readonly start: number;

  private readonly snap: Snap;
  private readonly place = new Vector();

  constructor(
    readonly blocks: BlockReader,
    readonly request: SearchRequest,
  ) {
    const { box, mode = 'GROUND', capabilities, profile, terraform, goal } = request;
    const agent = new AgentType(box, mode, resolveCapabilities(capabilities), resolveProfile(profile));
    this.limits = resolveLimits(request.limits);
    this.world = new EditedWorld(blocks);
    this.space = new Space(this.world.asReader, agent);
    this.graph = new NavGraph(new Space(blocks, agent));
    this.edgeCosts = new EdgeCosts(this.graph);
    this.edgeCosts.begin(costTableFor(request), request.influences, request.start);
    this.edits = new EditList(this.world, blocks, agent, terraform ?? {});

    this.snap = new Snap(this.graph.space);
    const { reachRange } = this.limits;
    this.goal = goalTest(goal, { blocks: this.world.asReader, box, reachRange, snap: (point) => this.placeFor(point) });
    this.start = this.snap.find(request.start, true) ? this.snappedNode() : 0;
    for (const cell of [...sightedBlocksOf(goal), ...this.floorOfGoal()])
      this.edits.digging?.protection.protect({ from: cell, to: cell });
  }

  /** The centre of a node's cells, at the height of the feet. The answer is overwritten by the next call. */
  placeOf(node: number): Point {
    const { place } = this;
    const { words } = this.graph;
    const half = this.space.agent.span / 2;
    place.x = words[node * NODE_WORDS + X]! + half;
    place.y = heightOf(words[node * NODE_WORDS + LEVEL]!);
    place.z = words[node * NODE_WORDS + Z]! + half;
    return place;
  }

  /** As `placeOf`, but exact for a pocket, which lies less than a block from the centre and is costly to locate. */
  positionOf(node: number): Point {
    const { x, level, z } = placeOf(this.graph, node);
    if (pocketOf(level) !== 0) return this.space.pockets.positionOf(x, level, z);
    const centre = this.placeOf(node);
    return { x: centre.x, y: centre.y, z: centre.z };
  }

  meets(goal: GoalTest, node: number): boolean {
    const place = this.placeOf(node);
    const isCentred = pocketOf(this.graph.words[node * NODE_WORDS + LEVEL]!) === 0;
    const isMet = isCentred ? goal.isMet(place) : goal.estimate(place) < 1 && goal.isMet(this.positionOf(node));
    return isMet && !this.graph.drownsAt(node);
  }

  /**
   * The block under a goal that is one place. Stairs that passed through it would leave nothing to stand on, and the
   * search keeps only one history for each place. A tower may come up through it, since that fills the cell again.
   */
  private floorOfGoal(): Point[] {
    const { goal, request } = this;
    const place = request.terraform?.place;
    const hasTowers = place != null && place.count > 0 && place.towers !== false;
    if (hasTowers || !(goal instanceof NearTest) || goal.range >= 1 || goal.centre === undefined) return [];
    const y = Math.ceil(goal.centre.y) - 1;
    // A range can take in the place at the bottom of that block.
    return goal.centre.y - y > goal.range ? [{ ...goal.centre, y }] : [];
  }

  /** A point means the place that it would without edits, or the rim if it is over a hole. In rock it means its cell. */
  private placeFor(point: Point): Point {
    const { snap } = this;
    if (snap.find(point, false)) {
      const place = this.positionOf(this.snappedNode());
      return (point.y - place.y > 1 ? this.rimBeside(point) : undefined) ?? place;
    }
    const half = this.space.agent.span / 2;
    return { x: snap.x + half, y: Math.floor(point.y), z: snap.z + half };
  }

  /** A mob that dug down from a spot and is sent back there must not take the bottom of its shaft for it. */
  private rimBeside({ x, y, z }: Point): Point | undefined {
    const { snap } = this;
    const { span } = this.space.agent;
    for (let side = 0; side < STEP_X.length; side++) {
      const isFound = snap.find({ x: x + span * STEP_X[side]!, y, z: z + span * STEP_Z[side]! }, false);
      if (isFound && Math.abs(heightOf(snap.level) - y) <= 1) return this.positionOf(this.snappedNode());
    }
    return undefined;
  }

  private snappedNode(): number {
    return this.graph.nodeAt(this.snap.x, this.snap.level, this.snap.z);
  }
}

import { breathFor, DIVE_RESERVE, WORLD_LIMIT } from '@mobwise/world-core/internal';
import { LEVEL, NODE_WORDS, X, Z } from '../graph/layout';
import type { MoveSink, MoveSource } from '../moves/move';
import { moveSourcesOf } from '../moves/move-sources';
import { type OffCentreSink, OffCentreSteps } from '../moves/off-centre-steps';
import { TerrainBit } from '../profiles/terrain';
import { heightOf, pocketOf } from '../space/levels';
import { type EditMoveSink, EditMoves } from './edit-moves';
import type { Frontier } from './frontier';
import * as At from './labels';
import type { Pass } from './pass';
import { RELUCTANCE } from './prices';
import type { Progress } from './progress';
import type { Scene } from './scene';

/** Forgives rounding, so that a route exactly at a limit is within it. */
const TOLERANCE = 1e-6;

/**
 * Finds the moves from a label, and adds a label for each that is allowed, within the limits, and better than the known
 * ways to its place. The scene's world must be showing that label's edits.
 */
export class Successors implements MoveSink, OffCentreSink, EditMoveSink {
  /** In this pass: what has stopped a move, and the most blocks on a route. */
  metLimit = false;
  metUnloaded = false;
  metBreathLimit = false;
  mostBlocksUsed = 0;
  /** While this is set, routes that cannot reach the goal within the length limit are dropped. */
  dropsHopeless = false;

  private readonly sources: readonly MoveSource[];
  private readonly offCentre: OffCentreSteps;
  private readonly editMoves: EditMoves;
  private pass!: Pass;
  private progress!: Progress;
  // The label whose moves are being found, and its place.
  private from = 0;
  private fromNode = 0;
  private x = 0;
  private level = 0;
  private z = 0;
  private isOnPlainGround = false;

  constructor(
    private readonly scene: Scene,
    private readonly labels: At.Labels,
    private readonly frontier: Frontier,
  ) {
    this.sources = moveSourcesOf(scene.space);
    this.offCentre = new OffCentreSteps(scene.space);
    this.editMoves = new EditMoves(scene.space, scene.edits, this, scene.request.terraform?.place?.towers ?? true);
  }

  begin(pass: Pass, progress: Progress): void {
    this.pass = pass;
    this.progress = progress;
    this.metLimit = this.metUnloaded = this.metBreathLimit = this.dropsHopeless = false;
    this.mostBlocksUsed = 0;
  }

  findOrdinaryMoves(label: number): void {
    this.standAt(label);
    const { sources, x, level, z } = this;
    this.isOnPlainGround = false;
    if (pocketOf(level) === 0) for (let i = 0; i < sources.length; i++) sources[i]!.findMoves(x, level, z, this);
    if (!this.isOnPlainGround) this.offCentre.findMoves(x, level, z, this);
  }

  findEditMoves(label: number): void {
    this.standAt(label);
    const hasBlocks = this.labels.words[label + At.BLOCKS_USED]! < this.pass.supply;
    this.editMoves.findMoves(this.x, this.level, this.z, hasBlocks);
  }

  /** Whether a route that has come this far can no longer reach the goal within the length limit, and is dropped. */
  isHopeless(node: number, travelled: number): boolean {
    if (!this.dropsHopeless) return false;
    const { scene } = this;
    return travelled + this.pass.goal.estimate(scene.placeOf(node)) > scene.limits.maxPathLength + TOLERANCE;
  }

  addMove(x: number, level: number, z: number, move: number, brushed: number): void {
    if (Math.abs(x) > WORLD_LIMIT || Math.abs(z) > WORLD_LIMIT) return;
    const { labels, from } = this;
    const node = this.scene.graph.nodeAt(x, level, z);
    const length = this.scene.graph.distance(this.fromNode, node);
    if (!labels.isBeaten(node, labels.costOf(from) + length + TOLERANCE, labels.words[from + At.BLOCKS_USED]!))
      this.addLabel(node, move, brushed, false);
  }

  addOffCentreMove(x: number, level: number, z: number, move: number, brushed: number): void {
    this.addMove(x, level, z, move | At.OFF_CENTRE, brushed | TerrainBit.NARROW);
  }

  addEditMove(x: number, level: number, z: number, move: number, brushed: number): void {
    if (Math.abs(x) > WORLD_LIMIT || Math.abs(z) > WORLD_LIMIT) return;
    const { labels, from } = this;
    const { graph, edits } = this.scene;
    const node = graph.nodeAt(x, level, z);
    const leastCost = labels.costOf(from) + this.axisLengthTo(node) + this.reluctance + edits.cost;
    const blocksUsed = labels.words[from + At.BLOCKS_USED]! + (edits.places ? 1 : 0);
    if (!labels.isBeaten(node, leastCost + TOLERANCE, blocksUsed) && edits.verify())
      this.addLabel(node, move, brushed, true);
  }

  addUnloaded(): void {
    this.metUnloaded = true;
    this.progress.noteStopped();
  }

  notePlainGround(): void {
    this.isOnPlainGround = true;
  }

  private standAt(label: number): void {
    const { words } = this.scene.graph;
    const node = this.labels.words[label + At.NODE]!;
    this.from = label;
    this.fromNode = node;
    this.x = words[node * NODE_WORDS + X]!;
    this.level = words[node * NODE_WORDS + LEVEL]!;
    this.z = words[node * NODE_WORDS + Z]!;
  }

  /** What an edit from this label costs for being the first after a walk. */
  private get reluctance(): number {
    return this.labels.isEdit(this.from) ? 0 : RELUCTANCE * this.scene.edits.costFactor;
  }

  /** Prices the move in full. If `isEdit`, its edits are those in the scene's list, which has been verified. */
  private addLabel(node: number, move: number, brushed: number, isEdit: boolean): void {
    const { labels, from, fromNode } = this;
    const { graph, edgeCosts, edits } = this.scene;
    const rise = graph.words[node * NODE_WORDS + LEVEL]! - this.level;
    const terrain = graph.terrainOfMove(node, move & At.MOVE_MASK, rise, brushed);
    const isPriced = (terrain & edgeCosts.mask) !== 0;
    if (isPriced && !edgeCosts.allows(fromNode, node, terrain)) return;

    const length = graph.distance(fromNode, node);
    const moveCost = (isEdit ? this.axisLengthTo(node) : length) + (isPriced ? edgeCosts.penalty : 0);
    const walkCost = labels.doubles[(from >> 1) + At.WALK_COST]! + moveCost;
    const editCost =
      labels.doubles[(from >> 1) + At.EDIT_COST]! + (isEdit ? this.reluctance + edits.cost + edits.surcharge : 0);
    const cost = walkCost + editCost;
    const travelled = labels.doubles[(from >> 1) + At.TRAVELLED]! + length;
    const blocksUsed = labels.words[from + At.BLOCKS_USED]! + (isEdit && edits.places ? 1 : 0);
    const costsMore = isPriced || (isEdit && edits.surcharge > 0);
    if (costsMore && labels.isBeaten(node, cost + TOLERANCE, blocksUsed)) return;
    if (!this.isWithinLimits(node, cost, travelled)) return;
    const isDive = ((terrain | graph.terrainOf(fromNode)) & TerrainBit.UNDERWATER) !== 0;
    const breathSpent = isDive ? this.breathAfter(node, isEdit) : 0;
    if (breathSpent < 0) return;

    const previous = labels.words[from + At.LAST_EDIT]!;
    const label = labels.add(node, from, isEdit ? edits.commit(previous) : previous, blocksUsed, move, cost);
    labels.doubles[(label >> 1) + At.WALK_COST] = walkCost;
    labels.doubles[(label >> 1) + At.EDIT_COST] = editCost;
    labels.doubles[(label >> 1) + At.TRAVELLED] = travelled;
    labels.words[label + At.BREATH_SPENT] = breathSpent;
    this.mostBlocksUsed = Math.max(this.mostBlocksUsed, blocksUsed);
    this.frontier.push(label);
  }

  /** A mob that edits starts each step from rest, and goes across and up or down in turn. */
  private axisLengthTo(node: number): number {
    const { words } = this.scene.graph;
    const at = node * NODE_WORDS;
    const rise = heightOf(words[at + LEVEL]! - this.level);
    return Math.abs(words[at + X]! - this.x) + Math.abs(rise) + Math.abs(words[at + Z]! - this.z);
  }

  private isWithinLimits(node: number, cost: number, travelled: number): boolean {
    const { pass, scene } = this;
    if (travelled > scene.limits.maxPathLength + TOLERANCE) {
      this.metLimit = true;
      this.progress.noteStopped();
      return false;
    }
    if (this.isHopeless(node, travelled)) return false;
    const { maxCost } = pass;
    return maxCost === undefined || cost + pass.goal.estimate(scene.placeOf(node)) <= maxCost + TOLERANCE;
  }

  /** The ticks since the last breath after a move that is under water at either end, or -1 if the mob would drown. */
  private breathAfter(node: number, isEdit: boolean): number {
    const { scene } = this;
    const { world, graph, space, edits, limits } = scene;
    const swim = breathFor(world.asReader, scene.positionOf(this.fromNode), scene.positionOf(node), space.agent.height);
    const spent = this.labels.words[this.from + At.BREATH_SPENT]! + swim + (isEdit ? edits.digTicks : 0);
    if (spent <= limits.breath - DIVE_RESERVE)
      return graph.terrainOf(node) & TerrainBit.UNDERWATER ? Math.ceil(spent) : 0;
    this.metBreathLimit = true;
    return -1;
  }
}

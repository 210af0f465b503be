import { breathFor, DIVE_RESERVE, WORLD_LIMIT } from '@mobwise/world-core/internal';
import { LEVEL, NODE_WORDS, X, Z } from '../graph/layout';
import type { MoveSink, MoveSource } from '../moves/move';
import { moveSourcesOf } from '../moves/move-sources';
import { type OffCentreSink, OffCentreSteps } from '../moves/off-centre-steps';
import { TerrainBit } from '../profiles/terrain';
import { restingMove } from '../search/route';
import { heightOf, LEVEL_SHIFT, pocketOf } from '../space/levels';
import { type EditMoveSink, EditMoves } from './edit-moves';
import { Frontier } from './frontier';
import * as At from './labels';
import type { Pass } from './pass';
import { RELUCTANCE } from './prices';
import { Progress } from './progress';
import type { Scene } from './scene';

/** What `advance` returns in place of a label that meets the goal. */
export const EMPTIED = 0;
export const PAUSED = -1;

/** Forgives rounding, so that a route exactly at a limit is within it. */
const TOLERANCE = 1e-6;
/** How many edits a greedy pass tries without coming nearer before it relaxes: at first, and from then on. */
const FIRST_PATIENCE = 64;
const LATER_PATIENCE = 16;

/** Weighted A* in which each route carries its own edits, and makes its moves in the world that they leave. */
export class LabelSearch implements MoveSink, OffCentreSink, EditMoveSink {
  readonly labels: At.Labels = new At.Labels();
  progress: Progress = new Progress(this.labels);
  /** Over all passes: how many labels have been expanded. */
  visited = 0;
  /** In this pass: what has stopped a move, and the most blocks on a route. */
  metLimit = false;
  metUnloaded = false;
  metBreathLimit = false;
  mostBlocksUsed = 0;
  /** While this is set, routes that cannot reach the goal within the length limit are dropped. */
  dropsHopeless = false;
  /** While this is set, no more edits are tried. */
  walksOnly = false;
  onVisit: ((node: number) => void) | undefined = undefined;

  private readonly frontier: Frontier;
  private readonly sources: readonly MoveSource[];
  private readonly offCentre: OffCentreSteps;
  private readonly editMoves: EditMoves;
  private pass!: Pass;
  private patience = 0;
  /** The label whose moves are being found. */
  private from = 0;

  constructor(private readonly scene: Scene) {
    this.frontier = new Frontier(scene, this.labels);
    this.sources = moveSourcesOf(scene.space);
    this.offCentre = new OffCentreSteps(scene.space);
    this.editMoves = new EditMoves(scene.space, scene.edits, this, scene.request.terraform?.place?.towers ?? true);
  }

  begin(pass: Pass): void {
    const { labels, scene } = this;
    const { start, graph, space } = scene;
    this.pass = pass;
    this.progress = new Progress(labels);
    this.patience = FIRST_PATIENCE;
    this.metLimit = this.metUnloaded = this.metBreathLimit = this.dropsHopeless = this.walksOnly = false;
    this.mostBlocksUsed = 0;
    scene.world.clear();
    labels.clear(pass.supply < Number.POSITIVE_INFINITY);
    this.frontier.begin(pass);

    const at = start * NODE_WORDS;
    const move = restingMove(space, graph.words[at + X]!, graph.words[at + LEVEL]!, graph.words[at + Z]!);
    const first = labels.add(start, 0, 0, 0, move, 0);
    labels.doubles.fill(0, first >> 1, (first >> 1) + At.TRAVELLED + 1);
    // A mob that has no breath left still has to try for the air.
    const breathSpent = Math.min(scene.limits.breathSpent, scene.limits.breath / 2);
    labels.words[first + At.BREATH_SPENT] = graph.terrainOf(start) & TerrainBit.UNDERWATER ? breathSpent : 0;
    this.progress.noteExpanded(first, pass.goal.remaining(scene.placeOf(start)), scene.edgeCosts.isSafeToStay(start));
    this.frontier.push(first);
  }

  /** Expands up to `budget` labels. Returns the one that meets the goal, or `EMPTIED`, or `PAUSED`. */
  advance(budget: number): number {
    const { frontier, labels, scene, pass } = this;
    const limit = this.visited + budget;
    for (let entry = frontier.pop(); entry !== 0; entry = frontier.pop()) {
      const label = Math.abs(entry);
      const node = labels.words[label + At.NODE]!;
      if (this.dropsHopeless && this.isHopeless(node, labels.doubles[(label >> 1) + At.TRAVELLED]!)) {
        labels.words[label + At.ENTRY]! |= At.BEATEN;
        continue;
      }
      scene.world.show(labels.words[label + At.LAST_EDIT]!);
      this.from = label;
      if (entry < 0) this.makeEditMoves(node);
      else if (scene.meets(pass.goal, node)) return label;
      else if (this.visited < limit) this.expand(label, node);
      else {
        frontier.push(entry);
        return PAUSED;
      }
    }
    return EMPTIED;
  }

  addMove(x: number, level: number, z: number, move: number, brushed: number): void {
    this.relax(x, level, z, move, brushed, false);
  }

  addOffCentreMove(x: number, level: number, z: number, move: number, brushed: number): void {
    this.relax(x, level, z, move | At.OFF_CENTRE, brushed | TerrainBit.NARROW, false);
  }

  addEditMove(x: number, level: number, z: number, move: number, brushed: number): void {
    this.relax(x, level, z, move, brushed, true);
  }

  addUnloaded(): void {
    this.metUnloaded = true;
    this.progress.noteStopped();
  }

  private expand(label: number, node: number): void {
    const { labels, scene, sources, progress, pass } = this;
    const { words } = scene.graph;
    const x = words[node * NODE_WORDS + X]!;
    const level = words[node * NODE_WORDS + LEVEL]!;
    const z = words[node * NODE_WORDS + Z]!;
    this.visited++;
    this.onVisit?.(node);
    labels.words[label + At.ENTRY]! |= At.CLOSED;
    const isOnOwnBlock = labels.words[label + At.BLOCKS_USED]! > 0 && this.standsOnOwnBlock(x, level, z);
    progress.noteExpanded(
      label,
      pass.goal.remaining(scene.placeOf(node)),
      !isOnOwnBlock && scene.edgeCosts.isSafeToStay(node),
    );

    if (pocketOf(level) === 0) for (let i = 0; i < sources.length; i++) sources[i]!.findMoves(x, level, z, this);
    this.offCentre.findMoves(x, level, z, this);
    if (pass.editsFrom?.has(node) === false) return;
    if (labels.isEdit(label)) this.makeEditMoves(node);
    else this.frontier.push(-label);
    if (pass.isGreedy && progress.stalledEdits >= this.patience) {
      this.frontier.relax();
      this.patience = LATER_PATIENCE;
      progress.stalledEdits = 0;
    }
  }

  private makeEditMoves(node: number): void {
    if (this.walksOnly) return;
    const { words } = this.scene.graph;
    const at = node * NODE_WORDS;
    const hasBlocks = this.labels.words[this.from + At.BLOCKS_USED]! < this.pass.supply;
    this.editMoves.findMoves(words[at + X]!, words[at + LEVEL]!, words[at + Z]!, hasBlocks);
  }

  /** Adds a label for the move, unless it is forbidden, too long, or no better than a way that is known. */
  private relax(x: number, level: number, z: number, move: number, brushed: number, isEdit: boolean): void {
    if (Math.abs(x) > WORLD_LIMIT || Math.abs(z) > WORLD_LIMIT) return;
    const { labels, from, scene } = this;
    const { graph, edgeCosts, edits } = scene;
    const fromNode = labels.words[from + At.NODE]!;
    const node = graph.nodeAt(x, level, z);
    const length = graph.distance(fromNode, node);
    const blocksUsed = labels.words[from + At.BLOCKS_USED]! + (isEdit && edits.places ? 1 : 0);
    let walkCost =
      labels.doubles[(from >> 1) + At.WALK_COST]! + (isEdit ? this.axisLength(fromNode, x, level, z) : length);
    let editCost = labels.doubles[(from >> 1) + At.EDIT_COST]!;
    if (isEdit && !labels.isEdit(from)) editCost += RELUCTANCE * edits.costFactor;
    if (labels.isBeaten(node, walkCost + editCost + (isEdit ? edits.cost : 0) + TOLERANCE, blocksUsed)) return;

    const rise = level - graph.words[fromNode * NODE_WORDS + LEVEL]!;
    const terrain = graph.terrainOfMove(node, move & At.MOVE_MASK, rise, brushed);
    if (terrain & edgeCosts.mask) {
      if (!edgeCosts.allows(fromNode, node, terrain)) return;
      walkCost += edgeCosts.penalty;
    }
    if (isEdit) {
      if (!edits.verify()) return;
      editCost += edits.cost + edits.surcharge;
    }
    const cost = walkCost + editCost;
    const travelled = labels.doubles[(from >> 1) + At.TRAVELLED]! + length;
    if (labels.isBeaten(node, cost + TOLERANCE, blocksUsed) || !this.isWithinLimits(node, cost, travelled)) return;
    const isDive = ((terrain | graph.terrainOf(fromNode)) & TerrainBit.UNDERWATER) !== 0;
    const breathSpent = isDive ? this.breathAfter(fromNode, node, isEdit) : 0;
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
  private axisLength(fromNode: number, x: number, level: number, z: number): number {
    const { words } = this.scene.graph;
    const at = fromNode * NODE_WORDS;
    return Math.abs(x - words[at + X]!) + Math.abs(heightOf(level - words[at + LEVEL]!)) + Math.abs(z - words[at + Z]!);
  }

  private isWithinLimits(node: number, cost: number, travelled: number): boolean {
    const { pass, scene } = this;
    if (travelled > scene.limits.maxPathLength + TOLERANCE) {
      this.metLimit = true;
      this.progress.noteStopped();
      return false;
    }
    if (this.dropsHopeless && this.isHopeless(node, travelled)) return false;
    const { maxCost } = pass;
    return maxCost === undefined || cost + pass.goal.estimate(scene.placeOf(node)) <= maxCost + TOLERANCE;
  }

  /** The ticks since the last breath after a move that is under water at either end, or -1 if the mob would drown. */
  private breathAfter(fromNode: number, node: number, isEdit: boolean): number {
    const { scene } = this;
    const { world, graph, space, edits, limits } = scene;
    const swim = breathFor(world.asReader, scene.positionOf(fromNode), scene.positionOf(node), space.agent.height);
    const spent = this.labels.words[this.from + At.BREATH_SPENT]! + swim + (isEdit ? edits.digTicks : 0);
    if (spent <= limits.breath - DIVE_RESERVE)
      return graph.terrainOf(node) & TerrainBit.UNDERWATER ? Math.ceil(spent) : 0;
    this.metBreathLimit = true;
    return -1;
  }

  private isHopeless(node: number, travelled: number): boolean {
    const { scene } = this;
    return travelled + this.pass.goal.estimate(scene.placeOf(node)) > scene.limits.maxPathLength + TOLERANCE;
  }

  private standsOnOwnBlock(x: number, level: number, z: number): boolean {
    const { world, space } = this.scene;
    const { span } = space.agent;
    for (let i = 0; i < span * span; i++) {
      if (world.isPlaced(x + (i % span), (level >> LEVEL_SHIFT) - 1, z + ((i / span) | 0))) return true;
    }
    return false;
  }
}

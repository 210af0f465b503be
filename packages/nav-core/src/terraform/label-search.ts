import { TerrainBit } from '../profiles/terrain';
import { placeOf, restingMove } from '../search/route';
import { LEVEL_SHIFT } from '../space/levels';
import { Frontier } from './frontier';
import * as At from './labels';
import type { Pass } from './pass';
import { Progress } from './progress';
import type { Scene } from './scene';
import { Successors } from './successors';

/** What `advance` returns in place of a label that meets the goal. */
export const EMPTIED = 0;
export const PAUSED = -1;

/** How many edits a greedy pass tries without coming nearer before it discounts edits: at first, and from then on. */
const FIRST_PATIENCE = 16;
const LATER_PATIENCE = 32;

/** Weighted A* in which each route carries its own edits, and makes its moves in the world that they leave. */
export class LabelSearch {
  readonly labels: At.Labels = new At.Labels();
  readonly successors: Successors;
  progress: Progress = new Progress(this.labels);
  /** Over all passes: how many labels have been expanded. */
  visited = 0;
  /** While this is set, no more edits are tried. */
  walksOnly = false;
  onVisit: ((node: number) => void) | undefined = undefined;

  private readonly frontier: Frontier;
  private pass!: Pass;
  private patience = 0;

  constructor(private readonly scene: Scene) {
    this.frontier = new Frontier(scene, this.labels);
    this.successors = new Successors(scene, this.labels, this.frontier);
  }

  begin(pass: Pass): void {
    const { labels, scene } = this;
    const { start, graph, space } = scene;
    this.pass = pass;
    this.progress = new Progress(labels);
    this.patience = FIRST_PATIENCE;
    this.walksOnly = false;
    scene.world.clear();
    labels.clear(pass.supply < Number.POSITIVE_INFINITY);
    this.frontier.begin(pass);
    this.successors.begin(pass, this.progress);

    const { x, level, z } = placeOf(graph, start);
    const first = labels.add(start, 0, 0, 0, restingMove(space, x, level, z), 0);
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
      if (this.successors.isHopeless(node, labels.doubles[(label >> 1) + At.TRAVELLED]!)) {
        labels.words[label + At.ENTRY]! |= At.BEATEN;
        continue;
      }
      scene.world.show(labels.words[label + At.LAST_EDIT]!);
      if (entry < 0) this.tryEdits(label);
      else if (scene.meets(pass.goal, node)) return label;
      else if (this.visited < limit) this.expand(label, node);
      else {
        frontier.push(entry);
        return PAUSED;
      }
    }
    return EMPTIED;
  }

  private expand(label: number, node: number): void {
    const { labels, scene, progress, pass } = this;
    this.visited++;
    this.onVisit?.(node);
    labels.words[label + At.ENTRY]! |= At.CLOSED;
    const isOnOwnBlock = labels.words[label + At.BLOCKS_USED]! > 0 && this.standsOnOwnBlock(node);
    const mayStay = !isOnOwnBlock && scene.edgeCosts.isSafeToStay(node);
    progress.noteExpanded(label, pass.goal.remaining(scene.placeOf(node)), mayStay);

    this.successors.findOrdinaryMoves(label);
    if (pass.editsFrom?.has(node) === false) return;
    if (labels.isEdit(label)) this.tryEdits(label);
    else this.frontier.push(-label);
    if (pass.isGreedy && progress.stalledEdits >= this.patience) {
      this.frontier.discountEdits();
      this.patience = LATER_PATIENCE;
      progress.stalledEdits = 0;
    }
  }

  private tryEdits(label: number): void {
    if (!this.walksOnly) this.successors.findEditMoves(label);
  }

  private standsOnOwnBlock(node: number): boolean {
    const { world, space, graph } = this.scene;
    const { x, level, z } = placeOf(graph, node);
    const { span } = space.agent;
    for (let i = 0; i < span; i++) {
      for (let j = 0; j < span; j++) if (world.isPlaced(x + i, (level >> LEVEL_SHIFT) - 1, z + j)) return true;
    }
    return false;
  }
}

import { DOUBLE_ZERO } from '@mobwise/world-core/internal';
import { OpenHeap } from '../search/open-heap';
import { BEATEN, EDIT_COST, ENTRY, type Labels, NODE, WALK_COST } from './labels';
import type { Pass } from './pass';
import { RELUCTANCE } from './prices';
import type { Scene } from './scene';

/** The share of their cost that edits count for after the first discount. Each later one halves it, down to the least. */
const FIRST_EDIT_SHARE = 1 / 8;
const LEAST_EDIT_SHARE = 1 / 1024;

/**
 * The labels that a pass has yet to expand, best first. A negative entry stands for the edit moves from a label whose
 * ordinary moves have been made. It waits for as long as the cheapest edit would, so most are never worked out.
 */
export class Frontier {
  private heap = new OpenHeap();
  private pass!: Pass;
  /** How much of their cost edits count for in the order of the entries. */
  private editShare: number = DOUBLE_ZERO;

  constructor(
    private readonly scene: Scene,
    private readonly labels: Labels,
  ) {}

  begin(pass: Pass): void {
    this.heap.size = 0;
    this.pass = pass;
    this.editShare = 1;
  }

  push(entry: number): void {
    const { labels, scene } = this;
    const { goal, isGreedy, unavoidable } = this.pass;
    const label = Math.abs(entry);
    const node = labels.words[label + NODE]!;
    const place = scene.placeOf(node);
    // A greedy pass measures to the goal along the axes, which is how tunnels and towers run.
    const toGo = isGreedy ? goal.remaining(place) : goal.estimate(place);
    const wait = entry > 0 ? 0 : scene.edits.leastCost + RELUCTANCE * scene.edits.costFactor;
    const editCost = labels.doubles[(label >> 1) + EDIT_COST]! + wait - (unavoidable?.get(node) ?? 0);
    this.heap.nextKey =
      labels.doubles[(label >> 1) + WALK_COST]! + this.editShare * editCost + scene.limits.heuristicWeight * toGo;
    this.heap.push(entry);
  }

  /** The next entry, or 0 if there is none. */
  pop(): number {
    while (this.heap.size > 0) {
      const entry = this.heap.pop();
      if ((this.labels.words[Math.abs(entry) + ENTRY]! & BEATEN) === 0) return entry;
    }
    return 0;
  }

  /**
   * Makes edits count for less. Distance is a poor guide where every step must be dug or built, and at full prices a
   * search would try all the rock and air around before it went deep.
   */
  discountEdits(): void {
    if (this.editShare <= LEAST_EDIT_SHARE) return;
    this.editShare = Math.min(this.editShare / 2, FIRST_EDIT_SHARE);
    const { nodes, size } = this.heap;
    this.heap = new OpenHeap();
    for (let at = 1; at <= size; at++) this.push(nodes[at]!);
  }
}

import { grown, resized } from '../graph/growth';

/*
 * A label is one way of reaching a place, with the edits made on the way. A label's route never changes, so a route is read by
 * following PARENT. A label is the index of its first word, and label 0 is none.
 */
export const LABEL_WORDS = 14;
/** These three are doubles: `doubles[(label >> 1) + WALK_COST]`. The first two add up to the route's cost. */
export const WALK_COST = 0;
export const EDIT_COST = 1;
export const TRAVELLED = 2;
/** The place, as a node of the search's own graph. */
export const NODE = 6;
export const PARENT = 7;
/** The last edit on the way here, in the `EditedWorld`. */
export const LAST_EDIT = 8;
export const BLOCKS_USED = 9;
/** The code of the movement that enters it, with the flags below. */
export const ENTRY = 10;
export const MOVE_MASK = 0xff;
export const OFF_CENTRE = 1 << 8;
export const CLOSED = 1 << 9;
/** A better label has been found for the place, or this one cannot lead to the goal. It is never expanded. */
export const BEATEN = 1 << 10;
/** Ticks since the mob last had its head out of water. */
export const BREATH_SPENT = 11;
/** The label before this one at the same place. */
const SIBLING = 12;

/** All the labels of one pass of a search. */
export class Labels {
  words: Int32Array = new Int32Array(256 * LABEL_WORDS);
  doubles: Float64Array = new Float64Array(this.words.buffer);
  /** Whether a dearer way to a place is kept too if it uses fewer blocks. Otherwise a place has one label. */
  private sparesBlocks = false;
  private end = LABEL_WORDS;
  /** By node: its latest label. */
  private latest: Int32Array = new Int32Array(512);

  get count(): number {
    return this.end / LABEL_WORDS - 1;
  }

  clear(sparesBlocks: boolean): void {
    for (let label = LABEL_WORDS; label < this.end; label += LABEL_WORDS) this.latest[this.words[label + NODE]!] = 0;
    this.end = LABEL_WORDS;
    this.sparesBlocks = sparesBlocks;
  }

  costOf(label: number): number {
    return this.doubles[(label >> 1) + WALK_COST]! + this.doubles[(label >> 1) + EDIT_COST]!;
  }

  /** Whether the move that enters this label makes an edit. */
  isEdit(label: number): boolean {
    const { words } = this;
    return words[label + LAST_EDIT] !== words[words[label + PARENT]! + LAST_EDIT];
  }

  /** Whether a way to the node would be no better than one that is known. A closed label is never improved on. */
  isBeaten(node: number, cost: number, blocksUsed: number): boolean {
    const { words } = this;
    for (let label = node < this.latest.length ? this.latest[node]! : 0; label !== 0; label = words[label + SIBLING]!) {
      if (words[label + ENTRY]! & BEATEN || (this.sparesBlocks && words[label + BLOCKS_USED]! > blocksUsed)) continue;
      if (words[label + ENTRY]! & CLOSED || this.costOf(label) <= cost) return true;
    }
    return false;
  }

  /** Adds a label that is not beaten, and marks those that it beats. The caller sets its doubles. */
  add(node: number, parent: number, lastEdit: number, blocksUsed: number, move: number, cost: number): number {
    const label = this.end;
    if (label + LABEL_WORDS > this.words.length) {
      this.words = grown(this.words);
      this.doubles = new Float64Array(this.words.buffer);
    }
    if (node >= this.latest.length) this.latest = resized(this.latest, node * 2);
    const { words, latest } = this;
    for (let other = latest[node]!; other !== 0; other = words[other + SIBLING]!) {
      const usesNoFewer = !this.sparesBlocks || words[other + BLOCKS_USED]! >= blocksUsed;
      if (usesNoFewer && this.costOf(other) > cost && (words[other + ENTRY]! & CLOSED) === 0)
        words[other + ENTRY]! |= BEATEN;
    }
    words[label + NODE] = node;
    words[label + PARENT] = parent;
    words[label + LAST_EDIT] = lastEdit;
    words[label + BLOCKS_USED] = blocksUsed;
    words[label + ENTRY] = move;
    words[label + SIBLING] = latest[node]!;
    latest[node] = label;
    this.end = label + LABEL_WORDS;
    return label;
  }

  /** The labels from the start to this one. */
  chainTo(last: number): number[] {
    const chain = [];
    for (let label = last; label !== 0; label = this.words[label + PARENT]!) chain.push(label);
    return chain.reverse();
  }
}

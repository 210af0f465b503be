import { DOUBLE_ZERO } from '@mobwise/world-core/internal';
import { LAST_EDIT, type Labels } from './labels';

/** A label that is stopped within this many blocks of the nearest so far is stopped on its way to the goal. */
const ON_THE_WAY = 2;

/** Of the labels offered, the one that ends nearest to the goal, and then the cheapest. */
class Nearest {
  label = 0;
  remaining: number = Number.POSITIVE_INFINITY;

  constructor(private readonly labels: Labels) {}

  offer(label: number, remaining: number): void {
    const { labels } = this;
    if (remaining > this.remaining) return;
    if (remaining === this.remaining && labels.costOf(label) >= labels.costOf(this.label)) return;
    this.label = label;
    this.remaining = remaining;
  }
}

/** How near one pass has come to its goal, and how long it has been getting no nearer. */
export class Progress {
  /** Among the routes that may end where they are: those that make no edit, and all of them. */
  readonly walking: Nearest;
  readonly landed: Nearest;
  /** Since the last label that came nearer: how many have been expanded, and how many of those an edit entered. */
  stalled = 0;
  stalledEdits = 0;

  // What remains to the goal: from the nearest label, the nearest that was stopped, and the one last expanded.
  private least: number = Number.POSITIVE_INFINITY;
  private leastStopped: number = Number.POSITIVE_INFINITY;
  private latest: number = DOUBLE_ZERO;

  constructor(private readonly labels: Labels) {
    this.walking = new Nearest(labels);
    this.landed = new Nearest(labels);
  }

  /** Whether it is the length limit or an unloaded chunk that keeps the nearest route from going on. */
  get atHorizon(): boolean {
    return this.leastStopped - ON_THE_WAY < this.landed.remaining;
  }

  /** @param mayStay A route may end here: the place is harmless, and is not on a bridge or a tower of the route's own. */
  noteExpanded(label: number, remaining: number, mayStay: boolean): void {
    this.latest = remaining;
    // The start is the end of last resort.
    this.walking.label ||= label;
    this.landed.label ||= label;
    if (mayStay && this.labels.words[label + LAST_EDIT] === 0) this.walking.offer(label, remaining);
    if (mayStay) this.landed.offer(label, remaining);
    if (remaining < this.least) {
      this.least = remaining;
      this.stalled = 0;
      this.stalledEdits = 0;
    } else {
      this.stalled++;
      if (this.labels.isEdit(label)) this.stalledEdits++;
    }
  }

  /** Notes that the length limit or an unloaded chunk stopped a move from the label last expanded. */
  noteStopped(): void {
    this.leastStopped = Math.min(this.leastStopped, this.latest);
  }
}

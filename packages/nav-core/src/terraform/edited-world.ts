import { AIR, type BlockReader, TRAITS_OF_STATE, UNPLAIN_SHIFT, vanillaBlock } from '@mobwise/world-core/internal';
import { grown } from '../graph/growth';

// An edit is one cell that was dug or filled. It names the edit before it on the same route, so routes share their
// common beginning. Edit 0 is the world as it is.
const X = 0;
const Y = 1;
const Z = 2;
const STATE = 3;
const PREVIOUS = 4;
/** The edit before it on its route that is in the same bucket of columns. It is set when the edit is shown. */
const SAME_BUCKET = 5;
const EDIT_WORDS = 6;

/** Stands for whatever block the mob places, all of which are plain cubes. */
export const PLACED: number = vanillaBlock('cobblestone')!.defaultState;
const BOTH_OUTLINE_BITS = 1 | (1 << UNPLAIN_SHIFT);

const bucketOf = (x: number, z: number): number => ((x & 15) << 4) | (z & 15);

/** All that moves read blocks by, so that a new way of reading them in `BlockReader` cannot be forgotten here. */
type Reader = Omit<BlockReader, 'accept' | 'synchronise' | 'close' | 'onClose' | 'isClosed' | 'copyOutlines'>;

/**
 * A world as it will be after the edits of one route. It keeps the edits of all the routes that a search tries, and
 * `show` chooses among them. It reads as a `BlockReader` does, so the ordinary moves see the edits too.
 */
export class EditedWorld implements Reader {
  readonly minY: number;
  readonly height: number;
  readonly missingIsAir: boolean;
  readonly journal: BlockReader['journal'];
  readonly customStates: BlockReader['customStates'];

  private edits: Int32Array = new Int32Array(128 * EDIT_WORDS);
  private end = EDIT_WORDS;
  /** The last edit of the route that is shown. */
  private shown = 0;
  /** For each bucket of columns, the latest of the shown edits in it. */
  private readonly latest = new Int32Array(256);
  private readonly toShow: number[] = [];

  constructor(private readonly base: BlockReader) {
    this.minY = base.minY;
    this.height = base.height;
    this.missingIsAir = base.missingIsAir;
    this.journal = base.journal;
    this.customStates = base.customStates;
  }

  get asReader(): BlockReader {
    return this as Reader as BlockReader;
  }

  /** Forgets every edit. */
  clear(): void {
    this.show(0);
    this.end = EDIT_WORDS;
  }

  /** Records an edit that follows `previous`, and returns it. `state` is `AIR` or `PLACED`. */
  append(previous: number, x: number, y: number, z: number, state: number): number {
    const edit = this.end;
    if (edit + EDIT_WORDS > this.edits.length) this.edits = grown(this.edits);
    const { edits } = this;
    edits[edit + X] = x;
    edits[edit + Y] = y;
    edits[edit + Z] = z;
    edits[edit + STATE] = state;
    edits[edit + PREVIOUS] = previous;
    this.end = edit + EDIT_WORDS;
    return edit;
  }

  /** Shows the world after `last` and all the edits before it. The work grows with how far the two routes differ. */
  show(last: number): void {
    const { edits, latest, toShow } = this;
    // An edit is always recorded after those before it on its route, so the higher of the two is never shared.
    for (let old = this.shown, next = last; old !== next; ) {
      if (old > next) {
        latest[bucketOf(edits[old + X]!, edits[old + Z]!)] = edits[old + SAME_BUCKET]!;
        old = edits[old + PREVIOUS]!;
      } else {
        toShow.push(next);
        next = edits[next + PREVIOUS]!;
      }
    }
    while (toShow.length > 0) {
      const edit = toShow.pop()!;
      const bucket = bucketOf(edits[edit + X]!, edits[edit + Z]!);
      edits[edit + SAME_BUCKET] = latest[bucket]!;
      latest[bucket] = edit;
    }
    this.shown = last;
  }

  /** The cells that were set to `state` after `first` and up to `last`, in order. */
  cellsBetween(first: number, last: number, state: number): { x: number; y: number; z: number }[] {
    const { edits } = this;
    const cells = [];
    for (let edit = last; edit !== first; edit = edits[edit + PREVIOUS]!) {
      if (edits[edit + STATE] === state)
        cells.unshift({ x: edits[edit + X]!, y: edits[edit + Y]!, z: edits[edit + Z]! });
    }
    return cells;
  }

  /** Whether the cell holds a block that the shown route has placed. */
  isPlaced(x: number, y: number, z: number): boolean {
    return this.edits[this.editAt(x, y, z) + STATE] === PLACED;
  }

  stateAt(x: number, y: number, z: number): number {
    const edit = this.editAt(x, y, z);
    return edit === 0 ? this.base.stateAt(x, y, z) : this.edits[edit + STATE]!;
  }

  storedStateAt(x: number, y: number, z: number): number {
    const edit = this.editAt(x, y, z);
    return edit === 0 ? this.base.storedStateAt(x, y, z) : this.edits[edit + STATE]!;
  }

  traitsAt(x: number, y: number, z: number): number {
    return TRAITS_OF_STATE[this.stateAt(x, y, z)]!;
  }

  outlineAt(x: number, y: number, z: number, cells: number, span: number): number {
    if (this.shown === 0) return this.base.outlineAt(x, y, z, cells, span);
    let outline = 0;
    for (let cellX = x; cellX < x + span; cellX++) {
      for (let cellZ = z; cellZ < z + span; cellZ++)
        outline |= this.withEdits(this.base.outlineAt(cellX, y, cellZ, cells, 1), cellX, y, cellZ);
    }
    return outline;
  }

  outlinesAround(x: number, y: number, z: number, cells: number, out: Int32Array): void {
    this.base.outlinesAround(x, y, z, cells, out);
    if (this.shown === 0) return;
    for (let i = 0; i < 9; i++) out[i] = this.withEdits(out[i]!, x + (i % 3) - 1, y, z + ((i / 3) | 0) - 1);
  }

  /** Edits only ever make a cell plain, so the world's own answer errs towards the slow and exact way. */
  isPlain(x: number, y: number, z: number, cells: number, span: number): boolean {
    return this.base.isPlain(x, y, z, cells, span);
  }

  isLoaded(x: number, z: number): boolean {
    return this.base.isLoaded(x, z);
  }

  nameOf(storedState: number): string {
    return this.base.nameOf(storedState);
  }

  sectionRevision(x: number, y: number, z: number): number {
    return this.base.sectionRevision(x, y, z);
  }

  /** The latest shown edit of a cell, or 0. */
  private editAt(x: number, y: number, z: number): number {
    const { edits } = this;
    let edit = this.latest[bucketOf(x, z)]!;
    while (edit !== 0 && (edits[edit + Y] !== y || edits[edit + X] !== x || edits[edit + Z] !== z))
      edit = edits[edit + SAME_BUCKET]!;
    return edit;
  }

  /** The outline of a column's sixteen cells from `y` up, with the shown edits made in it. */
  private withEdits(outline: number, x: number, y: number, z: number): number {
    const { edits } = this;
    let edited = 0;
    let filled = 0;
    for (let edit = this.latest[bucketOf(x, z)]!; edit !== 0; edit = edits[edit + SAME_BUCKET]!) {
      const cell = edits[edit + Y]! - y;
      if (cell >>> 0 >= 16 || edits[edit + X] !== x || edits[edit + Z] !== z || (edited >> cell) & 1) continue;
      edited |= BOTH_OUTLINE_BITS << cell;
      if (edits[edit + STATE] !== AIR) filled |= 1 << cell;
    }
    return (outline & ~edited) | filled;
  }
}

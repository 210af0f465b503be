import type { BlockReader } from '../storage/block-reader';
import { isShut, MAX_LIGHT, opticsOfStates } from './optics';

/** One kind of light's origins. */
export interface LightSources {
  /** The level that starts in this cell, which holds `state`. */
  levelAt(x: number, y: number, z: number, state: number): number;
}

// A cell is its offset from the queried one, plus 16 on each axis, in 5 bits an axis: x lowest, then y, then z.
// Light crosses at most 14 cells, so no offset overflows.
const CELLS = 1 << 15;
const MIDDLE = 16;
const ORIGIN = MIDDLE | (MIDDLE << 5) | (MIDDLE << 10);
const STEP_ACROSS_FACE = [-1, 1, -(1 << 5), 1 << 5, -(1 << 10), 1 << 10] as const;
const NONE = -1;

const visitedIn = new Uint32Array(CELLS);
const stateOfCell = new Uint16Array(CELLS);
/** A queue of one linked list for each loss: the levels lost between a cell's neighbours and the queried cell. */
const firstWithLoss = new Int16Array(MAX_LIGHT);
const nextInList = new Int16Array(CELLS);
let search = 0;

function enqueue(cell: number, state: number, loss: number): void {
  stateOfCell[cell] = state;
  nextInList[cell] = firstWithLoss[loss]!;
  firstWithLoss[loss] = cell;
}

/**
 * The light in one cell, found by following it backwards: outwards from the cell, along the paths that lose least,
 * until no source could improve on the best one met. No source within reach may be brighter than `brightest`.
 */
export function traceLight(
  blocks: BlockReader,
  sources: LightSources,
  brightest: number,
  x: number,
  y: number,
  z: number,
): number {
  const { opacity, shutQuarters } = opticsOfStates();
  const originState = blocks.stateAt(x, y, z);
  let best = sources.levelAt(x, y, z, originState);
  if (opacity[originState] === MAX_LIGHT) return best;

  search = (search + 1) >>> 0;
  if (search === 0) {
    visitedIn.fill(0);
    search = 1;
  }
  firstWithLoss.fill(NONE);
  visitedIn[ORIGIN] = search;
  enqueue(ORIGIN, originState, opacity[originState]! || 1);

  for (let loss = 1; brightest - loss > best; loss++) {
    for (let cell = firstWithLoss[loss]!; cell !== NONE; cell = nextInList[cell]!) {
      const quarters = shutQuarters[stateOfCell[cell]!]!;
      for (let face = 0; face < 6; face++) {
        const neighbour = cell + STEP_ACROSS_FACE[face]!;
        if (visitedIn[neighbour] === search) continue;
        const cellX = x + (neighbour & 31) - MIDDLE;
        const cellY = y + ((neighbour >> 5) & 31) - MIDDLE;
        const cellZ = z + (neighbour >> 10) - MIDDLE;
        const state = blocks.stateAt(cellX, cellY, cellZ);
        if (isShut(quarters, face, shutQuarters[state]!)) continue;
        visitedIn[neighbour] = search;
        best = Math.max(best, sources.levelAt(cellX, cellY, cellZ, state) - loss);
        const lossBeyond = loss + (opacity[state]! || 1);
        if (lossBeyond < brightest) enqueue(neighbour, state, lossBeyond);
      }
    }
  }
  return best;
}

import type { Point } from '@mobwise/world-core';
import { AIR, type BlockStore, type CellBounds, cellIndex, SECTION_CELLS } from '@mobwise/world-core/internal';
import { connectSection } from '../blocks/connect';
import { VOID } from './structure';

/** A piece's states, layer by layer and row by row along x, and where in a world they go. */
export interface Placed {
  readonly bounds: CellBounds;
  readonly states: Uint16Array;
}

const scratch = new Uint16Array(SECTION_CELLS);

/** The lowest corner of each section that the bounds touch. */
export function sectionsIn({ minX, minY, minZ, maxX, maxY, maxZ }: CellBounds): Point[] {
  const corners: Point[] = [];
  for (let x = minX & ~15; x <= maxX; x += 16) {
    for (let z = minZ & ~15; z <= maxZ; z += 16) for (let y = minY & ~15; y <= maxY; y += 16) corners.push({ x, y, z });
  }
  return corners;
}

function stampSection(store: BlockStore, corner: Point, { bounds, states }: Placed, skipped: number): void {
  const before = store.readSection(corner.x, corner.y, corner.z, scratch);
  if (typeof before === 'number') scratch.fill(before);
  const width = bounds.maxX - bounds.minX + 1;
  const length = bounds.maxZ - bounds.minZ + 1;
  let hasChanged = false;
  for (let y = Math.max(corner.y, bounds.minY); y <= Math.min(corner.y + 15, bounds.maxY); y++) {
    for (let z = Math.max(corner.z, bounds.minZ); z <= Math.min(corner.z + 15, bounds.maxZ); z++) {
      const row = ((y - bounds.minY) * length + z - bounds.minZ) * width - bounds.minX;
      for (let x = Math.max(corner.x, bounds.minX); x <= Math.min(corner.x + 15, bounds.maxX); x++) {
        const state = states[row + x]!;
        if (state === VOID || state === skipped || state === scratch[cellIndex(x, y, z)]) continue;
        scratch[cellIndex(x, y, z)] = state;
        hasChanged = true;
      }
    }
  }
  if (hasChanged) store.setSection(corner.x, corner.y, corner.z, scratch);
}

/** The work of writing pieces into a world, in order, as steps of one section each. */
export function stampSteps(
  store: BlockStore,
  pieces: readonly Placed[],
  withAir: boolean,
  isLegacy: boolean,
): (() => void)[] {
  const eachSection = (step: (corner: Point, piece: Placed) => void): (() => void)[] =>
    pieces.flatMap((piece) => sectionsIn(piece.bounds).map((corner) => () => step(corner, piece)));
  // Where pieces overlap, one's air must not erase another's blocks, so those are written again afterwards.
  const blocksAlone = !withAir || pieces.length > 1;
  return [
    ...(withAir ? eachSection((corner, piece) => stampSection(store, corner, piece, VOID)) : []),
    ...(blocksAlone ? eachSection((corner, piece) => stampSection(store, corner, piece, AIR)) : []),
    ...(isLegacy ? eachSection(({ x, y, z }, piece) => connectSection(store, x, y, z, piece.bounds)) : []),
  ];
}

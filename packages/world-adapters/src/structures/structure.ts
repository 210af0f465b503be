import type { Point } from '@mobwise/world-core';
import type { LegacyNames } from '../blocks/legacy-blocks';
import type { StateResolver } from '../blocks/state-resolver';
import { MAX_STRUCTURE_HEIGHT, MAX_STRUCTURE_SECTIONS, MAX_STRUCTURE_VOLUME } from '../limits';

/** In place of a state: the structure says nothing about this cell. */
export const VOID = 0xffff;

/** Writes the states of one layer, row by row along x. It is called for each layer from the bottom up. */
export type LayerReader = (y: number, out: Uint16Array) => void;

/** A box of blocks. Only a litematic has more than one. */
export interface Piece {
  /** From the structure's lowest corner. */
  readonly offset: Point;
  readonly size: Point;
  /** Checks that the file has data for every cell, before any memory is set aside for them. */
  open(resolver: StateResolver): LayerReader;
}

/** What every format is read into. */
export interface Structure {
  readonly size: Point;
  readonly pieces: readonly Piece[];
  /** Whether it is from before 1.13, so that some blocks take their shape from their neighbours. */
  readonly isLegacy: boolean;
  readonly legacyNames?: LegacyNames;
}

export const ORIGIN: Point = { x: 0, y: 0, z: 0 };

export function volumeOf({ x, y, z }: Point): number {
  return x * y * z;
}

export function singlePiece(size: Point, isLegacy: boolean, open: Piece['open']): Structure {
  return { size, isLegacy, pieces: [{ offset: ORIGIN, size, open }] };
}

export function checkLimits({ size, pieces }: Structure): void {
  const text = `its size of ${size.x} x ${size.y} x ${size.z}`;
  const total = (measure: (size: Point) => number): number =>
    pieces.reduce((sum, piece) => sum + measure(piece.size), 0);
  if (Math.min(size.x, size.y, size.z) < 0) throw new Error(`${text} is not possible`);
  if (total(volumeOf) > MAX_STRUCTURE_VOLUME)
    throw new Error(`${text} is over the limit of ${MAX_STRUCTURE_VOLUME} blocks`);
  if (size.y > MAX_STRUCTURE_HEIGHT) throw new Error(`${text} is over the limit of ${MAX_STRUCTURE_HEIGHT} in height`);
  if (total(({ x, y, z }) => Math.ceil(x / 16) * Math.ceil(y / 16) * Math.ceil(z / 16)) > MAX_STRUCTURE_SECTIONS) {
    throw new Error(`${text} is over the limit of ${MAX_STRUCTURE_SECTIONS} sections`);
  }
}

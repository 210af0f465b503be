import type { Point } from '@mobwise/world-core';
import { DataVersion } from '../blocks/upgrade';
import { indexBits, PackedIndices, wordsOfLongs } from '../bytes/packed-indices';
import type { Compound } from '../nbt/compound';
import type { Selection } from '../nbt/screen';
import { ORIGIN, type Piece, type Structure, volumeOf } from './structure';

export const LITEMATIC_TAGS: Selection = {
  Version: true,
  MinecraftDataVersion: true,
  Regions: { '*': { Position: true, Size: true, BlockStatePalette: true, BlockStates: true } },
};

/** The format's first version for 1.13. Earlier ones may not give a data version. */
const FIRST_FLATTENED_VERSION = 5;

function byAxis(value: (axis: 'x' | 'y' | 'z') => number): Point {
  return { x: value('x'), y: value('y'), z: value('z') };
}

/** A negative size runs back from the position, but the data always starts at the lowest corner. */
function readRegion(region: Compound, dataVersion: number): Piece {
  const position = byAxis((axis) => region.compound('Position').integer(axis));
  const signedSize = byAxis((axis) => region.compound('Size').integer(axis));
  const size = byAxis((axis) => Math.abs(signedSize[axis]));
  return {
    offset: byAxis((axis) => position[axis] + Math.min(signedSize[axis] + 1, 0)),
    size,
    open(resolver) {
      const palette = resolver.palette(region.list('BlockStatePalette'), dataVersion);
      const words = wordsOfLongs(region.longs('BlockStates'));
      const indices = new PackedIndices(words, indexBits(palette.length, 2), 'spanning', volumeOf(size));
      return (y, out) => indices.read(y * out.length, palette, out);
    },
  };
}

/** Litematica's .litematic file: named regions, each with a place and a palette of its own. */
export function readLitematic(root: Compound): Structure {
  const isOld = root.integer('Version', FIRST_FLATTENED_VERSION) < FIRST_FLATTENED_VERSION;
  const dataVersion = root.integer('MinecraftDataVersion', isOld ? 0 : DataVersion.RELEASE_1_13);
  const isLegacy = dataVersion < DataVersion.FLATTENING;
  const named = root.compound('Regions');
  const regions = named.names().map((name) => readRegion(named.compound(name), dataVersion));
  if (regions.length === 0) return { size: ORIGIN, pieces: [], isLegacy };

  const low = byAxis((axis) => regions.reduce((least, { offset }) => Math.min(least, offset[axis]), Infinity));
  const pieces = regions.map((region) => ({ ...region, offset: byAxis((axis) => region.offset[axis] - low[axis]) }));
  const size = byAxis((axis) =>
    pieces.reduce((most, piece) => Math.max(most, piece.offset[axis] + piece.size[axis]), 0),
  );
  return { size, pieces, isLegacy };
}

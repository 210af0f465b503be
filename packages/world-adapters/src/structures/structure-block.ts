import { DataVersion } from '../blocks/upgrade';
import { outsidePalette } from '../bytes/packed-indices';
import type { Compound, NbtValue } from '../nbt/compound';
import type { Selection } from '../nbt/screen';
import { type Structure, singlePiece, VOID } from './structure';

export const STRUCTURE_BLOCK_TAGS: Selection = {
  DataVersion: true,
  version: true,
  size: true,
  palette: true,
  palettes: true,
  blocks: { pos: true, state: true },
};

/** Shipwrecks come with a palette for each kind of wood. */
function firstPalette(root: Compound): readonly NbtValue[] {
  if (!root.has('palettes')) return root.list('palette');
  const [first] = root.list('palettes');
  if (!Array.isArray(first)) throw new Error('the tag "palettes" is not a list of palettes');
  return first;
}

/** The .nbt file of a structure block: a list of blocks with their positions. Cells that it leaves out are void. */
export function readStructureBlock(root: Compound): Structure {
  const [width, height, length] = root.triple('size');
  // The files of 1.10 have a `version` instead. One with neither is from some tool, and is taken to be modern.
  const dataVersion = root.integer('DataVersion', root.has('version') ? 0 : DataVersion.RELEASE_1_18);
  const blocks = root.compounds('blocks');
  const isLegacy = dataVersion < DataVersion.FLATTENING;

  return singlePiece({ x: width, y: height, z: length }, isLegacy, (resolver) => {
    const palette = blocks.length === 0 ? new Uint16Array(0) : resolver.palette(firstPalette(root), dataVersion);
    /** For each layer, a cell and a state by turns. */
    const layers = Array.from({ length: height }, (): number[] => []);
    for (const block of blocks) {
      const [x, y, z] = block.triple('pos');
      const index = block.integer('state');
      if (Math.min(x, y, z) < 0 || x >= width || y >= height || z >= length) {
        throw new Error(`the block at ${x}, ${y}, ${z} lies outside its size`);
      }
      if (palette[index] === undefined) throw outsidePalette(index, palette.length);
      layers[y]!.push(z * width + x, palette[index]);
    }
    return (y, out) => {
      const layer = layers[y]!;
      out.fill(VOID);
      for (let at = 0; at < layer.length; at += 2) out[layer[at]!] = layer[at + 1]!;
    };
  });
}

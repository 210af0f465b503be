import type { LegacyNames } from '../blocks/legacy-blocks';
import { BEDROCK_WORLD } from '../file-kinds';
import type { Compound } from '../nbt/compound';
import type { Selection } from '../nbt/screen';
import { schematicSize } from './schematic-size';
import { type Structure, singlePiece, volumeOf } from './structure';

/** Besides those that it shares with Sponge's format. */
export const MCEDIT_TAGS: Selection = {
  Materials: true,
  Data: true,
  AddBlocks: true,
  SchematicaMapping: true,
  BlockIDs: true,
};

/** Schematica lists the file's ids by name, and MCEdit lists its names by id. */
function blockNames(root: Compound): LegacyNames {
  const names = new Map<number, string>();
  if (root.has('SchematicaMapping')) {
    const mapping = root.compound('SchematicaMapping');
    for (const name of mapping.names()) names.set(mapping.integer(name), name);
  } else if (root.has('BlockIDs')) {
    const mapping = root.compound('BlockIDs');
    for (const id of mapping.names()) {
      if (!mapping.string(id).startsWith('minecraft:')) names.set(Number(id), mapping.string(id));
    }
  }
  return names;
}

/** The .schematic file of MCEdit, Schematica and old WorldEdit: a byte of id and a byte of meta for each cell. */
export function readMcEdit(root: Compound): Structure {
  if (root.string('Materials', 'Alpha') === 'Pocket') throw new Error(BEDROCK_WORLD);
  const size = schematicSize(root);
  const structure = singlePiece(size, true, (resolver) => {
    const ids = root.bytes('Blocks', volumeOf(size));
    const metas = root.bytes('Data', volumeOf(size));
    const highBits = root.has('AddBlocks') ? root.bytes('AddBlocks') : undefined;
    // Half a byte a cell. WorldEdit puts even cells in the low half, and the other two put them in the high half.
    const lowHalfParity = root.has('SchematicaMapping') || root.has('BlockIDs') ? 1 : 0;
    return (y, out) => {
      for (let cell = 0, at = y * out.length; cell < out.length; cell++, at++) {
        const high = ((highBits?.[at >> 1] ?? 0) >> ((at & 1) === lowHalfParity ? 0 : 4)) & 15;
        out[cell] = resolver.legacy((high << 8) | ids[at]!, metas[at]! & 15);
      }
    };
  });
  return { ...structure, legacyNames: blockNames(root) };
}

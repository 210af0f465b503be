import { stat } from 'node:fs/promises';
import { fileKind } from '../file-kinds';
import { STRUCTURE_LIMITS } from '../limits';
import { type Compound, NbtArray } from '../nbt/compound';
import { readNbtFile } from '../nbt/nbt-file';
import { LITEMATIC_TAGS, readLitematic } from './litematic';
import { MCEDIT_TAGS, readMcEdit } from './mcedit';
import { readSponge, SPONGE_TAGS } from './sponge';
import { checkLimits, type Structure } from './structure';
import { readStructureBlock, STRUCTURE_BLOCK_TAGS } from './structure-block';

const TAGS = { ...STRUCTURE_BLOCK_TAGS, ...SPONGE_TAGS, ...MCEDIT_TAGS, ...LITEMATIC_TAGS, Schematic: SPONGE_TAGS };

/** By what the file holds, since the two schematic formats often go by each other's extension. */
function readByContent(root: Compound): Structure {
  if (root.has('Schematic')) return readSponge(root.compound('Schematic'));
  if (root.has('Regions')) return readLitematic(root);
  if (root.get('Blocks') instanceof NbtArray) return readMcEdit(root);
  if (root.has('Width')) return readSponge(root);
  if (root.has('size')) return readStructureBlock(root);
  throw new Error('it is NBT, but holds no structure; give a .nbt, .schem, .litematic or .schematic file of blocks');
}

export async function readStructureFile(path: string): Promise<Structure> {
  if ((await stat(path)).isDirectory() || (await fileKind(path)) !== 'structure') {
    throw new Error('it is not a structure file; if it is a save, use loadAnvil');
  }
  const structure = readByContent(await readNbtFile(path, TAGS, STRUCTURE_LIMITS));
  checkLimits(structure);
  return { ...structure, pieces: structure.pieces.filter(({ size }) => Math.min(size.x, size.y, size.z) > 0) };
}

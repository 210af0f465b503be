import nbt from 'prismarine-nbt';
import type { NbtLimits } from '../limits';
import { Compound, type Tags } from './compound';
import { type Selection, screenNbt } from './screen';

/** Decodes the selected tags of an uncompressed Java Edition document. Its arrays are views of `bytes`. */
export function readNbt(bytes: Buffer, selection: Selection, limits: NbtLimits): Compound {
  const root = nbt.parseUncompressed(screenNbt(bytes, selection, limits.values), 'big');
  return new Compound(root.value as Tags, bytes);
}

import { readWhole } from '../bytes/files';
import { inflate, isGzip } from '../bytes/inflate';
import type { NbtLimits } from '../limits';
import type { Compound } from './compound';
import { readNbt } from './read-nbt';
import type { Selection } from './screen';

/** Reads a file that holds one document, gzipped or not. */
export async function readNbtFile(path: string, selection: Selection, limits: NbtLimits): Promise<Compound> {
  const stored = await readWhole(path, limits.bytes);
  return readNbt(isGzip(stored) ? await inflate(stored, limits.bytes) : stored, selection, limits);
}

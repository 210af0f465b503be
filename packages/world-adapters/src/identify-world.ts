import { stat } from 'node:fs/promises';
import { readingPath } from './bytes/files';
import { fileKind } from './file-kinds';

/**
 * Whether a path is for `loadAnvil` or for `loadStructure`, judged from a glance at it. Rejects, with one line that
 * says what to do, if it is missing or is a file for neither.
 */
export function identifyWorld(path: string | URL): Promise<'save' | 'structure'> {
  return readingPath(path, undefined, async (given) =>
    (await stat(given)).isDirectory() || (await fileKind(given)) !== 'structure' ? 'save' : 'structure',
  );
}

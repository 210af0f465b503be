import { join, relative } from 'node:path';
import { namesIn } from '../bytes/files';
import { BEDROCK_WORLD, otherFormatOf } from '../file-kinds';

/** Bounds the search, since the user may have given any folder at all. */
const MAX_PATHS_VISITED = 2000;

function isBedrock(names: readonly string[]): boolean {
  const marks = ['levelname.txt', 'bedrock_server', 'bedrock_server.exe'];
  return marks.some((mark) => names.includes(mark)) || (names.includes('db') && names.includes('level.dat'));
}

/** Says what a folder holds in place of region files: the world or structure of another format that is least deep. */
export async function whyNoRegions(folder: string): Promise<string> {
  const named = (path: string, advice: string): string =>
    path === folder ? advice : `it holds ${relative(folder, path)}, which is not read: ${advice}`;
  const paths = [folder];
  for (const path of paths) {
    const names = await namesIn(path).catch(() => []);
    if (isBedrock(names)) return named(path, BEDROCK_WORLD);
    const other = names.find(otherFormatOf);
    if (other !== undefined) return named(join(path, other), otherFormatOf(other)!);
    paths.push(...names.slice(0, MAX_PATHS_VISITED - paths.length).map((name) => join(path, name)));
  }
  return 'it holds no region files (r.X.Z.mca); give the folder of a Java Edition save or server';
}

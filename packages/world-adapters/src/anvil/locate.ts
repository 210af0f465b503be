import { stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { namesIn, readWhole, statIfPresent } from '../bytes/files';
import { fileKind, otherFormatOf } from '../file-kinds';
import { whyNoRegions } from './why-no-regions';

export const OVERWORLD = 'minecraft:overworld';
const NETHER = 'minecraft:the_nether';
const END = 'minecraft:the_end';

/** Where one dimension's files are. */
export interface SaveLocation {
  readonly dimension: string;
  /** Some may be in another format than Anvil, but not all. */
  readonly regionFiles: readonly string[];
  /** The folder that holds level.dat, or would. */
  readonly root: string;
}

const REGION_NAME = /^r\.-?\d{1,5}\.-?\d{1,5}\.(mca|mcr|linear|b_linear)$/i;
const MAX_PROPERTIES_BYTES = 2 ** 20;
/** A data pack's dimension may have a path of several folders. */
const MAX_DIMENSION_DEPTH = 4;

export function dimensionId(name: string): string {
  if (typeof name !== 'string') throw new TypeError('dimension must be a name, such as "overworld" or "the_nether"');
  const id = name.includes(':') ? name : `minecraft:${name}`;
  return id.replace(/^minecraft:(nether|end)$/, 'minecraft:the_$1');
}

/** Before 26.1 the Nether is in DIM-1 and the End in DIM1. Old mods have other numbers. */
function numberedDimension(folderName: string): string | undefined {
  if (!/^DIM-?\d+$/.test(folderName)) return undefined;
  return { 'DIM-1': NETHER, DIM1: END }[folderName] ?? dimensionId(folderName);
}

/** A converter often leaves the old file beside the .mca that it made, and then only the .mca counts. */
async function regionFilesIn(folder: string): Promise<string[]> {
  const names = new Set(await namesIn(folder));
  const isConverted = (name: string): boolean =>
    otherFormatOf(name) !== undefined && names.has(name.replace(/\w+$/, 'mca'));
  return [...names].filter((name) => REGION_NAME.test(name) && !isConverted(name)).map((name) => join(folder, name));
}

function isReadable({ regionFiles }: SaveLocation): boolean {
  return regionFiles.some((file) => otherFormatOf(file) === undefined);
}

/** What the folders above a folder of regions say about it. */
function placeOf(regionFolder: string): Omit<SaveLocation, 'regionFiles'> {
  if (basename(regionFolder) !== 'region') return { dimension: OVERWORLD, root: regionFolder };
  const folder = dirname(regionFolder);
  const numbered = numberedDimension(basename(folder));
  if (numbered !== undefined) return { dimension: numbered, root: dirname(folder) };
  const names = [basename(folder)];
  for (let above = dirname(folder); names.length <= MAX_DIMENSION_DEPTH; above = dirname(above)) {
    if (basename(above) === 'dimensions' && names.length > 1) {
      return { dimension: `${names[0]}:${names.slice(1).join('/')}`, root: dirname(above) };
    }
    names.unshift(basename(above));
  }
  return { dimension: OVERWORLD, root: folder };
}

async function regionFoldersUnder(folder: string, depth: number): Promise<string[]> {
  const found: string[] = [];
  for (const name of await namesIn(folder)) {
    if (name === 'region') found.push(join(folder, name));
    else if (depth > 0 && !['data', 'entities', 'poi'].includes(name)) {
      found.push(...(await regionFoldersUnder(join(folder, name), depth - 1)));
    }
  }
  return found;
}

/** The dimensions that have region files, in either layout. The newer layout comes first. */
async function dimensionsIn(save: string): Promise<SaveLocation[]> {
  const folders = [
    ...(await regionFoldersUnder(join(save, 'dimensions'), MAX_DIMENSION_DEPTH)),
    join(save, 'region'),
    ...(await namesIn(save)).filter(numberedDimension).map((name) => join(save, name, 'region')),
  ];
  const found: SaveLocation[] = [];
  for (const folder of folders) {
    const regionFiles = await regionFilesIn(folder);
    if (regionFiles.length > 0) found.push({ ...placeOf(folder), regionFiles });
  }
  return found;
}

/** Bukkit keeps the Nether and the End as saves of their own, beside the main one. */
async function dimensionsWithSiblings(save: string): Promise<SaveLocation[]> {
  return (await Promise.all([save, `${save}_nether`, `${save}_the_end`].map(dimensionsIn))).flat();
}

async function levelNameOfServer(folder: string): Promise<string | undefined> {
  const text = await readWhole(join(folder, 'server.properties'), MAX_PROPERTIES_BYTES).then(String, () => '');
  return /^\s*level-name\s*[=:]\s*(.+?)\s*$/m
    .exec(text)?.[1]
    ?.replace(/\\(?:u([\da-f]{4})|(.))/gi, (_, hex, plain) => plain ?? String.fromCharCode(Number.parseInt(hex, 16)));
}

/** The dimensions of the one save inside a server's folder, or inside a folder that an archive was unpacked to. */
async function dimensionsBelow(folder: string): Promise<SaveLocation[]> {
  const levelName = await levelNameOfServer(folder);
  const named = levelName === undefined ? [] : await dimensionsWithSiblings(resolve(folder, levelName));
  if (named.length > 0) return named;
  const saves: string[] = [];
  for (const name of await namesIn(folder)) {
    // A neighbouring folder that cannot be read is no save of ours.
    if ((await dimensionsIn(join(folder, name)).catch(() => [])).some(isReadable)) saves.push(name);
  }
  const main = saves.filter((name) => !saves.some((other) => [`${other}_nether`, `${other}_the_end`].includes(name)));
  if (main.length > 1) throw new Error(`it holds several saves (${main.join(', ')}); give one of them`);
  if (main.length === 0) return [];
  // The main save's regions may be in another format, and then only its siblings were found.
  const mainName = main[0]!.replace(/_(nether|the_end)$/, '');
  const hasMain = (await dimensionsIn(join(folder, mainName)).catch(() => [])).length > 0;
  return dimensionsWithSiblings(join(folder, hasMain ? mainName : main[0]!));
}

function choose(found: readonly SaveLocation[], wanted: string | undefined): SaveLocation {
  const matching = found.filter(({ dimension }) => dimension === (wanted ?? OVERWORLD));
  const chosen = matching.find(isReadable) ?? matching[0];
  if (chosen) return chosen;
  const names = [...new Set(found.map(({ dimension }) => dimension))];
  if (wanted === undefined && names.length === 1) return found[0]!;
  throw new Error(`it has no ${wanted ?? OVERWORLD}; choose a dimension from ${names.join(', ')}`);
}

/** Region files that the user pointed at. Outside a save, nothing says that they are not the wanted dimension. */
async function locateRegions(regionFiles: string[], wanted: string | undefined): Promise<SaveLocation> {
  const folder = dirname(regionFiles[0]!);
  if (['entities', 'poi'].includes(basename(folder)) && (await statIfPresent(join(folder, '..', 'region')))) {
    throw new Error(`the "${basename(folder)}" folder holds no blocks; give the "region" folder beside it`);
  }
  const place = placeOf(folder);
  const isLoose = place.root === folder;
  return isLoose
    ? { ...place, dimension: wanted ?? OVERWORLD, regionFiles }
    : choose([{ ...place, regionFiles }], wanted);
}

async function findDimension(given: string, wanted: string | undefined): Promise<SaveLocation> {
  let folder = resolve(given);
  if (!(await stat(folder)).isDirectory()) {
    const kind = await fileKind(folder);
    if (kind === 'region') return locateRegions([folder], wanted);
    if (kind === 'structure') throw new Error('it is not part of a save; if it is a structure, use loadStructure');
    folder = dirname(folder);
  }
  let found = await dimensionsWithSiblings(folder);
  if (found.length === 0) {
    const regionFiles = await regionFilesIn(folder);
    if (regionFiles.length > 0) return locateRegions(regionFiles, wanted);
    found = await dimensionsBelow(folder);
  }
  if (found.length === 0) throw new Error(await whyNoRegions(folder));
  return choose(found, wanted);
}

/** Finds a dimension from a save, a server's folder, a folder of regions, one region file or level.dat. */
export async function locateSave(given: string, wanted: string | undefined): Promise<SaveLocation> {
  const location = await findDimension(given, wanted);
  if (!isReadable(location)) throw new Error(otherFormatOf(location.regionFiles[0]!));
  return location;
}

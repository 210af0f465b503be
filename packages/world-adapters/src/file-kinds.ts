import { readHead } from './bytes/files';
import { isGzip } from './bytes/inflate';

export const BEDROCK_WORLD: string =
  'it is from Bedrock Edition, and only Java Edition is read; convert it first, with a tool such as Chunker';
const BEDROCK_STRUCTURE =
  'it is a .mcstructure from Bedrock Edition, and only Java Edition is read; convert it to .nbt or .schem first';
const BEFORE_ANVIL =
  'it is in the McRegion format of 1.1 and earlier; open it once in Minecraft 1.8 or later to convert it';
const LINEAR = 'its regions are in the .linear format; convert them to .mca first';
const BUFFERED_LINEAR = 'its regions are in the .b_linear format; convert them to .mca first';
const POLAR = "it is a world in Minestom's Polar format; convert it to an Anvil save first";
const SLIME = 'it is a world in the Slime format; convert it to an Anvil save first';
const SNBT = 'it is NBT written as text (.snbt); convert it to a binary .nbt file first';

const UNPACK = 'unpack it, and give the folder that holds level.dat';
const WHAT_IS_READ = 'give a save folder, level.dat, or a .mca, .nbt, .schem, .litematic or .schematic file';

/** Worlds and structures in formats that are not read. */
const OTHER_FORMATS: readonly (readonly [RegExp, string])[] = [
  [/\.(mcworld|mctemplate|mcpack|ldb)$/i, BEDROCK_WORLD],
  [/\.mcstructure$/i, BEDROCK_STRUCTURE],
  [/\.mcr$/i, BEFORE_ANVIL],
  [/\.linear$/i, LINEAR],
  [/\.b_linear$/i, BUFFERED_LINEAR],
  [/\.polar$/i, POLAR],
  [/\.slime$/i, SLIME],
  [/\.snbt$/i, SNBT],
];

const BY_NAME: readonly (readonly [RegExp, string])[] = [
  ...OTHER_FORMATS,
  [/\.mcc$/i, 'it is one oversized chunk of a region; give the folder that it is in'],
  [/\.(tar|tgz|tar\.\w+)$/i, `it is a tar archive; ${UNPACK}`],
];

/** By the bytes that a file starts with, as Latin-1. */
const BY_SIGNATURE: readonly (readonly [string, string])[] = [
  ['PK\x03\x04', `it is a zip archive; ${UNPACK}`],
  ['PK\x05\x06', `it is a zip archive; ${UNPACK}`],
  ['\xc3\xff\x13\x18\x3c\xca\x9d\x9a', LINEAR],
  ['Polr', POLAR],
  ['\xb1\x0b', SLIME],
  ['Rar!', `it is a RAR archive; ${UNPACK}`],
  ['7z\xbc\xaf', `it is a 7-Zip archive; ${UNPACK}`],
  ['\x89PNG', `it is a PNG image; ${WHAT_IS_READ}`],
  ['\xff\xd8\xff', `it is a JPEG image; ${WHAT_IS_READ}`],
  ['version https://git-lfs', 'it is a Git LFS pointer; run "git lfs pull" to fetch the file itself'],
];

const HEAD_BYTES = 32;
const NBT_COMPOUND = 10;

/** Bedrock's level.dat starts with a small version and a length, both little-endian, and then the NBT. */
function isBedrockLevel(head: Buffer): boolean {
  return head.length > 8 && head[0] !== 0 && head.readUInt32LE(0) < 64 && head[8] === NBT_COMPOUND;
}

/** What a file is and what to do with it, if its name shows a format of world or structure that is not read. */
export function otherFormatOf(path: string): string | undefined {
  return OTHER_FORMATS.find(([pattern]) => pattern.test(path))?.[1];
}

export function refuseKnownSignature(head: Buffer): void {
  const text = head.toString('latin1', 0, HEAD_BYTES);
  const advice = BY_SIGNATURE.find(([signature]) => text.startsWith(signature))?.[1];
  if (advice !== undefined) throw new Error(advice);
}

/** Tells a file that the loaders read. For any other, throws an error that says what it is and what to do. */
export async function fileKind(path: string): Promise<'region' | 'level' | 'structure'> {
  const head = await readHead(path, HEAD_BYTES);
  const advice = BY_NAME.find(([pattern]) => pattern.test(path))?.[1];
  if (advice !== undefined) throw new Error(advice);
  refuseKnownSignature(head);
  if (/\.mca$/i.test(path)) return 'region';
  if (isBedrockLevel(head)) throw new Error(BEDROCK_WORLD);
  if (/(^|[\\/])level\.dat(_old)?$/i.test(path)) return 'level';
  if (isGzip(head) || head[0] === NBT_COMPOUND) return 'structure';
  throw new Error(`it is ${head.length === 0 ? 'empty' : 'not a Minecraft world or structure'}; ${WHAT_IS_READ}`);
}

import { isUtf8 } from 'node:buffer';
import { readFile, stat } from 'node:fs/promises';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { UserError } from '../errors';

const MAX_BYTES = 4 * 1024 * 1024;
const FAULTS: Readonly<Record<string, string>> = { ENOENT: 'there is no such file', EACCES: 'permission is denied' };

/** Reads UTF-8, or the UTF-16 that Notepad and PowerShell write with a byte-order mark. */
function decode(bytes: Buffer): string {
  const text = legacyHookDecode(bytes);
  // The decoder turns bytes that it cannot read into U+FFFD, which would silently change a name.
  if (text.includes('\uFFFD') && !isUtf8(bytes)) throw new UserError('it is not UTF-8 text; save it as UTF-8');
  return text;
}

function placeOf(text: string, offset: number): string {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
  return `line ${lines.length}, column ${lines.at(-1)!.length + 1}`;
}

/** JSON lets the last of two equal keys win, which would silently lose a post. */
function refuseRepeatedKeys(node: Node, text: string): void {
  const seen = new Set<string>();
  for (const child of node.children ?? []) {
    if (node.type === 'object') {
      const key: string = child.children![0]!.value;
      if (seen.has(key)) throw new UserError(`${placeOf(text, child.offset)}: ${JSON.stringify(key)} is given twice`);
      seen.add(key);
    }
    refuseRepeatedKeys(child, text);
  }
}

async function readBytes(path: string): Promise<Buffer> {
  try {
    const entry = await stat(path);
    if (entry.isDirectory()) throw new UserError('it is a folder, not a file');
    if (entry.size > MAX_BYTES) throw new UserError(`it is larger than the limit of ${MAX_BYTES / 2 ** 20} MiB`);
    return await readFile(path);
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new UserError(FAULTS[code] ?? message);
  }
}

function parse(text: string): unknown {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (first !== undefined) {
    const fault = printParseErrorCode(first.error)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    throw new UserError(`${placeOf(text, first.offset)}: not valid JSON (${fault})`);
  }
  refuseRepeatedKeys(tree!, text);
  return getNodeValue(tree!);
}

/** Reads JSON as people write it, comments and trailing commas included. A `UserError` says where it is wrong. */
export async function readJson(path: string): Promise<unknown> {
  const text = decode(await readBytes(path));
  try {
    return parse(text);
  } catch (error) {
    throw error instanceof RangeError ? new UserError('it is nested too deeply') : error;
  }
}

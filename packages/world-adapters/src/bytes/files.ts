import type { Stats } from 'node:fs';
import { open, readdir, stat } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { formatBytes } from '../limits';

const SYSTEM_CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'there is no such file or folder',
  EACCES: 'permission to read it is denied',
  EPERM: 'permission to read it is denied',
};

/** Why something failed, in words that follow a file's name. */
export function causeOf(error: unknown): string {
  const { code, message } = error as NodeJS.ErrnoException;
  return SYSTEM_CAUSES[code ?? ''] ?? message;
}

/** Runs `read` on a user's path, and turns any failure but an abort into one line that names it. */
export async function readingPath<T>(
  path: string | URL,
  signal: AbortSignal | undefined,
  read: (path: string) => Promise<T>,
): Promise<T> {
  const given = path instanceof URL ? fileURLToPath(path) : path;
  if (typeof given !== 'string' || given === '') throw new TypeError('path must be a file URL or a non-empty string');
  signal?.throwIfAborted();
  try {
    return await read(given);
  } catch (error) {
    signal?.throwIfAborted();
    throw new Error(`Cannot load ${given}: ${causeOf(error)}`, { cause: error });
  }
}

export function statIfPresent(path: string): Promise<Stats | undefined> {
  return stat(path).catch(() => undefined);
}

/** The names in a folder, in order. None if it is missing or is a file. */
export async function namesIn(folder: string): Promise<string[]> {
  try {
    return (await readdir(folder)).sort();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') return [];
    throw error;
  }
}

/** The only way in which this package opens a file. */
export interface ReadOnlyFile {
  readonly size: number;
  /** Fewer bytes than asked for if the file ends first. */
  read(position: number, length: number): Promise<Buffer>;
  close(): Promise<void>;
}

export async function openReadOnly(path: string): Promise<ReadOnlyFile> {
  // Checked first, as opening a pipe would wait for a writer.
  const stats = await stat(path);
  if (!stats.isFile()) throw new Error(stats.isDirectory() ? 'it is a folder, not a file' : 'it is not a plain file');
  const handle = await open(path, 'r');
  return {
    size: stats.size,
    async read(position, length) {
      const buffer = Buffer.allocUnsafe(length);
      return buffer.subarray(0, (await handle.read(buffer, 0, length, position)).bytesRead);
    },
    close: () => handle.close(),
  };
}

async function readStart(path: string, lengthFor: (size: number) => number): Promise<Buffer> {
  const file = await openReadOnly(path);
  try {
    return await file.read(0, lengthFor(file.size));
  } finally {
    await file.close();
  }
}

export function readHead(path: string, length: number): Promise<Buffer> {
  return readStart(path, () => length);
}

export function readWhole(path: string, maxBytes: number): Promise<Buffer> {
  return readStart(path, (size) => {
    if (size > maxBytes) throw new Error(`the file is larger than the limit of ${formatBytes(maxBytes)}`);
    return size;
  });
}

import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';

export interface PageFile {
  readonly contentType: string;
  readonly body: Buffer;
}

const CONTENT_TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.txt': 'text/plain; charset=utf-8',
};

/**
 * The page's files by URL path; none if it has not been built. They are read once and links are not followed, so
 * nothing that a client sends is ever used as a path on disk.
 */
export async function readPageFiles(folder: string): Promise<Map<string, PageFile>> {
  const files = new Map<string, PageFile>();
  const collect = async (path: string): Promise<void> => {
    for (const entry of await readdir(join(folder, path), { withFileTypes: true })) {
      const child = `${path}/${entry.name}`;
      const contentType = CONTENT_TYPES[extname(entry.name)] ?? 'application/octet-stream';
      if (entry.isDirectory()) await collect(child);
      else if (entry.isFile()) files.set(child, { contentType, body: await readFile(join(folder, child)) });
    }
  };
  if (existsSync(folder)) await collect('');
  return files;
}

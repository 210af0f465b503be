import { promisify } from 'node:util';
import { unzip, unzipSync } from 'node:zlib';
import { formatBytes } from '../limits';

const unzipOffThread = promisify(unzip);
/** Up to this many bytes, as in nearly every chunk, inflating takes less time than a trip to the thread pool. */
const SMALL_OUTPUT = 512 * 1024;

export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

export function tooLargeInflated(maxBytes: number): Error {
  return new Error(`the data inflates to more than the limit of ${formatBytes(maxBytes)}`);
}

function inflateIfSmall(bytes: Buffer): Buffer | undefined {
  try {
    return unzipSync(bytes, { maxOutputLength: SMALL_OUTPUT });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') return undefined;
    throw error;
  }
}

/** Inflates gzip or zlib data, and stops as soon as it passes `maxBytes`. */
export async function inflate(bytes: Buffer, maxBytes: number): Promise<Buffer> {
  try {
    return (
      inflateIfSmall(bytes) ?? (await unzipOffThread(bytes, { maxOutputLength: maxBytes, chunkSize: SMALL_OUTPUT }))
    );
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ERR_BUFFER_TOO_LARGE') throw tooLargeInflated(maxBytes);
    throw new Error(`the compressed data is ${code === 'Z_BUF_ERROR' ? 'cut short' : `damaged (${message})`}`);
  }
}

import { promisify } from 'node:util';
import { unzip } from 'node:zlib';
import { formatBytes } from '../limits';

const unzipOffThread = promisify(unzip);
/** Large enough that most chunks take one trip to the thread pool. */
const OUTPUT_STEP = 128 * 1024;

export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

export function tooLargeInflated(maxBytes: number): Error {
  return new Error(`the data inflates to more than the limit of ${formatBytes(maxBytes)}`);
}

/** Inflates gzip or zlib data, and stops as soon as it passes `maxBytes`. */
export async function inflate(bytes: Buffer, maxBytes: number): Promise<Buffer> {
  try {
    return await unzipOffThread(bytes, { maxOutputLength: maxBytes, chunkSize: OUTPUT_STEP });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ERR_BUFFER_TOO_LARGE') throw tooLargeInflated(maxBytes);
    throw new Error(`the compressed data is ${code === 'Z_BUF_ERROR' ? 'cut short' : `damaged (${message})`}`);
  }
}

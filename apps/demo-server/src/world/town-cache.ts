import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { generateTown } from '../town/generate-town';
import { writeAnvil } from '../town/write-anvil';

/** Raise it with any change to the generator, so that towns cached by older releases are left aside. */
const TOWN_VERSION = 1;

function cacheFolder(): string {
  const { MOBWISE_CACHE, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (MOBWISE_CACHE) return MOBWISE_CACHE;
  const fallback = join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache');
  return join(XDG_CACHE_HOME || LOCALAPPDATA || fallback, 'mobwise');
}

/** Written aside and then renamed, so that neither Ctrl-C nor a second server ever leaves half a town in place. */
async function saveTown(folder: string, seed: number): Promise<void> {
  await mkdir(dirname(folder), { recursive: true });
  const draft = await mkdtemp(`${folder}-draft-`);
  try {
    await writeAnvil(draft, generateTown(seed));
    await rename(draft, folder);
  } catch (error) {
    if (!existsSync(folder)) throw error;
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

/**
 * Hands `load` the town for this seed, as a save. It is generated on first use, and again if `load` rejects the one in
 * the cache. Where there is no cache to write to, it passes through a temporary folder.
 */
export async function withCachedTown<T>(
  seed: number,
  load: (folder: string) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const folder = join(cacheFolder(), `town-v${TOWN_VERSION}-seed-${seed}`);
  try {
    if (existsSync(folder)) return await load(folder);
  } catch {
    signal?.throwIfAborted();
  }
  try {
    await rm(folder, { recursive: true, force: true });
    await saveTown(folder, seed);
  } catch {
    const scratch = await mkdtemp(join(tmpdir(), 'mobwise-town-'));
    return writeAnvil(scratch, generateTown(seed))
      .then(() => load(scratch))
      .finally(() => rm(scratch, { recursive: true, force: true }));
  }
  return load(folder);
}

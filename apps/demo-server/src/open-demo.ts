import { type Config, MAX_GUARDS, resolveConfig } from './config/config';
import { readJson } from './config/read-json';
import { Demo, type DemoOptions } from './demo';
import { UserError } from './errors';
import { openWorld, type WorldOptions } from './world/open-world';

export interface OpenOptions extends WorldOptions, DemoOptions {
  /** The path of a JSON file of guards, posts and mob types. */
  readonly config?: string | undefined;
}

/** Puts the config file's name ahead of whatever is wrong with it. */
async function namingFile<T>(path: string | undefined, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw path !== undefined && error instanceof UserError ? new UserError(`${path}: ${error.message}`) : error;
  }
}

function readConfig(path: string | undefined): Promise<Config> {
  return namingFile(path, async () => resolveConfig(path === undefined ? {} : await readJson(path)));
}

/** Reads the config, then the world, which takes longer, and posts the guards. */
export async function openDemo(options: OpenOptions): Promise<Demo> {
  const { guards = 0 } = options;
  if (!Number.isInteger(guards) || guards < 0 || guards > MAX_GUARDS) {
    throw new UserError(`guards must be a whole number from 0 to ${MAX_GUARDS}, not ${guards}`);
  }
  const config = await readConfig(options.config);
  const opened = await openWorld(options);
  options.onProgress?.({ stage: 'Posting guards', fraction: 1 });
  return namingFile(options.config, () => Demo.open(opened, config, options));
}

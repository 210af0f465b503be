import { parseArgs } from 'node:util';

export interface Options {
  readonly port: number;
  readonly version: string;
  readonly seed: number;
}

/** The first version whose worlds are as tall as the town's. */
const OLDEST_VERSION = '1.18';

function wholeNumber(name: string, text: string, most: number): number {
  if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
  throw new Error(`--${name} must be a whole number from 0 to ${most}, not ${JSON.stringify(text)}`);
}

/** `served` lists flying-squid's versions, from the oldest. */
export function parseOptions(args: string[], served: readonly string[]): Options {
  const versions = served.slice(served.indexOf(OLDEST_VERSION));
  const { values } = parseArgs({
    args,
    options: {
      port: { type: 'string', default: '25565' },
      version: { type: 'string', default: versions.at(-1)! },
      seed: { type: 'string', default: '1' },
    },
  });
  if (!versions.includes(values.version)) throw new Error(`--version must be one of ${versions.join(', ')}`);
  const [port, seed] = [wholeNumber('port', values.port, 65_535), wholeNumber('seed', values.seed, 2 ** 32 - 1)];
  return { port, version: values.version, seed };
}

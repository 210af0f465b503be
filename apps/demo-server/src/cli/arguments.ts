import { parseArgs } from 'node:util';
import { MAX_GUARDS } from '../config/config';
import { UserError } from '../errors';
import { DEFAULT_GUARDS } from '../guards/roster';
import type { ServerOptions } from '../start-server';
import { DEFAULT_RADIUS } from '../world/open-world';

const DEFAULT_PORT = 8080;
const MAX_RADIUS = 2048;

export const HELP = `Usage: mobwise-demo [world] [options]

Guards patrol a Minecraft world and chase an intruder. Watch them at the address that is printed.

  world                a save, server or region folder, an .mca file, or a structure (.nbt, .schem,
                       .schematic, .litematic). It is only read. Default: a generated town

  --host <address>     where to listen (default 127.0.0.1). Any but loopback needs a token
  --port <n>           0 picks a free one (default ${DEFAULT_PORT})
  --token <secret>     what clients must present; or set MOBWISE_TOKEN
  --guards <n>         how many, up to ${MAX_GUARDS} (default ${DEFAULT_GUARDS}, or the config's)
  --active-range <n>   guards over n blocks from the intruder and every viewer think less often
  --config <file>      guards, posts and mob types, as JSON
  --seed <n>           for the town, the posts and the intruder (default 1)
  --dimension <name>   overworld, the_nether, the_end or another that the save holds
  --at <x,z>           where in the save to set up (default: a village, or its spawn)
  --radius <blocks>    how much of the save to load around there (default ${DEFAULT_RADIUS})
  -h, --help           show this
  -v, --version        show the version

While it runs, type /help for the commands. Ctrl-C stops it.`;

const OPTIONS = {
  host: { type: 'string' },
  port: { type: 'string' },
  token: { type: 'string' },
  guards: { type: 'string' },
  'active-range': { type: 'string' },
  config: { type: 'string' },
  seed: { type: 'string' },
  dimension: { type: 'string' },
  at: { type: 'string' },
  radius: { type: 'string' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

type Values = Partial<Record<keyof typeof OPTIONS, string>>;

function integer(values: Values, option: keyof Values, min: number, max: number): number | undefined {
  const text = values[option];
  if (text === undefined) return undefined;
  if (/^-?\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
  throw new UserError(`--${option} must be a whole number from ${min} to ${max}, not ${JSON.stringify(text)}`);
}

/** Also takes x,y,z, which is how the game shows a position. */
function column(text: string | undefined): { x: number; z: number } | undefined {
  if (text === undefined) return undefined;
  const numbers = text.split(',').map((part) => (part.trim() === '' ? Number.NaN : Number(part)));
  if ((numbers.length === 2 || numbers.length === 3) && numbers.every((each) => Math.abs(each) < 29_990_000)) {
    return { x: numbers[0]!, z: numbers.at(-1)! };
  }
  throw new UserError(`--at must be a place in the world, such as 900,-420, not ${JSON.stringify(text)}`);
}

/** Not in `parseArgs`'s strict mode, which refuses a negative number as a value and explains itself at length. */
function read(args: string[]): { values: Values; positionals: string[] } {
  // `pnpm demo -- --port 0` passes the separator on.
  const given = args[0] === '--' ? args.slice(1) : args;
  const { values, positionals, tokens } = parseArgs({ args: given, options: OPTIONS, strict: false, tokens: true });
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    if (!Object.hasOwn(OPTIONS, token.name)) throw new UserError(`Unknown option ${token.rawName}; see --help`);
    const needsValue = OPTIONS[token.name as keyof Values].type === 'string';
    if (needsValue && (!token.value || token.value.startsWith('--')))
      throw new UserError(`${token.rawName} needs a value`);
  }
  return { values: values as Values, positionals };
}

export function parseArguments(args: string[]): ServerOptions | 'help' | 'version' {
  const { values, positionals } = read(args);
  if (values.help) return 'help';
  if (values.version) return 'version';
  if (positionals.length > 1) {
    throw new UserError(`Expected one world, not ${positionals.length}; put a path that has spaces in quotes`);
  }
  return {
    world: positionals[0],
    host: values.host,
    port: integer(values, 'port', 0, 65_535) ?? DEFAULT_PORT,
    token: values.token ?? (process.env.MOBWISE_TOKEN || undefined),
    guards: integer(values, 'guards', 0, MAX_GUARDS),
    activeRange: integer(values, 'active-range', 0, MAX_RADIUS),
    config: values.config,
    seed: integer(values, 'seed', -(2 ** 31), 2 ** 31 - 1),
    dimension: values.dimension,
    at: column(values.at),
    radius: integer(values, 'radius', 16, MAX_RADIUS),
  };
}

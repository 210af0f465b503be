import { existsSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { searchChart } from './chart';
import type { BenchContext, Row } from './suite';
import { SUITES } from './suites';
import { formatTable } from './table';

const USAGE = `Usage: pnpm bench [suite…] [options]

Suites: ${Object.keys(SUITES).join(', ')} (default: all)

  --seed <n>           for everything drawn at random (default 1)
  --repeats <n>        timings are the median of this many (default 5)
  --quick              smaller runs, whose figures are only a guide
  --baseline <folder>  another built checkout, to run beside search and range
  --json <file>        also write the rows as JSON
  --chart <file>       also draw the search suite as SVG

Real worlds are read from MOBWISE_SHARED (default ../shared). Without them, the demo's town is used.`;

function integerOption(name: string, text: string, least: number): number {
  const value = Number(text);
  if (!Number.isSafeInteger(value) || value < least)
    throw new Error(`--${name} must be an integer of ${least} or more`);
  return value;
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      seed: { type: 'string', default: '1' },
      repeats: { type: 'string', default: '5' },
      quick: { type: 'boolean', default: false },
      baseline: { type: 'string' },
      json: { type: 'string' },
      chart: { type: 'string' },
      help: { type: 'boolean', default: false },
    },
  });
  if (values.help) return console.log(USAGE);
  const unknown = positionals.find((name) => !Object.hasOwn(SUITES, name));
  if (unknown !== undefined)
    throw new Error(`No suite is called "${unknown}"; choose from ${Object.keys(SUITES).join(', ')}`);

  const shared = resolve(process.env.MOBWISE_SHARED ?? '../shared');
  const context: BenchContext = {
    shared: existsSync(shared) ? shared : undefined,
    baseline: values.baseline === undefined ? undefined : resolve(values.baseline),
    seed: integerOption('seed', values.seed, 0),
    repeats: integerOption('repeats', values.repeats, 1),
    quick: values.quick,
    log: (line) => console.error(line),
  };
  const machine = `${cpus().length} x ${cpus()[0]?.model}, Node ${process.version}`;
  console.log(`${machine}; seed ${context.seed}; ${context.shared ? 'real worlds' : 'the generated town'}`);

  const suites: Record<string, Row[]> = {};
  for (const name of positionals.length > 0 ? positionals : Object.keys(SUITES)) {
    const { run } = await SUITES[name]!();
    suites[name] = await run(context);
    console.log(`\n## ${name}\n\n${formatTable(suites[name])}`);
    if (values.chart && name === 'search') writeFileSync(values.chart, searchChart(suites[name]));
    if (values.json)
      writeFileSync(values.json, `${JSON.stringify({ machine, seed: context.seed, suites }, null, 2)}\n`);
  }
}

main().catch((error: Error) => {
  console.error(`bench: ${error.message}`);
  process.exitCode = 1;
});

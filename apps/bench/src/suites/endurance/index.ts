import { fork } from 'node:child_process';
import { once } from 'node:events';
import type { Suite } from '../../suite';
import { mean } from '../../timing';
import type { LifeOptions, LifeReport } from './server-life';

const TICKS = 100_000;
const QUICK_TICKS = 12_000;
const MAX_GROWTH_PERCENT = 5;

/** Runs in a process of its own, so that the memory of other suites hides no growth. */
async function live(options: LifeOptions): Promise<LifeReport> {
  const child = fork(new URL('server-life.js', import.meta.url), [JSON.stringify(options)], { execArgv: [] });
  let report: LifeReport | undefined;
  child.on('message', (message: LifeReport) => (report = message));
  const [code] = await once(child, 'close');
  if (report === undefined) throw new Error(`The endurance run ended early, with code ${code}`);
  return report;
}

/** Puts a server through a long life at full speed, and looks for growing memory and promises that never settle. */
export const run: Suite = async ({ shared, seed, quick, log }) => {
  const ticks = quick ? QUICK_TICKS : TICKS;
  const { residentMegabytes: samples, counts, endings, unsettled } = await live({ shared, seed, ticks });
  const quarters = [0, 1, 2, 3].map((nth) =>
    mean(samples.slice((nth * samples.length) >> 2, ((nth + 1) * samples.length) >> 2)),
  );
  log(`Resident memory by quarter: ${quarters.map(Math.round).join(', ')} MB`);
  log(
    `Searches and trips ended as ${Object.entries(endings)
      .map((ending) => ending.join(' '))
      .join(', ')}`,
  );
  return [
    { measure: `Chunks streamed in, in ${ticks} ticks`, value: counts.chunks, unit: 'chunks' },
    { measure: 'Block edits', value: counts.edits, unit: 'edits' },
    { measure: 'Worlds opened and closed', value: counts.worlds, unit: 'worlds' },
    { measure: 'Workers killed or stuck', value: counts.workers, unit: 'workers' },
    { measure: 'Searches and trips begun', value: counts.begun, unit: 'promises' },
    { measure: 'Never settled', value: unsettled, unit: 'promises', target: { text: 'none', met: unsettled === 0 } },
    {
      measure: 'Resident memory in the last quarter',
      value: quarters[3]!,
      unit: 'MB',
      baseline: { name: 'the second quarter', value: quarters[1]! },
      target: {
        text: `grows under ${MAX_GROWTH_PERCENT}%`,
        met: quarters[3]! < quarters[1]! * (1 + MAX_GROWTH_PERCENT / 100),
      },
    },
  ];
};

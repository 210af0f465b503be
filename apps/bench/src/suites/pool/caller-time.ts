import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AsyncEntityPathfindingService } from '@mobwise/nav-async';
import type { NavigationRequest } from '@mobwise/nav-core';
import { Piscina } from 'piscina';
import type { BenchContext, Row } from '../../suite';
import { median } from '../../timing';

/** How many are submitted together, as by one tick of a busy server. */
const A_TICK = 120;

/** Microseconds for which this thread's event loop was busy, for each piece of work. */
async function busyMicros(total: number, together: number, work: (index: number) => Promise<unknown>): Promise<number> {
  const before = performance.eventLoopUtilization();
  for (let done = 0; done < total; done += together) {
    const tick: Promise<unknown>[] = [];
    for (let index = done; index < done + together; index++) tick.push(work(index));
    await Promise.all(tick);
  }
  return (performance.eventLoopUtilization(before).active * 1000) / total;
}

/** What a search costs the thread that asks for it and reads its nodes, beside a piscina task that carries nothing. */
export async function measureCallerTime(context: BenchContext, requests: readonly NavigationRequest[]): Promise<Row[]> {
  const folder = await mkdtemp(join(tmpdir(), 'mobwise-bench-'));
  const filename = join(folder, 'nothing.mjs');
  await writeFile(filename, 'export default () => {};');
  const piscina = new Piscina({ filename, minThreads: 1, maxThreads: 1, recordTiming: false });
  const paths = new AsyncEntityPathfindingService({ parallelism: 1 });

  const task = (): Promise<unknown> => piscina.run(null);
  const search = async (index: number): Promise<number> => {
    const { found, nodes } = await paths.submit(requests[index % requests.length]!);
    if (!found) throw new Error('a pooled search found no route');
    return nodes.reduce((sum, node) => sum + node.x + node.y + node.z, 0);
  };
  const compare = async (total: number, together: number): Promise<[ours: number, bare: number]> => {
    const [ours, bare]: [number[], number[]] = [[], []];
    // The first round is the warm-up.
    for (let round = 0; round <= context.repeats; round++) {
      ours.push(await busyMicros(total, together, search));
      bare.push(await busyMicros(total, together, task));
    }
    return [median(ours.slice(1)), median(bare.slice(1))];
  };

  try {
    const [batched, bareBatched] = await compare(A_TICK * (context.quick ? 20 : 80), A_TICK);
    const [alone, bareAlone] = await compare(context.quick ? 300 : 1500, 1);
    const name = 'an empty piscina task';
    return [
      {
        measure: `Calling thread's time a search, ${A_TICK} a tick`,
        value: batched,
        unit: 'µs',
        baseline: { name, value: bareBatched },
        target: { text: 'at most a quarter', met: batched <= bareBatched / 4 },
      },
      {
        measure: "Calling thread's time a search, one at a time",
        value: alone,
        unit: 'µs',
        baseline: { name, value: bareAlone },
      },
    ];
  } finally {
    await Promise.all([paths.close(), piscina.destroy()]);
    await rm(folder, { recursive: true });
  }
}

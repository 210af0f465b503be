import { setTimeout as sleep } from 'node:timers/promises';
import { AsyncEntityPathfindingService } from '@mobwise/nav-async';
import type { NavigationRequest } from '@mobwise/nav-core';
import type { BenchContext, Row } from '../../suite';
import { median } from '../../timing';

/** How much more memory still counts as flat, in MiB. */
const FLAT = 1;

function heldMebibytes(): number {
  globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 2 ** 20;
}

class Load {
  readonly paths = new AsyncEntityPathfindingService({ parallelism: 1 });
  private sent = 0;

  constructor(
    private readonly requests: readonly NavigationRequest[],
    private readonly millis: number,
  ) {}

  /** Completed searches a second when the queue is kept full and nothing is shed. */
  capacity(): Promise<number> {
    const client = async (until: number): Promise<void> => {
      while (performance.now() < until) await this.submit();
    };
    const { queueCapacity } = this.paths.metricsSnapshot().queue;
    return this.throughput((until) => Promise.all(Array.from({ length: queueCapacity }, () => client(until))));
  }

  /** Completed searches a second when they are offered at a set rate, whatever becomes of them. */
  offer(perSecond: number): Promise<number> {
    return this.throughput(async (until) => {
      const from = performance.now();
      for (let offered = 0; performance.now() < until; await sleep(1)) {
        for (const due = ((performance.now() - from) * perSecond) / 1000; offered < due; offered++) this.submit();
      }
    });
  }

  private submit(): Promise<unknown> {
    return this.paths.submit(this.requests[this.sent++ % this.requests.length]!);
  }

  private async throughput(drive: (until: number) => Promise<unknown>): Promise<number> {
    const before = this.paths.metricsSnapshot();
    await drive(performance.now() + this.millis);
    const after = this.paths.metricsSnapshot();
    while (this.paths.metricsSnapshot().searches.inFlight > 0) await sleep(1);
    return after.since(before).searches.completed / after.elapsedSecondsSince(before);
  }
}

export async function measureOverload(context: BenchContext, requests: readonly NavigationRequest[]): Promise<Row[]> {
  const load = new Load(requests, context.quick ? 300 : 1000);
  try {
    await load.offer(await load.capacity());
    const heldAtCapacity = heldMebibytes();
    const [full, overloaded]: [number[], number[]] = [[], []];
    for (let round = 0; round < context.repeats; round++) {
      const capacity = await load.capacity();
      full.push(capacity);
      overloaded.push(await load.offer(10 * capacity));
    }
    const held = heldMebibytes();
    const { submitted, rejected } = load.paths.metricsSnapshot().searches;
    context.log(`overload: ${rejected} of ${submitted} searches were shed`);
    return [
      {
        measure: 'Completed searches at ten times capacity, one worker',
        value: median(overloaded),
        unit: 'a second',
        baseline: { name: 'at capacity', value: median(full) },
        target: { text: 'within 20%', met: Math.abs(median(overloaded) / median(full) - 1) <= 0.2 },
      },
      {
        measure: "Calling thread's memory after ten times capacity",
        value: held,
        unit: 'MiB',
        baseline: { name: 'at capacity', value: heldAtCapacity },
        target: { text: `at most ${FLAT} MiB more`, met: held <= heldAtCapacity + FLAT },
      },
    ];
  } finally {
    await load.paths.close();
  }
}

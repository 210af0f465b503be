import { join } from 'node:path';
import { type DemoServer, startServer } from '@mobwise/demo-server';
import type { BenchContext, Suite } from '../../suite';
import { mean, median } from '../../timing';
import { busyMillisPerTick, garbagePerTick, shareMoving, TICK_MILLIS, warmUp } from './paced';
import { simulatePlayerMicros } from './peer';
import { watch } from './watcher';

/** Hills, woods and water: the largest of the shared saves. */
const SAVE = 'data/anvil/26.1.2-save-quickmessage';
const AIM = 5000;
/** The most that the server takes. They are timed with `activeRange`, at its usual value in blocks. */
const MOST = 10_000;
const ACTIVE_RANGE = 48;
/** So few that in most ticks none of them arrives at a post or sets off from one. */
const JUST_WALKING = 8;

async function withGuards<T>(
  context: BenchContext,
  guards: number,
  measure: (server: DemoServer) => Promise<T>,
  activeRange?: number,
): Promise<T> {
  const world = context.shared && join(context.shared, SAVE);
  // Or the last server would be collected during this one's ticks.
  globalThis.gc?.();
  const began = performance.now();
  const server = await startServer({ world, guards, activeRange, seed: context.seed, clock: 'manual' });
  context.log(`${guards} guards posted in ${Math.round(performance.now() - began)} ms`);
  try {
    await warmUp(server, context.quick ? 120 : 240);
    return await measure(server);
  } finally {
    await server.close();
  }
}

async function microsPerGuard(server: DemoServer, guards: number, { quick, log }: BenchContext): Promise<number> {
  const busy = await busyMillisPerTick(server, quick ? 40 : 100);
  log(`  ${mean(busy).toFixed(2)} ms a tick, with ${Math.round(shareMoving(server) * 100)}% of them moving`);
  return (mean(busy) * 1000) / guards;
}

export function microsPerGuardAmong(guards: number, context: BenchContext): Promise<number> {
  return withGuards(context, guards, (server) => microsPerGuard(server, guards, context));
}

/** The 99th-percentile tick in milliseconds, from the moment that a viewer connects and is sent its terrain. */
async function watchedTick(server: DemoServer, { quick, log }: BenchContext): Promise<number> {
  const ticks = quick ? 60 : 200;
  const watcher = await watch(server.url, server.entities().at(-1)!.position);
  const busy = (await busyMillisPerTick(server, ticks)).sort((a, b) => a - b);
  watcher.close();
  const { frames, chunks } = watcher.received;
  if (frames === 0 || chunks === 0) throw new Error(`The viewer received ${frames} frames and ${chunks} chunks`);
  const p99 = busy[Math.ceil(0.99 * ticks) - 1]!;
  log(
    `  watched: median ${median(busy).toFixed(1)} ms, p99 ${p99.toFixed(1)} ms, ${frames} frames and ${chunks} chunks in ${ticks} ticks`,
  );
  return p99;
}

export const run: Suite = async (context) => {
  const many = await withGuards(context, AIM, async (server) => ({
    micros: await microsPerGuard(server, AIM, context),
    garbage: mean(await garbagePerTick(server, 60)) / AIM,
    p99: await watchedTick(server, context),
    world: server.world,
    places: server.entities().map(({ position }) => position),
  }));
  // With the server gone, so that the peer's garbage does not set the collector to work on our guards.
  globalThis.gc?.();
  const peer = simulatePlayerMicros(many.world, many.places, context.repeats);
  const few = await microsPerGuardAmong(AIM / 10, context);
  // The difference between two servers takes out what the intruder, the server and the measuring allocate.
  const typicalGarbage = (guards: number): Promise<number> =>
    withGuards(context, guards, async (server) => {
      // Interpreted code boxes every number, and so few guards take many ticks to get all of theirs compiled.
      await garbagePerTick(server, 20_000);
      const allPatrol = (): boolean =>
        server.entities().every(({ type, activity }) => type !== 'guard' || activity === 'patrol');
      return median(await garbagePerTick(server, 4000, allPatrol));
    });
  // The server's own code runs once a tick, and allocates less at each step of being compiled, so that must be over.
  await withGuards(context, 0, (server) => garbagePerTick(server, 100_000));
  const walking = Math.max(0, (await typicalGarbage(JUST_WALKING)) - (await typicalGarbage(0))) / JUST_WALKING;
  const mostP99 = await withGuards(context, MOST, (server) => watchedTick(server, context), ACTIVE_RANGE);

  return [
    {
      measure: `One guard's whole tick, among ${AIM}`,
      value: many.micros,
      unit: 'µs',
      baseline: { name: 'prismarine-physics simulatePlayer', value: peer },
      target: { text: 'a tenth', met: many.micros <= peer / 10 },
    },
    {
      measure: 'One guard, at ten times the guards',
      value: many.micros,
      unit: 'µs',
      baseline: { name: `among ${AIM / 10}`, value: few },
      target: { text: 'within 1.5 times', met: many.micros <= few * 1.5 },
    },
    {
      measure: 'Garbage a tick, for a guard that is just walking',
      value: walking,
      unit: 'bytes',
      target: { text: 'none', met: walking === 0 },
    },
    {
      measure: `Garbage a tick for each of ${AIM} guards, with arrivals and chases`,
      value: many.garbage,
      unit: 'bytes',
    },
    {
      measure: `99th-percentile tick, with ${AIM} guards and a new viewer`,
      value: many.p99,
      unit: 'ms',
      target: { text: `under ${TICK_MILLIS}`, met: many.p99 < TICK_MILLIS },
    },
    {
      measure: `The same with ${MOST} guards, of which those over ${ACTIVE_RANGE} blocks from anyone think less often`,
      value: mostP99,
      unit: 'ms',
      target: { text: `under ${TICK_MILLIS}`, met: mostP99 < TICK_MILLIS },
    },
  ];
};

import { performance } from 'node:perf_hooks';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { getHeapStatistics } from 'node:v8';
import type { DemoServer } from '@mobwise/demo-server';

export const TICK_MILLIS = 50;

/** Whatever runs one tick at a call. */
type Clock = Pick<DemoServer, 'beat'>;

/** Runs ticks back to back, yielding so that routes arrive, until the code is compiled and the guards are under way. */
export async function warmUp(server: Clock, ticks: number): Promise<void> {
  for (let tick = 0; tick < ticks; tick++) {
    server.beat();
    await (tick % 4 === 0 ? setTimeout(5) : setImmediate());
  }
}

/**
 * Runs at twenty ticks a second, and returns the milliseconds for which this thread was busy in each. That takes in
 * what happens between ticks too: sending searches, receiving routes, writing to sockets and collecting garbage.
 */
export async function busyMillisPerTick(server: Clock, ticks: number): Promise<number[]> {
  const busy: number[] = [];
  for (let tick = 0; tick < ticks; tick++) {
    const [began, before] = [performance.now(), performance.eventLoopUtilization()];
    server.beat();
    await setTimeout(Math.max(1, began + TICK_MILLIS - performance.now()));
    busy.push(performance.eventLoopUtilization(before).active);
  }
  return busy;
}

/** Bytes allocated by each tick that `counts`. Ticks in which the collector ran, and the heap shrank, are left out. */
export async function garbagePerTick(server: DemoServer, ticks: number, counts = () => true): Promise<number[]> {
  const bytes: number[] = [];
  for (let tick = 0; tick < ticks; tick++) {
    const before = getHeapStatistics().used_heap_size;
    server.beat();
    const allocated = getHeapStatistics().used_heap_size - before;
    if (allocated >= 0 && counts()) bytes.push(allocated);
    await setImmediate();
  }
  return bytes;
}

/** The share of the guards that one tick moves. A timing of guards that stand still would prove nothing. */
export function shareMoving(server: DemoServer): number {
  const guards = server.entities().filter(({ type }) => type === 'guard');
  const before = guards.map(({ position: { x, z } }) => ({ x, z }));
  server.beat();
  return (
    guards.filter(({ position: { x, z } }, i) => Math.hypot(x - before[i]!.x, z - before[i]!.z) > 0.01).length /
    guards.length
  );
}

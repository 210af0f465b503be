import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import { generateTown, writeAnvil } from '@mobwise/demo-server';
import { loadAnvil, mirrorWorld, streamAnvil } from '@mobwise/world-adapters';
import anvilProvider from 'prismarine-provider-anvil';
import loadWorld from 'prismarine-world';
import type { BenchContext, Row, Suite } from '../suite';
import { median, medianMicros } from '../timing';

/** One region file, and the game version that the peer must be told. */
interface Sample {
  readonly name: string;
  readonly file: string;
  readonly version: string;
}

/** The peer's own types leave these out. */
interface PeerSave {
  getAllChunksInRegion(x: number, z: number): Promise<unknown[]>;
}
interface PeerWorld {
  getColumns(): unknown;
  setLoadedColumn(x: number, z: number, column: unknown): void;
}

const PEER = 'prismarine-provider-anvil';
const KIB = 1024;
/** Growth counts as linear within this much, since exactly linear growth measures now over and now under. */
const TOLERANCE = 1.1;

/** The first has only finished chunks. Most of the second's are unfinished, as is usual; the peer unpacks those too. */
async function samplesIn({ shared, seed }: BenchContext, scratch: string): Promise<Sample[]> {
  if (shared === undefined) {
    await writeAnvil(join(scratch, 'town'), generateTown(seed));
    return [{ name: 'town', file: join(scratch, 'town/region/r.0.0.mca'), version: '1.21.1' }];
  }
  return [
    { name: 'wilds', file: join(shared, 'data/anvil/1.18.1-save-gomc/region/r.-1.0.mca'), version: '1.18.1' },
    { name: 'village', file: join(shared, 'data/anvil/1.18.2-village-bontech/region/r.1.0.mca'), version: '1.18.2' },
  ];
}

/** A folder of copies of the region, side by side from region 0, 0. The peer may write to what it opens. */
async function tiled({ file }: Sample, copies: number, scratch: string): Promise<string> {
  const folder = await mkdtemp(join(scratch, 'regions-'));
  const bytes = await readFile(file);
  for (let x = 0; x < copies; x++) await writeFile(join(folder, `r.${x}.0.mca`), bytes);
  return folder;
}

/** The peer's quickest way to read a region. Loading its version's data is left out of the timing. */
function peerLoader(folder: string, version: string): () => Promise<unknown[]> {
  const Anvil = anvilProvider.Anvil(version);
  return () => (new Anvil(folder) as unknown as PeerSave).getAllChunksInRegion(0, 0);
}

/** Median milliseconds for each job. They take turns, after one round to warm up, so that noise falls on all alike. */
async function race(repeats: number, jobs: (() => Promise<unknown>)[]): Promise<number[]> {
  const times = jobs.map((): number[] => []);
  for (let round = 0; round <= repeats; round++) {
    for (const [index, job] of jobs.entries()) {
      globalThis.gc?.();
      const start = performance.now();
      await job();
      if (round > 0) times[index]!.push(performance.now() - start);
    }
  }
  return times.map(median);
}

async function heapBytes(): Promise<number> {
  await setTimeout(20);
  globalThis.gc?.();
  return process.memoryUsage().heapUsed;
}

/** The world's shared memory, and the heap that the load leaves behind. */
async function kibPerChunk(folder: string): Promise<number> {
  const before = await heapBytes();
  const { world, report } = await loadAnvil(folder);
  const heap = Math.max(0, (await heapBytes()) - before);
  return (world.memoryBytes + heap) / report.chunksLoaded / KIB;
}

async function againstPeer(sample: Sample, repeats: number, scratch: string): Promise<Row[]> {
  const [ours, theirs] = [await tiled(sample, 1, scratch), await tiled(sample, 1, scratch)];
  const peerLoad = peerLoader(theirs, sample.version);
  const [time, peerTime] = (await race(repeats, [() => loadAnvil(ours), peerLoad])) as [number, number];
  const memory = await kibPerChunk(ours);
  return [
    {
      measure: `${sample.name}: load a region`,
      value: time,
      unit: 'ms',
      baseline: { name: PEER, value: peerTime },
      target: { text: '1.5 times as fast', met: peerTime / time >= 1.5 },
    },
    {
      measure: `${sample.name}: memory`,
      value: memory,
      unit: 'KiB a chunk',
      target: { text: 'at most 64', met: memory <= 64 },
    },
  ];
}

async function atTenTimes(one: string, ten: string, repeats: number): Promise<Row[]> {
  const [small, large] = (await race(repeats, [() => loadAnvil(one), () => loadAnvil(ten)])) as [number, number];
  const memory = (10 * (await kibPerChunk(ten))) / (await kibPerChunk(one));
  return [
    {
      measure: 'ten times the chunks: time',
      value: large / small,
      unit: 'times',
      target: { text: 'linear, within a tenth', met: large / small <= 10 * TOLERANCE },
    },
    {
      measure: 'ten times the chunks: memory',
      value: memory,
      unit: 'times',
      target: { text: 'linear, within a tenth', met: memory <= 10 * TOLERANCE },
    },
  ];
}

/** Visits each of ten regions in turn, loading it whole and dropping the one before. */
async function streaming(one: string, ten: string): Promise<Row[]> {
  const stream = await streamAnvil(ten, { radius: 256 });
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  for (let region = 0; region < 10; region++) await stream.keepAround([{ x: region * 512 + 256, y: 0, z: 256 }]);
  delay.disable();
  await stream.close();
  const oneRegion = (await loadAnvil(one)).world.memoryBytes;
  return [
    { measure: 'stream across ten regions: longest stall', value: delay.max / 1e6, unit: 'ms' },
    {
      measure: 'stream across ten regions: memory',
      value: stream.world.memoryBytes / KIB,
      unit: 'KiB',
      baseline: { name: 'one region loaded', value: oneRegion / KIB },
    },
  ];
}

async function mirroring({ version }: Sample, folder: string, repeats: number): Promise<Row> {
  const columns = await peerLoader(folder, version)();
  const World = (loadWorld as unknown as (version: string) => new () => PeerWorld)(version);
  const source = new World();
  for (const [x, column] of columns.entries()) source.setLoadedColumn(x, 0, column);
  const micros = medianMicros(repeats + 2, () => mirrorWorld(source).close());
  return { measure: 'mirror a prismarine-world', value: micros / columns.length, unit: 'µs a column' };
}

export const run: Suite = async (context) => {
  const repeats = context.quick ? 1 : context.repeats;
  const scratch = await mkdtemp(join(tmpdir(), 'mobwise-bench-'));
  try {
    const samples = (await samplesIn(context, scratch)).slice(0, context.quick ? 1 : undefined);
    const rows: Row[] = [];
    for (const sample of samples) {
      context.log(`load: ${sample.name}`);
      rows.push(...(await againstPeer(sample, repeats, scratch)));
    }
    const first = samples[0]!;
    const [one, ten] = [await tiled(first, 1, scratch), await tiled(first, 10, scratch)];
    context.log('load: ten times the chunks');
    rows.push(...(await atTenTimes(one, ten, repeats)), ...(await streaming(one, ten)));
    return [...rows, await mirroring(first, one, repeats)];
  } finally {
    await rm(scratch, { recursive: true });
  }
};

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type DemoServer, type ServerOptions, startServer, writeAnvil } from '@mobwise/demo-server';
import { boxCollides, VoxelWorld } from '@mobwise/world-core';
import { afterAll, onTestFinished } from 'vitest';

/** A folder for this test file, which also holds its town cache. */
export const scratch = mkdtempSync(join(tmpdir(), 'mobwise-demo-'));
process.env.MOBWISE_CACHE = join(scratch, 'cache');
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

let files = 0;

export function scratchFile(content: string | Buffer) {
  const path = join(scratch, `config-${++files}.json`);
  writeFileSync(path, content);
  return path;
}

/** A save of `chunks` by `chunks` from 0, 0, with a floor whose top is at y 64. */
export async function flatSave({
  chunks = 4,
  floor = 'stone',
  spawn = { x: 8, y: 64, z: 8 },
  build = (_: VoxelWorld) => {},
} = {}) {
  const world = new VoxelWorld({ missingChunks: 'unloaded' });
  for (let x = 0; x < chunks; x++) for (let z = 0; z < chunks; z++) world.setChunk(x, z, [{ y: 3, palette: [floor] }]);
  build(world);
  const folder = join(scratch, `save-${++files}`);
  await writeAnvil(folder, { world, spawn });
  return folder;
}

/** A server that moves only when it is told to, and searches on this thread, so that a test repeats exactly. */
export async function manualServer(options: ServerOptions = {}) {
  const server = await startServer({ clock: 'manual', parallelism: 0, ...options });
  onTestFinished(() => server.close());
  return server;
}

/** Runs ticks until `done`, and returns whether that came in time. */
export async function run(server: DemoServer, ticks: number, done: () => unknown = () => false) {
  for (let tick = 0; tick < ticks; tick++) {
    server.beat();
    await Promise.resolve();
    if (done()) return true;
  }
  return false;
}

export const ofType = (server: DemoServer, type: string) => server.entities().filter((entity) => entity.type === type);

/** The lines of a command's reply. The list goes on growing as later ones come. */
export async function say(server: DemoServer, text: string) {
  const lines: string[] = [];
  await server.command(text, (line) => lines.push(line));
  return lines;
}

export async function patrolLegs(server: DemoServer) {
  const [, cached, total] = /Patrol legs: (\d+) of (\d+)/.exec((await say(server, '/nav metrics')).join('\n'))!;
  return { cached: Number(cached), total: Number(total) };
}

/** What the guards did over some ticks, and how often one was inside a block. */
export async function observe(server: DemoServer, ticks: number) {
  const activities = new Set<string>();
  let buried = 0;
  await run(server, ticks, () => {
    for (const { activity, position, box } of ofType(server, 'guard')) {
      activities.add(activity);
      if (boxCollides(server.world, position, box)) buried++;
    }
  });
  return { activities: [...activities], buried };
}

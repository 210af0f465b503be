// The process that the endurance suite measures. Nothing here forces a garbage collection, as no real server would.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { generateTown, writeAnvil } from '@mobwise/demo-server';
import { Influences } from '@mobwise/nav-core';
import { NavigationSystem } from '@mobwise/nav-system';
import { type AnvilStream, streamAnvil } from '@mobwise/world-adapters';
import { type Point, VoxelWorld } from '@mobwise/world-core';
import { pick, seededRandom } from '../../random';
import { Vandal } from '../soak/vandal';
import { findPosts, MOB, spawnWalker, type Walker } from '../soak/walkers';
import { Ledger } from './ledger';

export interface LifeOptions {
  readonly shared: string | undefined;
  readonly seed: number;
  readonly ticks: number;
}

export interface LifeReport {
  /** Sampled at even intervals. */
  readonly residentMegabytes: readonly number[];
  readonly counts: Readonly<Record<'chunks' | 'edits' | 'worlds' | 'workers' | 'begun', number>>;
  readonly endings: Readonly<Record<string, number>>;
  readonly unsettled: number;
}

/** How often each thing happens, in ticks. */
const EVERY = { edit: 10, search: 50, sample: 50, arena: 100, roam: 400, burst: 500, kill: 6250, loop: 25_000 };
const VILLAGERS = 20;
const BURST_EDITS = 5000;
const STREAM_RADIUS = 48;
/** How far the roaming player strays from the village, in blocks. */
const ROAMING = 160;
/** The chance each tick that a mob with nothing to do sets off again. */
const RESTLESSNESS = 0.02;
/** Ticks run flat out, but slow down while more searches than this wait, since real ones would leave the workers time. */
const BACKLOG = 3;
const PATIENCE_MILLIS = 20_000;

const { shared, seed, ticks }: LifeOptions = JSON.parse(process.argv[2]!);
const random = seededRandom(seed);
const scratch = mkdtempSync(join(tmpdir(), 'mobwise-endurance-'));
const counts = { chunks: 0, edits: 0, worlds: 0, workers: 0 };
const ledger = new Ledger();
const navigation = new NavigationSystem({ parallelism: 2 });

async function openVillage(): Promise<{ stream: AnvilStream; centre: Point }> {
  const options = { radius: STREAM_RADIUS, keepEdited: false };
  if (shared !== undefined) {
    const stream = await streamAnvil(join(shared, 'data/anvil/1.18.2-village-bontech'), options);
    return { stream, centre: { x: 900, y: 70, z: 420 } };
  }
  const town = generateTown(seed);
  await writeAnvil(scratch, town);
  return { stream: await streamAnvil(scratch, options), centre: town.spawn };
}

const { stream, centre } = await openVillage();
const { world } = stream;
await stream.keepAround([centre]);
world.onChange(({ kind }) => (counts.chunks += Number(kind === 'load')));
const posts = findPosts(world, centre, random);

function request(inWorld = world, among = posts) {
  return { world: inWorld, start: pick(among, random), goal: pick(among, random), ...MOB };
}

function walk(walkers: readonly Walker[], among: readonly Point[]): void {
  for (const { controller, body } of walkers) {
    if (!controller.active && random() < RESTLESSNESS) ledger.trip(controller, pick(among, random));
    controller.tick();
    body.tick();
  }
}

/** A minigame's world is a copy of the four chunks at the village's centre. */
const arenaChunks = [0, 1, 2, 3].map((nth) => {
  const [x, z] = [(centre.x >> 4) + (nth & 1), (centre.z >> 4) + (nth >> 1)];
  return { x, z, sections: world.getChunk(x, z)! };
});
const arenaPosts = posts.filter((post) => arenaChunks.some(({ x, z }) => post.x >> 4 === x && post.z >> 4 === z));

function openArena(): { world: VoxelWorld; walkers: Walker[] } {
  const arena = new VoxelWorld({ minY: world.minY, height: world.height });
  for (const { x, z, sections } of arenaChunks) arena.setChunk(x, z, sections);
  counts.worlds++;
  return { world: arena, walkers: [0, 1, 2].map(() => spawnWalker(arena, navigation, pick(arenaPosts, random))) };
}

/** More edits than the journal holds, in the sky over the village. */
function burst(block: string): void {
  for (let edit = 0; edit < BURST_EDITS; edit++) {
    world.setBlock({ x: centre.x + (edit & 31), y: 200 + (edit >> 10), z: centre.z + ((edit >> 5) & 31) }, block);
  }
  counts.edits += BURST_EDITS;
}

function searchWithCost(code: string, signal?: AbortSignal): void {
  const moduleUrl = `data:text/javascript,${encodeURIComponent(`export default () => { ${code} }`)}`;
  const influences = [Influences.custom(() => 0, { moduleUrl })];
  ledger.search(navigation.submit({ ...request(), influences }, { signal }));
  counts.workers++;
}

const villagers = Array.from({ length: VILLAGERS }, () => spawnWalker(world, navigation, pick(posts, random)));
const vandal = new Vandal(world, villagers, random);
const residentMegabytes: number[] = [];
let arena = openArena();

for (let tick = 1; tick <= ticks; tick++) {
  if (tick % EVERY.edit === 0) {
    vandal.strike(tick);
    vandal.mend(tick);
  }
  if (tick % EVERY.search === 0) {
    ledger.search(navigation.submit(request()));
    ledger.search(navigation.submitLatest('arena', request(arena.world, arenaPosts)));
  }
  // The arena closes on its mobs' trips, and on the search that has just been submitted.
  if (tick % EVERY.arena === 0) {
    arena.world.close();
    arena = openArena();
  }
  if (tick % EVERY.roam === 0) {
    const [x, z] = [centre.x + (random() * 2 - 1) * ROAMING, centre.z + (random() * 2 - 1) * ROAMING];
    void stream.keepAround([centre, { x, y: 0, z }]);
  }
  if (tick % EVERY.burst === 0) burst(tick % (2 * EVERY.burst) === 0 ? 'air' : 'glass');
  if (tick % EVERY.kill === EVERY.kill / 2) searchWithCost('process.exit(1);');
  if (tick % EVERY.loop === EVERY.loop / 5) searchWithCost('for (;;);', AbortSignal.timeout(1000));
  walk(villagers, posts);
  walk(arena.walkers, arenaPosts);
  if (tick % EVERY.sample === 0) residentMegabytes.push(process.memoryUsage.rss() / 2 ** 20);
  await (ledger.searchesInFlight > BACKLOG ? sleep(2) : nextTurn());
}

// The pool stays open meanwhile, since closing it would settle whatever it had lost.
arena.world.close();
for (const { controller } of villagers) controller.cancel();
for (const deadline = Date.now() + PATIENCE_MILLIS; ledger.unsettled > 0 && Date.now() < deadline; ) await sleep(50);
const { endings, unsettled, begun } = ledger;
const report: LifeReport = {
  residentMegabytes,
  counts: { ...counts, edits: counts.edits + vandal.edits, begun },
  endings,
  unsettled,
};
process.send!(report, () => process.disconnect());
await Promise.all([navigation.close(), stream.close()]);
rmSync(scratch, { recursive: true });

import { setImmediate as nextTurn } from 'node:timers/promises';
import { generateTown } from '@mobwise/demo-server';
import { type EndReason, NavigationSystem } from '@mobwise/nav-system';
import { boxCollides, type Point, type VoxelWorld } from '@mobwise/world-core';
import { pick, seededRandom } from '../../random';
import type { Suite } from '../../suite';
import { loadSite } from '../walk/sites';
import { Vandal } from './vandal';
import { findPosts, MOB, spawnWalker, type Walker } from './walkers';

const MOBS = 500;
const TICKS = 20_000;
const QUICK_TICKS = 3000;
// How often each trouble comes, in ticks.
const EDIT_INTERVAL = 5;
const DESPAWN_INTERVAL = 20;
const OVERLOAD_INTERVAL = 1000;
/** A pool too small for every mob to ask at once. */
const POOL = { parallelism: 1, queueCapacity: 32, maximumDeferredControllerSearches: 128 };
const FLOOD = 200;
/** The chance each tick that a mob with nothing to do sets off again. */
const RESTLESSNESS = 0.05;
const MAX_HEAP_GROWTH_PERCENT = 5;

async function loadVillage(shared: string | undefined): Promise<{ world: VoxelWorld; spawn: Point }> {
  if (shared === undefined) return generateTown();
  return { world: await loadSite('anvil/1.18.2-village-bontech', shared), spawn: { x: 900, y: 70, z: 420 } };
}

function liveHeapMegabytes(): number {
  if (globalThis.gc === undefined) throw new Error('The soak measures the heap, and needs node --expose-gc');
  globalThis.gc();
  return process.memoryUsage().heapUsed / 2 ** 20;
}

/** Keeps a crowd travelling through edits, despawns and overload, and looks for stalls and leaks. */
export const run: Suite = async ({ shared, seed, quick, log }) => {
  const random = seededRandom(seed);
  const { world, spawn } = await loadVillage(shared);
  const posts = findPosts(world, spawn, random);
  const navigation = new NavigationSystem(POOL);
  const endings = new Map<EndReason, number>();
  let sheds = 0;

  const spawnOne = (): Walker => {
    const clear = posts.filter((post) => !boxCollides(world, post, MOB.box));
    const walker = spawnWalker(world, navigation, pick(clear, random));
    walker.controller.on('shed', () => sheds++);
    for (const type of ['completed', 'partial', 'stuck', 'failed', 'cancelled'] as const) {
      walker.controller.on(type, ({ reason }) => endings.set(reason, (endings.get(reason) ?? 0) + 1));
    }
    return walker;
  };
  const sendOff = ({ body, controller }: Walker): void => {
    const post = pick(posts, random);
    // So that every navigation is a travelling one.
    if (Math.hypot(post.x - body.position.x, post.z - body.position.z) > 3) controller.moveTo(post);
  };
  const walkers = Array.from({ length: MOBS }, spawnOne);
  const vandal = new Vandal(world, walkers, random);

  const ticks = quick ? QUICK_TICKS : TICKS;
  let settledHeap = 0;
  for (let tick = 1; tick <= ticks; tick++) {
    if (tick % EDIT_INTERVAL === 0) {
      vandal.strike(tick);
      vandal.mend(tick);
    }
    if (tick % DESPAWN_INTERVAL === 0) {
      const index = Math.floor(random() * MOBS);
      walkers[index]!.body.alive = false;
      walkers[index]!.controller.tick();
      walkers[index] = spawnOne();
    }
    if (tick % OVERLOAD_INTERVAL === OVERLOAD_INTERVAL / 2) {
      for (let count = 0; count < FLOOD; count++) {
        navigation.submit({ world, start: pick(posts, random), goal: pick(posts, random), ...MOB });
      }
      walkers.forEach(sendOff);
    }
    for (const walker of walkers) {
      if (!walker.controller.active && random() < RESTLESSNESS) sendOff(walker);
      walker.controller.tick();
      walker.body.tick();
    }
    if (tick === Math.max(ticks / 4, 2 * OVERLOAD_INTERVAL)) settledHeap = liveHeapMegabytes();
    await nextTurn();
  }

  const finalHeap = liveHeapMegabytes();
  const stallPercent = 100 * navigation.metricsSnapshot().controllerOutcomes.travelStallRate;
  const despawned = endings.get('REMOVED') ?? 0;
  const ended = [...endings.values()].reduce((sum, count) => sum + count, 0) - despawned;
  const completedPercent = (100 * (endings.get('ARRIVED') ?? 0)) / ended;
  log(`Navigations ended as ${[...endings].map(([reason, count]) => `${reason} ${count}`).join(', ')}`);
  await navigation.close();
  return [
    { measure: `Navigations by ${MOBS} mobs in ${ticks} ticks`, value: ended, unit: 'navigations' },
    { measure: 'Block edits', value: vandal.edits, unit: 'edits' },
    { measure: 'Despawned on the way', value: despawned, unit: 'mobs' },
    { measure: "Mobs' searches shed", value: sheds, unit: 'searches', target: { text: 'some', met: sheds > 0 } },
    {
      measure: 'travelStallRate',
      value: stallPercent,
      unit: '%',
      target: { text: 'under 0.5', met: stallPercent < 0.5 },
    },
    {
      measure: 'Completed, despawns apart',
      value: completedPercent,
      unit: '%',
      target: { text: 'at least 95', met: completedPercent >= 95 },
    },
    {
      measure: 'Live heap at the end',
      value: finalHeap,
      unit: 'MB',
      baseline: { name: 'once warm', value: settledHeap },
      target: {
        text: `grows under ${MAX_HEAP_GROWTH_PERCENT}%`,
        met: finalHeap < settledHeap * (1 + MAX_HEAP_GROWTH_PERCENT / 100),
      },
    },
  ];
};

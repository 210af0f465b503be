// A night attack on a village, with 250 mobs. Usage: node siege.js <save> <x> <y> <z> [ticks]
import { nearestBlocks, TargetPrediction } from '@mobwise/cortex-sensing';
import { MobLevel } from '@mobwise/mobs';
import { mobPreset } from '@mobwise/nav-core';
import { loadAnvil } from '@mobwise/world-adapters';
import { SeededRandom } from '@mobwise/world-core';

const [save, ...numbers] = process.argv.slice(2);
const [x, y, z, ticks = 2400] = numbers.map(Number);
if (![x, y, z, ticks].every(Number.isFinite)) throw new Error('Usage: node siege.js <save> <x> <y> <z> [ticks]');

const village = { x, y, z };
const { world } = await loadAnvil(save, { area: { center: village, radius: 96 } });
const level = new MobLevel({ world, timeOfDay: 13_000, seed: 1 });
const random = new SeededRandom(1);

/** Spawns mobs on open ground, between two distances from a place. Each strolls towards the village. */
function muster(type, count, centre, near, far) {
  const canStand = TargetPrediction.standableIn(world, mobPreset(type).box);
  for (let spawned = 0, tries = 0; spawned < count; tries++) {
    if (tries > 2000 * count) throw new Error(`There is no room for a ${type} near ${x}, ${y}, ${z}`);
    const [bearing, range] = [random.next() * 2 * Math.PI, random.int(near, far)];
    const place = {
      x: Math.floor(centre.x + Math.cos(bearing) * range) + 0.5,
      y: Math.floor(centre.y) + random.int(-4, 4),
      z: Math.floor(centre.z + Math.sin(bearing) * range) + 0.5,
    };
    if (!canStand(place)) continue;
    level.spawn(type, place, { home: centre });
    spawned++;
  }
}

const beds = nearestBlocks(world, village, /_bed$/, { range: 64, count: 40 });
for (let index = 0; index < 40; index++) muster('villager', 1, beds[index % beds.length] ?? village, 0, 6);
muster('iron_golem', 10, village, 0, 20);
muster('wolf', 10, village, 0, 20);
const horde = { zombie: 140, skeleton: 25, spider: 15, creeper: 10 };
for (const [type, count] of Object.entries(horde)) muster(type, count, village, 40, 56);

const say = (text) => console.log(`${(level.age / 20).toFixed(1).padStart(6)} s  ${text}`);
level.on('death', ({ mob, by, cause }) => say(`${mob.type} ${mob.id} is killed by ${by?.type ?? cause}`));
level.on('dig', ({ mob, progress }) => progress === 1 && say(`${mob.type} ${mob.id} breaks down a door`));

say(`Night falls on ${level.mobs.length} mobs`);
// A server would tick every 50 ms. This runs as fast as it can.
while (level.age < ticks && level.mobs.some((mob) => mob.type === 'villager')) level.tick();
say(`${level.mobs.filter((mob) => mob.type === 'villager').length} villagers are left`);
await level.close();

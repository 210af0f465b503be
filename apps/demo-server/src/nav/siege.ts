import { nearestBlocks } from '@mobwise/cortex-sensing';
import { type BrainName, Brains } from '@mobwise/mobs';
import { mobPreset } from '@mobwise/nav-core';
import type { Point } from '@mobwise/world-core';
import { boundsOf } from '../core/bounds';
import { TICKS_PER_SECOND } from '../core/tick-loop';
import { UserError } from '../errors';
import { apart, distance, isFitToStand, reachablePlaces, skyline } from '../world/ground';
import { Combatant } from './combatant';
import type { Stage } from './stage';

/** The share of a siege that each type makes up. Whatever rounding leaves over is zombies. */
const DEFENDERS = { villager: 0.16, iron_golem: 0.04, wolf: 0.04 } as const;
const ATTACKERS = { skeleton: 0.1, spider: 0.06, creeper: 0.04 } as const;
const NIGHTFALL = 13_000;
/** How much ground is looked at, nearest first. The attack starts from the farthest quarter of it. */
const PLACES = 5000;
/** Beds count as the town's within this many blocks of its middle. */
const TOWN_RADIUS = 48;

/** `count` of the places, evenly spread through the list. */
function spread(places: readonly Point[], count: number): Point[] {
  return Array.from({ length: count }, (_, index) => places[Math.floor(((index + 0.5) * places.length) / count)]!);
}

function typesOf(shares: Readonly<Partial<Record<BrainName, number>>>, size: number): BrainName[] {
  return Object.entries(shares).flatMap(([type, share]) => Array(Math.ceil(share * size)).fill(type));
}

/** Puts back the doors that were broken down, when the show ends. */
function mendAfterwards(stage: Stage): void {
  const { instance } = stage;
  const stop = instance.level.on('dig', ({ mob, cell, progress }) => {
    if (progress < 1 || !(mob instanceof Combatant)) return;
    const halves = [cell, { ...cell, y: cell.y + 1 }].map((at) => ({ at, state: instance.world.getBlock(at)! }));
    stage.onClear(() =>
      instance.edit(boundsOf(halves.map(({ at }) => at)), (world) => {
        for (const { at, state } of halves) world.setBlock(at, state);
      }),
    );
  });
  stage.onClear(stop);
}

/** Says so when one side has fallen. */
function announceEnd(stage: Stage, villagers: readonly Combatant[], attackers: readonly Combatant[]): void {
  const { scheduler, events } = stage.instance;
  const stop = scheduler.every(TICKS_PER_SECOND, () => {
    const left = villagers.filter(({ alive }) => alive).length;
    if (left > 0 && attackers.some(({ alive }) => alive)) return;
    stop();
    const text = left === 0 ? 'The last villager has fallen' : `The attack is beaten off, and ${left} villagers live`;
    events.emit('notice', { text });
  });
  stage.onClear(stop);
}

/** Night falls, villagers take to their beds, and monsters close in from every side. Each acts on its ready brain. */
export function stageSiege(stage: Stage, middle: Point, size: number): void {
  const { instance } = stage;
  const { world, level } = instance;
  const villager = mobPreset('villager');
  const ground = reachablePlaces(world, middle, villager, PLACES);
  const roomy = ground.filter((place) => isFitToStand(world, place, mobPreset('iron_golem').box));
  const outdoors = roomy.filter(({ x, y, z }) => (skyline(world, x, z)?.y ?? y) <= y);
  const streets = outdoors.length > 0 ? outdoors : roomy;
  if (streets.length === 0) throw new UserError('There is no open ground here for a siege');
  const beds = nearestBlocks(world, middle, /_bed$/, { range: TOWN_RADIUS, count: size });
  const bedsides = ground.filter((place) => beds.some((bed) => distance(bed, place) < 2));
  const square = streets.slice(0, Math.ceil(streets.length / 3));
  const outskirts = streets.slice(Math.floor(streets.length * 0.75));

  const counts = new Map<string, number>();
  const muster = (types: readonly BrainName[], places: readonly Point[], home?: Point): Combatant[] =>
    spread(places, types.length).map((position, index) => {
      const kind = types[index]!;
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
      const name = `${kind[0]!.toUpperCase()}${kind.slice(1).replace('_', ' ')} ${counts.get(kind)}`;
      return Object.assign(new Combatant(instance, { name, kind, position, brain: Brains[kind] }), { home });
    });

  const defenders = typesOf(DEFENDERS, size);
  const others = typesOf(ATTACKERS, size);
  const horde = [...others, ...Array(size - defenders.length - others.length).fill('zombie')];
  const villagers = muster(
    defenders.filter((type) => type === 'villager'),
    bedsides.length > 0 ? bedsides : square,
  );
  const guardians = muster(
    defenders.filter((type) => type !== 'villager'),
    square,
  );
  const attackers = muster(horde, outskirts, middle);

  const { timeOfDay } = level;
  level.timeOfDay = NIGHTFALL;
  stage.onClear(() => Object.assign(level, { timeOfDay }));
  mendAfterwards(stage);
  stage.cast([...villagers, ...guardians, ...attackers]);
  announceEnd(stage, villagers, attackers);
  const radius = attackers.reduce((sum, { position }) => sum + apart(position, middle), 0) / attackers.length;
  instance.events.emit('notice', {
    text: `Night falls. ${attackers.length} monsters close in on ${villagers.length} villagers, their golems and wolves`,
    focus: middle,
    extent: { radius, height: 8 },
    select: guardians[0]!.id,
    markers: [],
    night: true,
  });
}

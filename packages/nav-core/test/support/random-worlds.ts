import { Goals } from '@mobwise/nav-core';
import { VoxelWorld } from '@mobwise/world-core';
import { seeded } from '../../../../tools/testing/random';
import { at, BEE, build, COD, GOLEM, on, pathfinder, SILVERFISH, SPIDER, UNLIMITED, ZOMBIE } from './worlds';

/** Set MOBWISE_SEEDS to a larger multiplier to hunt for faults. */
const EFFORT = Number(process.env.MOBWISE_SEEDS ?? 1);

/** Runs a check for each of `count` seeds, and names the seed that fails. */
export function forSeeds(count, check) {
  for (let seed = 1; seed <= count * EFFORT; seed++) {
    try {
      check(seeded(seed * 7919), seed);
    } catch (error) {
      error.message = `Seed ${seed}: ${error.message}`;
      throw error;
    }
  }
}

const facing = (name, more = '') => ['north', 'east', 'south', 'west'].map((side) => `${name}[facing=${side}${more}]`);

// Each entry is a family of states, so that a block with many states is no likelier than one with few.
export const SHAPES = [
  ['stone'],
  ['oak_slab[type=bottom]', 'oak_slab[type=top]'],
  [...facing('oak_stairs'), ...facing('oak_stairs', ',half=top'), ...facing('oak_stairs', ',shape=outer_left')],
  ['oak_fence', 'oak_fence[north=true,south=true]', 'cobblestone_wall', 'cobblestone_wall[east=low,west=low]'],
  ['glass_pane', 'glass_pane[east=true,west=true]', 'iron_bars[north=true]'],
  [2, 3, 5, 6, 8].map((layers) => `snow[layers=${layers}]`),
  ['white_carpet', 'soul_sand', 'dirt_path', 'chest', 'cauldron', 'lantern', 'flower_pot', 'wheat'],
  ['oak_trapdoor', 'oak_trapdoor[half=top]', ...facing('oak_trapdoor', ',open=true')],
  [...facing('oak_door'), ...facing('oak_door', ',open=true'), 'iron_door', ...facing('oak_fence_gate')],
];
const WET = [
  ['water'],
  ['water'],
  ['kelp_plant', 'seagrass', 'oak_slab[waterlogged=true]', 'oak_fence[waterlogged=true]'],
];
const CLIMBABLE = [facing('ladder'), ['vine[north=true]', 'scaffolding', 'lily_pad']];
const HAZARDS = [['lava', 'fire', 'magma_block', 'cactus', 'sweet_berry_bush', 'cobweb', 'honey_block', 'powder_snow']];

export const FLOODED = [...SHAPES, ...WET];
export const EVERYTHING = [...SHAPES, ...WET, ...CLIMBABLE, ...CLIMBABLE, ...HAZARDS];

/** An arena is the cells from -RADIUS to RADIUS - 1 in x and z, so that it lies in four chunks and two sections. */
export const RADIUS = 6;
const BOTTOM = -4;
const TOP = 5;

export const randomCell = (random) =>
  at(random.int(-RADIUS, RADIUS - 1), random.int(BOTTOM + 1, TOP - 1), random.int(-RADIUS, RADIUS - 1));

export function randomPoint(random) {
  const { x, y, z } = randomCell(random);
  return on(x, y, z);
}

export const randomState = (random, families) => random.pick(random.pick(families));

/** A closed box of terraces, pools and shelves, strewn with blocks of the given families. */
export function randomArena(random, families, { medium = 'air', missingChunks = 'air' } = {}) {
  const world = new VoxelWorld({ minY: -16, height: 32, missingChunks });
  for (const x of [-1, 0]) for (const z of [-1, 0]) world.setChunk(x, z, []);
  build(world, [
    [-RADIUS - 1, BOTTOM - 1, -RADIUS - 1, RADIUS, TOP + 1, RADIUS, 'stone'],
    [-RADIUS, -1, -RADIUS, RADIUS - 1, TOP, RADIUS - 1, medium],
  ]);
  const patch = (low, high, state, size = 4) => {
    const { x, z } = randomCell(random);
    const far = (from) => Math.min(from + random.int(0, size), RADIUS - 1);
    world.fill(at(x, low, z), at(far(x), high, far(z)), state);
  };
  const isWet = families.includes(WET[0]);
  for (let i = 0; i < 3; i++) patch(random.int(BOTTOM, -2), -2, isWet && i > 0 ? 'water' : medium);
  for (let i = 0; i < 6; i++) patch(-1, random.int(-1, 2), 'stone', 3);
  for (let y = 1; y < 3; y++) patch(y, y, randomState(random, families), 2);

  const isFree = (x, y, z) => /:(air|water)\b/.test(world.getBlock(at(x, y, z)));
  for (let count = random.int(5, 60); count > 0; count--) {
    let { x, y, z } = randomCell(random);
    const rests = random.next() < 0.8;
    while (rests && isFree(x, y - 1, z)) y--;
    const state = randomState(random, families);
    const isTall = /ladder|vine|scaffolding|_door/.test(state);
    world.fill(at(x, y, z), at(x, Math.min(y + (isTall ? random.int(0, 3) : 0), TOP), z), state);
  }
  return world;
}

export function copyOf(world) {
  const copy = new VoxelWorld({ minY: world.minY, height: world.height, missingChunks: 'unloaded' });
  for (const { x, z } of world.chunks()) copy.setChunk(x, z, world.getChunk(x, z));
  return copy;
}

/** Every place that the mob can reach. No backward proof cuts this search short, as a flight has no goal to flood from. */
export function reachablePlaces(mob, start) {
  const places = [];
  const flight = { ...mob, start, goal: Goals.awayFrom(start, 1e6), limits: UNLIMITED };
  pathfinder.findPath(flight, { onVisit: (place) => places.push(place) });
  return places;
}

/** The best connected of a few random starts; undefined if each is in a block. */
export function roomyStart(random, mob) {
  const regions = Array.from({ length: 4 }, () => reachablePlaces(mob, randomPoint(random)));
  return regions.reduce((a, b) => (b.length > a.length ? b : a))[0];
}

const ATHLETE = { openDoors: true, openGates: true, openTrapdoors: true, climb: true, jumpGap: 2 };

/** Between them, these use every family of moves. */
export const MOBS = Object.entries({
  zombie: { box: ZOMBIE, profile: { floats: false } },
  floater: { box: ZOMBIE },
  silverfish: { box: SILVERFISH, capabilities: { climb: 'up', jumpGap: 3, maxFall: 1 } },
  player: { box: { width: 0.6, height: 1.8 }, capabilities: ATHLETE },
  'nudged body': { box: { width: 0.7, height: 1.9 }, capabilities: ATHLETE },
  golem: { box: GOLEM, profile: { floats: false }, capabilities: { stepHeight: 1, maxFall: 6 } },
  'wide floater': { box: { width: 1.3, height: 1.25 }, capabilities: ATHLETE },
  'high stepper': { box: { width: 0.9, height: 0.9 }, capabilities: { stepHeight: 1.5, jumpHeight: 2.5 } },
  strider: { box: { width: 0.9, height: 1.7 }, profile: { costs: { LAVA: 0, WATER: -1 } } },
  spider: { box: SPIDER, mode: 'WALL_CLIMBER' },
  'ceiling spider': { box: { width: 0.7, height: 0.5 }, mode: 'WALL_CLIMBER', capabilities: { ceilings: true } },
  amphibian: { box: ZOMBIE, mode: 'AMPHIBIOUS', capabilities: { climb: true } },
  turtle: { box: { width: 1.2, height: 0.4 }, mode: 'AMPHIBIOUS' },
  bee: { box: BEE, mode: 'FLYING', capabilities: { openDoors: true, openTrapdoors: true } },
  cod: { box: COD, mode: 'WATER' },
  dolphin: { box: { width: 0.9, height: 0.6 }, mode: 'WATER', profile: { breaches: true } },
});

/** An arena with every kind of block, in which this mob has room to move. */
export function arenaFor(random, mob, options = {}) {
  const isFlooded = mob.mode === 'WATER' || (mob.mode === 'AMPHIBIOUS' && random.next() < 0.3);
  const world = randomArena(random, EVERYTHING, { medium: isFlooded ? 'water' : 'air', ...options });
  if (isFlooded) build(world, [[-RADIUS, 3, -RADIUS, RADIUS - 1, TOP, RADIUS - 1, 'air']]);
  return world;
}

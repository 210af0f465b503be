import { type BoundingBox, type Point, SeededRandom, VoxelWorld } from '@mobwise/world-core';

/** A closed room with its lowest corner at the origin, a mob at one end, and a goal at the other. */
export interface Scene {
  readonly world: VoxelWorld;
  /** The room's inside, in cells. It also has pits down to `-PIT_DEPTH`. */
  readonly size: Point;
  readonly box: BoundingBox;
  readonly start: Point;
  readonly goal: Point;
}

export const PIT_DEPTH = 2;

const SIDES = ['north', 'east', 'south', 'west'];
const facing = (name: string, more = ''): string[] => SIDES.map((side) => `${name}[facing=${side}${more}]`);
const joined = (name: string, arm = 'true'): string[] => [
  name,
  `${name}[north=${arm},south=${arm}]`,
  `${name}[east=${arm},west=${arm}]`,
  ...SIDES.map((side) => `${name}[${side}=${arm}]`),
];

/** Each entry is a family of states, so that a block with many states is no likelier than one with few. */
const CLUTTER: readonly (readonly string[])[] = [
  ['stone'],
  joined('oak_fence'),
  joined('cobblestone_wall', 'low'),
  joined('glass_pane'),
  facing('oak_trapdoor', ',open=true'),
  ['oak_trapdoor', 'oak_trapdoor[half=top]', 'oak_slab', 'oak_slab[type=top]', 'white_carpet', 'snow[layers=4]'],
  [...facing('oak_stairs'), ...facing('oak_stairs', ',half=top'), ...facing('oak_stairs', ',shape=outer_left')],
  [...facing('oak_door', ',open=true'), ...facing('oak_fence_gate')],
  ['end_rod', 'end_rod[facing=east]', 'bamboo', 'lantern[hanging=true]', ...facing('cocoa', ',age=2')],
  ['chest', 'flower_pot', 'anvil', 'cauldron', 'hopper', 'lectern', 'grindstone', 'bell'],
];

/** The sizes of a zombie, a player, a cow, a chicken, a cat, a snow golem and a spider. */
const BOXES: readonly BoundingBox[] = [
  { width: 0.6, height: 1.95 },
  { width: 0.6, height: 1.8 },
  { width: 0.9, height: 1.4 },
  { width: 0.4, height: 0.7 },
  { width: 0.6, height: 0.7 },
  { width: 0.7, height: 1.9 },
  { width: 1.4, height: 0.9 },
];

/** The same seed always gives the same scene. One in four has a pool, and one in four a mob of an odd size. */
export function sceneOf(seed: number): Scene {
  const random = new SeededRandom(seed);
  const box = random.chance(0.25)
    ? { width: 0.3 + random.next(), height: 0.5 + 1.4 * random.next() }
    : random.pick(BOXES);
  const span = Math.ceil(box.width);
  const size = { x: 4 + 2 * span, y: random.int(2, 4), z: span + random.int(1, 3) };
  const world = new VoxelWorld({ minY: -16, height: 32 });
  world.fill({ x: -1, y: -PIT_DEPTH - 1, z: -1 }, size, 'stone');
  world.fill({ x: 0, y: 0, z: 0 }, { x: size.x - 1, y: size.y - 1, z: size.z - 1 }, 'air');

  const hasPool = random.chance(0.25);
  const density = (0.3 + 0.5 * random.next()) / span;
  for (let x = span; x < size.x - span; x++) {
    for (let z = 0; z < size.z; z++) {
      const depth = random.chance(hasPool ? 0.8 : 0.08) ? random.int(1, PIT_DEPTH) : 0;
      if (depth > 0) world.fill({ x, y: -depth, z }, { x, y: -1, z }, hasPool ? 'water' : 'air');
      if (!random.chance(density)) continue;
      const state = random.pick(random.pick(CLUTTER));
      const bottom = random.chance(0.8) ? -depth : random.int(0, size.y - 1);
      const top = random.chance(0.5) ? size.y - 1 : Math.min(bottom + random.int(0, 1), size.y - 1);
      for (let y = bottom; y <= top; y++) world.setBlock({ x, y, z }, hasPool && y < 0 ? waterlogged(state) : state);
    }
  }
  const end = (x: number): Point => ({ x, y: 0, z: random.int(0, size.z - span) + span / 2 });
  return { world, size, box, start: end(span / 2), goal: end(size.x - span / 2) };
}

function waterlogged(state: string): string {
  if (!/fence(?!_gate)|wall|pane|trapdoor|slab|stairs/.test(state)) return state;
  return state.includes('[') ? state.replace('[', '[waterlogged=true,') : `${state}[waterlogged=true]`;
}

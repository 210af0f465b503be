import type { Random } from '../random';
import { LANE, MAIN_STREET, RING_ROAD, SQUARE } from './layout';
import type { Site } from './site';

const COBBLES = ['cobblestone', 'cobblestone', 'andesite', 'stone', 'gravel'];
const AWNINGS = ['red', 'blue', 'yellow', 'green'];

function paving(x: number, z: number, random: Random): string | undefined {
  const [inner, outer] = [Math.min(Math.abs(x), Math.abs(z)), Math.max(Math.abs(x), Math.abs(z))];
  if (outer <= SQUARE) return Math.round(Math.hypot(x, z)) % 3 === 0 ? 'polished_andesite' : 'smooth_sandstone';
  if (inner <= MAIN_STREET) return inner === MAIN_STREET ? 'stone_bricks' : random.pick(COBBLES);
  const onLane = [inner, outer].some((distance) => distance >= LANE.from && distance <= LANE.to);
  return onLane || outer >= RING_ROAD.from ? 'dirt_path' : undefined;
}

function lamp(site: Site): void {
  site.set([0, 0, 0], 'stone_brick_wall');
  site.fill([0, 1, 0], [0, 2, 0], 'dark_oak_fence');
  site.set([0, 3, 0], 'glowstone');
  site.set([0, 4, 0], 'dark_oak_slab');
}

function fountain(centre: Site): void {
  centre.paint([-3, -1, -3], [3, 0, 3], (x, y, z) => {
    const radius = Math.hypot(x, z);
    if (radius > 3.7) return undefined;
    if (y === 0) return radius > 2.5 ? 'stone_brick_slab' : undefined;
    return radius > 2.5 ? 'stone_bricks' : 'water';
  });
  centre.fill([0, -1, 0], [0, 2, 0], 'chiseled_stone_bricks');
  centre.fill([-1, 3, -1], [1, 3, 1], 'smooth_stone_slab');
  centre.set([0, 3, 0], 'sea_lantern');
}

function marketStall(site: Site, colour: string, random: Random): void {
  for (const x of [-2, 2]) for (const z of [-1, 1]) site.fill([x, 0, z], [x, 2, z], 'oak_fence');
  site.paint([-1, 0, -1], [1, 0, -1], () => random.pick(['melon', 'pumpkin', 'hay_block', 'barrel']));
  site.paint([-2, 3, -1], [2, 3, 1], (x) => (x % 2 === 0 ? `${colour}_wool` : 'white_wool'));
}

/** Paving, lamps, and the market square with its fountain. */
export function layStreets(centre: Site, random: Random): void {
  const reach = RING_ROAD.to;
  centre.paint([-reach, -1, -reach], [reach, -1, reach], (x, _, z) => paving(x, z, random));
  fountain(centre);
  for (const [turns, side] of centre.sides().entries()) {
    marketStall(side.at([8, 0, 9]), AWNINGS[turns]!, random);
    for (const z of [SQUARE, LANE.to + 1, RING_ROAD.from - 1]) {
      for (const x of [-MAIN_STREET - 1, MAIN_STREET + 1]) lamp(side.at([x, 0, z]));
    }
    lamp(side.at([LANE.to + 1, 0, LANE.to + 1]));
  }
}

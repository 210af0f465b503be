import type { Random } from '../random';
import { gableRoof, ROOFING } from './roofs';
import type { Site } from './site';

const STOREY = 4;

const STYLES = [
  { base: 'cobblestone', wall: 'white_concrete', timber: 'dark_oak_log', door: 'dark_oak_door', roof: ROOFING.tile },
  { base: 'stone_bricks', wall: 'smooth_sandstone', timber: 'spruce_log', door: 'spruce_door', roof: ROOFING.slate },
  { base: 'cobblestone', wall: 'birch_planks', timber: 'oak_log', door: 'oak_door', roof: ROOFING.clay },
  { base: 'bricks', wall: 'white_terracotta', timber: 'dark_oak_log', door: 'oak_door', roof: ROOFING.shingle },
  { base: 'stone_bricks', wall: 'calcite', timber: 'spruce_log', door: 'spruce_door', roof: ROOFING.crimson },
  { base: 'andesite', wall: 'smooth_sandstone', timber: 'oak_log', door: 'oak_door', roof: ROOFING.tile },
  { base: 'cobblestone', wall: 'calcite', timber: 'dark_oak_log', door: 'birch_door', roof: ROOFING.verdigris },
] as const;

type Style = (typeof STYLES)[number];

export interface HousePlan {
  /** From the door to each side wall. Every house is seven blocks deep. */
  readonly halfWidth: number;
  readonly storeys: 1 | 2;
}

/** One wall of one storey, `distance` north of the site's origin: plaster between timbers, with windows. */
function facade(site: Site, halfLength: number, distance: number, style: Style): void {
  const z = -distance;
  site.fill([-halfLength, 0, z], [halfLength, STOREY - 2, z], style.wall);
  site.fill([-halfLength, STOREY - 1, z], [halfLength, STOREY - 1, z], `${style.timber}[axis=x]`);
  for (const side of [-1, 1]) {
    site.fill([side * halfLength, 0, z], [side * halfLength, STOREY - 1, z], style.timber);
    site.set([side * Math.max(2, halfLength - 2), 1, z], 'glass_pane[east=true,west=true]');
  }
}

function storey(centre: Site, halfWidth: number, style: Style): void {
  for (const [turns, side] of centre.sides().entries()) {
    if (turns % 2 === 0) facade(side, halfWidth, 3, style);
    else facade(side, 3, halfWidth, style);
  }
  centre.fill([1 - halfWidth, -1, -2], [halfWidth - 1, -1, 2], 'spruce_planks');
}

/** A flight along the back wall, through a well in the floor above. */
function staircase(centre: Site): void {
  centre.fill([-2, STOREY - 1, 2], [1, STOREY - 1, 2], 'air');
  for (let step = 0; step < STOREY; step++) centre.set([step - 2, step, 2], 'oak_stairs[facing=east]');
}

function furnish(centre: Site, halfWidth: number, random: Random): void {
  const bed = `${random.pick(['red', 'blue', 'green', 'yellow'])}_bed`;
  centre.set([halfWidth - 1, 0, -2], `${bed}[facing=north,part=head]`);
  centre.set([halfWidth - 1, 0, -1], `${bed}[facing=north,part=foot]`);
  centre.set([1 - halfWidth, 0, -2], random.pick(['crafting_table', 'bookshelf', 'barrel']));
  centre.set([1 - halfWidth, 1, -2], 'lantern');
}

/** A timber-framed house whose door is at the site's origin and faces north. */
export function buildHouse(site: Site, { halfWidth, storeys }: HousePlan, random: Random): void {
  const style = random.pick(STYLES);
  const centre = site.at([0, 0, 3]);
  for (let level = 0; level < storeys; level++) storey(centre.at([0, level * STOREY, 0]), halfWidth, style);
  centre.walls([-halfWidth, 0, -3], [halfWidth, 0, 3], style.base);
  if (storeys === 2) staircase(centre);
  furnish(centre, halfWidth, random);
  site.door([0, 0, 0], style.door);
  site.fill([0, -1, -1], [0, -1, 0], 'cobblestone');

  const eaves = centre.at([0, storeys * STOREY, 0]);
  // A square house may turn its gable to the street.
  const roof = halfWidth === 3 && random.chance(0.6) ? eaves.at([0, 0, 0], 1) : eaves;
  gableRoof(roof, halfWidth, 3, style.roof, style.wall);
  for (const end of [-halfWidth, halfWidth]) roof.set([end, 1, 0], 'glass_pane[north=true,south=true]');
  roof.fill([halfWidth - 1, 1, 2], [halfWidth - 1, 4, 2], style.base);
}

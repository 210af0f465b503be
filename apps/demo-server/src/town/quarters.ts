import type { Random } from '../random';
import { buildTower } from './defences';
import { buildHouse } from './houses';
import { plantTree, sowField, sowFlowers } from './plants';
import { gableRoof, pyramidRoof, ROOFING } from './roofs';
import type { Site } from './site';

/** Where feet stand at the top of the watchtower, above the street. */
export const LOOKOUT = 14;
/** The middle of each quarter's outer plot, along both axes. A plot is fifteen blocks square. */
export const PLOT = 32;

const [NORTH, EAST, SOUTH, WEST] = [0, 1, 2, 3];

function watchtower(plot: Site, random: Random): void {
  plot.paint([-5, -1, -7], [5, -1, 5], () => random.pick(['gravel', 'coarse_dirt', 'dirt_path']));
  buildTower(plot, LOOKOUT, ROOFING.crimson, random);
  for (const x of [-5, 5]) {
    plot.set([x, 0, -5], 'hay_block');
    plot.set([x, 1, -5], 'target');
  }
}

function chapel(plot: Site): void {
  const nave = plot.at([0, 0, 2], 1);
  nave.walls([-4, 0, -4], [4, 5, 4], 'smooth_sandstone');
  nave.fill([-3, -1, -3], [3, -1, 3], 'polished_diorite');
  for (const x of [-2, 0, 2]) for (const z of [-4, 4]) nave.fill([x, 2, z], [x, 4, z], 'blue_stained_glass');
  gableRoof(nave.at([0, 6, 0]), 4, 4, ROOFING.verdigris, 'smooth_sandstone');

  const steeple = plot.at([0, 0, -4]);
  steeple.walls([-2, 0, -2], [2, 16, 2], 'smooth_sandstone');
  for (const side of steeple.sides()) {
    side.fill([2, 0, 2], [2, 16, 2], 'cut_sandstone');
    side.fill([0, 13, -2], [0, 15, -2], 'air');
    side.set([0, 10, -2], 'gold_block');
  }
  steeple.fill([-1, 12, -1], [1, 12, 1], 'spruce_planks');
  steeple.set([0, 13, 0], 'bell');
  steeple.fill([0, 0, 2], [0, 2, 2], 'air');
  steeple.door([0, 0, -2], 'dark_oak_door');
  steeple.fill([0, -1, -3], [0, -1, 2], 'polished_diorite');
  const peak = pyramidRoof(steeple.at([0, 17, 0]), 3, 3, ROOFING.verdigris);
  steeple.set([0, 17 + peak, 0], 'lightning_rod');
}

function park(plot: Site, random: Random): void {
  plot.paint([-4, -1, -3], [4, -1, 3], (x, _, z) => (Math.hypot(x / 1.3, z) < 3.1 ? 'water' : undefined));
  plot.set([-2, 0, 1], 'lily_pad');
  plot.set([2, 0, -1], 'lily_pad');
  plot.fill([0, 0, -4], [0, 0, 4], 'oak_slab');
  for (const side of plot.sides()) plantTree(side.at([5, 0, 5]), random.pick(['blossom', 'blossom', 'birch']), random);
}

function smallholding(plot: Site): void {
  sowField(plot.at([-6, 0, -6]), 6, 6, 'carrots');
  sowField(plot.at([1, 0, -6]), 6, 6, 'wheat');
  plot.fence([-6, 0, 1], [6, 0, 6], 'oak_fence');
  plot.set([0, 0, 1], 'oak_fence_gate[facing=south]');
  plot.fill([3, 0, 4], [4, 0, 4], 'hay_block');
  plot.set([4, 1, 4], 'hay_block');
}

/** The houses of the south-east quarter, as the site sees it: tall ones on the square, low ones on the lanes. */
function houses(quarter: Site, random: Random): void {
  const build = (x: number, z: number, facing: number, halfWidth: number, storeys: 1 | 2): void =>
    buildHouse(quarter.at([x, 0, z], facing), { halfWidth, storeys }, random);
  build(8, 14, NORTH, 3, 2);
  build(14, 8, WEST, 3, random.pick([1, 2]));
  build(PLOT, 5, NORTH, random.int(4, 5), random.pick([1, 2]));
  build(5, PLOT, WEST, random.int(4, 5), 1);
  build(PLOT - 2, 20, SOUTH, 3, 1);
  if (random.chance(0.5)) build(20, PLOT + 2, EAST, 3, 1);
  else sowField(quarter.at([14, 0, PLOT - 1]), 7, 8, random.pick(['wheat', 'potatoes']));

  plantTree(quarter.at([17, 0, 17]), 'oak', random);
  plantTree(quarter.at([PLOT + 5, 0, 17]), 'birch', random);
  plantTree(quarter.at([17, 0, PLOT - 5]), 'blossom', random);
}

/** Four quarters of houses, each with a landmark of its own on its outer plot. */
export function buildQuarters(centre: Site, random: Random): void {
  const landmarks = [park, smallholding, chapel, watchtower];
  for (const [turns, quarter] of centre.sides().entries()) {
    houses(quarter, random);
    landmarks[turns]!(quarter.at([PLOT, 0, PLOT]), random);
    sowFlowers(quarter, [4, 0, 4], [39, 0, 39], 0.14, random);
  }
}

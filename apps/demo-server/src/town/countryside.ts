import type { Random } from '../random';
import { buildHouse } from './houses';
import type { Land } from './land';
import { EDGE, MOAT, ringDistance, STREET_LEVEL } from './layout';
import { isOpenGrass, plantTree, sowField, sowFlowers, type TreeKind } from './plants';
import { pyramidRoof, ROOFING } from './roofs';
import type { Cell, Site } from './site';

/** One tree at most grows in each square of this many blocks. */
const TREE_SPACING = 6;
const MEADOW = MOAT.to + 4;

function windmill(site: Site): void {
  site.walls([-2, 0, -2], [2, 3, 2], 'cobblestone');
  site.walls([-2, 4, -2], [2, 10, 2], 'white_concrete');
  pyramidRoof(site.at([0, 11, 0]), 3, 1, ROOFING.shingle);
  site.door([0, 0, -2], 'oak_door');
  site.fill([0, 9, -4], [0, 9, -3], 'dark_oak_log[axis=z]');
  for (let out = 1; out <= 6; out++) {
    for (const [x, y] of [
      [1, 0],
      [0, 1],
      [-1, 0],
      [0, -1],
    ] as const) {
      site.set([x * out, 9 + y * out, -4], 'dark_oak_planks');
      if (out > 1) site.set([x * out - y, 9 + y * out + x, -4], 'white_wool');
    }
  }
}

/** Fields and farms on three sides of the moat. The meadow to the south stays clear, for `/nav` to build on. */
function farms(centre: Site, random: Random): void {
  for (const [turns, side] of centre.sides().entries()) {
    if (turns === 0) continue;
    for (const x of [-38, -25, 19])
      sowField(side.at([x, 0, MEADOW]), 12, 9, random.pick(['wheat', 'wheat', 'carrots']));
    if (turns === 3) windmill(side.at([38, 0, MEADOW + 4], 1));
    else buildHouse(side.at([6, 0, MEADOW + 4], 3), { halfWidth: 3, storeys: 1 }, random);
  }
}

function treeFor(height: number, random: Random): TreeKind {
  if (height + random.int(-2, 2) > 8) return 'spruce';
  return random.pick(['oak', 'oak', 'oak', 'birch']);
}

/** Farms around the moat, and woods and flowers on the hills. */
export function growCountryside(centre: Site, land: Land, random: Random): void {
  farms(centre, random);
  const above = (x: number, z: number): Cell => [x, land.heightAt(x, z) + 1 - STREET_LEVEL, z];
  for (let west = 4 - EDGE; west < EDGE - 4 - TREE_SPACING; west += TREE_SPACING) {
    for (let north = 4 - EDGE; north < EDGE - 4 - TREE_SPACING; north += TREE_SPACING) {
      const cell = above(west + random.int(0, TREE_SPACING - 2), north + random.int(0, TREE_SPACING - 2));
      const [x, y, z] = cell;
      if (ringDistance(x, z) < MEADOW + 14 || !isOpenGrass(centre, cell)) continue;
      if (random.chance(0.08 + Math.max(0, land.woodedness(x, z))))
        plantTree(centre.at(cell), treeFor(y, random), random);
    }
  }
  for (let x = -EDGE; x < EDGE; x++) {
    for (let z = -EDGE; z < EDGE; z++) {
      if (random.chance(land.woodedness(x, z) < -0.5 ? 0.08 : 0.01))
        sowFlowers(centre, above(x, z), above(x, z), 1, random);
    }
  }
}

import type { Site } from './site';

/** The stairs, slab and whole block of one roofing material. */
export interface Roofing {
  readonly stairs: string;
  readonly slab: string;
  readonly block: string;
}

const roofing = (stem: string, block: string): Roofing => ({ stairs: `${stem}_stairs`, slab: `${stem}_slab`, block });

export const ROOFING = {
  tile: roofing('brick', 'bricks'),
  slate: roofing('deepslate_tile', 'deepslate_tiles'),
  shingle: roofing('spruce', 'spruce_planks'),
  clay: roofing('acacia', 'acacia_planks'),
  verdigris: roofing('oxidized_cut_copper', 'oxidized_cut_copper'),
  crimson: roofing('red_nether_brick', 'red_nether_bricks'),
} as const;

/**
 * A pitched roof whose ridge runs east to west through the site's origin, over walls that stand `halfLength` and
 * `halfSpan` from it. The eaves overhang by a block, and `gable` fills the ends.
 */
export function gableRoof(site: Site, halfLength: number, halfSpan: number, roof: Roofing, gable: string): void {
  for (const side of [site, site.at([0, 0, 0], 2)]) {
    for (let y = 0; y <= halfSpan; y++) {
      const z = y - halfSpan - 1;
      side.fill([-halfLength - 1, y, z], [halfLength + 1, y, z], `${roof.stairs}[facing=south]`);
      side.fill([halfLength, y, z + 1], [halfLength, y, -z - 1], gable);
    }
  }
  site.fill([-halfLength - 1, halfSpan, 0], [halfLength + 1, halfSpan, 0], roof.block);
  site.fill([-halfLength - 1, halfSpan + 1, 0], [halfLength + 1, halfSpan + 1, 0], roof.slab);
}

/** A four-sided roof that rises `pitch` blocks for each one inwards, to a point. Returns the height of that point. */
export function pyramidRoof(site: Site, radius: number, pitch: number, roof: Roofing): number {
  let y = 0;
  for (let reach = radius; reach > 0; reach--, y++) {
    for (let course = 1; course < pitch && reach < radius; course++, y++) {
      site.walls([-reach, y, -reach], [reach, y, reach], roof.block);
    }
    for (const side of site.sides()) {
      side.fill([1 - reach, y, -reach], [reach - 1, y, -reach], `${roof.stairs}[facing=south]`);
      side.set([reach, y, -reach], `${roof.stairs}[facing=south,shape=outer_right]`);
    }
  }
  site.fill([0, y - 1, 0], [0, y + pitch - 1, 0], roof.block);
  return y + pitch;
}

/** A pole with a pennant flying east, wherever the site faces: the wind is the same all over town. */
export function flag(site: Site, colour: string): void {
  site.fill([0, 0, 0], [0, 2, 0], 'dark_oak_fence');
  const { x, y, z } = site.toWorld([0, 2, 0]);
  site.world.fill({ x: x + 1, y, z }, { x: x + 2, y, z }, `${colour}_wool`);
}

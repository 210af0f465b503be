import type { Random } from '../random';
import type { Cell, Site } from './site';

const FLOWERS = ['poppy', 'dandelion', 'cornflower', 'oxeye_daisy', 'allium', 'red_tulip', 'pink_tulip', 'fern'];

/** A round of leaves, with a ragged edge. */
function leafLayer(site: Site, y: number, radius: number, leaves: string, random: Random): void {
  const reach = Math.ceil(radius);
  site.paint([-reach, y, -reach], [reach, y, reach], (x, _, z) =>
    Math.hypot(x, z) <= radius + random.next() * 0.35 && site.isAir([x, y, z])
      ? `${leaves}[persistent=true]`
      : undefined,
  );
}

/** `radii` are those of the crown's layers, from the bottom up; `bare` is the height of the trunk below them. */
const TREES = {
  oak: { log: 'oak_log', leaves: 'oak_leaves', bare: 3, radii: [2.1, 2.9, 2.7, 2, 1] },
  birch: { log: 'birch_log', leaves: 'birch_leaves', bare: 3, radii: [1.4, 2, 2, 1.4, 1, 0] },
  spruce: { log: 'spruce_log', leaves: 'spruce_leaves', bare: 2, radii: [2.9, 2, 1, 2.1, 1.4, 1, 1, 0, 0] },
  blossom: { log: 'dark_oak_log', leaves: 'flowering_azalea_leaves', bare: 2, radii: [2, 2.2, 1.4] },
} as const;

export type TreeKind = keyof typeof TREES;

export function plantTree(site: Site, kind: TreeKind, random: Random): void {
  const { log, leaves, radii } = TREES[kind];
  const bare = TREES[kind].bare + random.int(0, 1);
  site.fill([0, 0, 0], [0, bare + Math.floor(radii.length / 2), 0], log);
  for (const [layer, radius] of radii.entries()) leafLayer(site, bare + layer, radius, leaves, random);
}

/** Sows flowers on whatever open grass lies between the corners. */
export function sowFlowers(site: Site, from: Cell, to: Cell, density: number, random: Random): void {
  site.paint(from, to, (x, y, z) =>
    random.chance(density) && isOpenGrass(site, [x, y, z]) ? random.pick(FLOWERS) : undefined,
  );
}

export function isOpenGrass(site: Site, [x, y, z]: Cell): boolean {
  return site.isAir([x, y, z]) && site.world.getBlock(site.toWorld([x, y - 1, z]))?.includes('grass_block') === true;
}

/** Rows of a ripe crop inside a log border, `width` by `depth` from the site's origin. */
export function sowField(site: Site, width: number, depth: number, crop: string): void {
  site.fill([0, -1, 0], [width - 1, -1, depth - 1], 'stripped_oak_log');
  site.fill([1, -1, 1], [width - 2, -1, depth - 2], 'farmland[moisture=7]');
  site.fill([1, 0, 1], [width - 2, 0, depth - 2], `${crop}[age=7]`);
}

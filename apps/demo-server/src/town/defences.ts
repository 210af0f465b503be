import type { Random } from '../random';
import { MOAT, WALL } from './layout';
import { flag, pyramidRoof, ROOFING, type Roofing } from './roofs';
import type { Cell, Site } from './site';

/** Where feet stand on the wall, above the street. */
export const RAMPART = 5;
const MIDDLE = (WALL.from + WALL.to) / 2;

function masonry(site: Site, from: Cell, to: Cell, random: Random): void {
  site.paint(from, to, (_x, y) => {
    if (random.chance(y < 2 ? 0.25 : 0.05)) return 'mossy_stone_bricks';
    return random.chance(0.12) ? 'cracked_stone_bricks' : 'stone_bricks';
  });
}

/** A hollow tower, seven blocks square, with a ladder on its south wall up to a roofed lookout `height` above the door. */
export function buildTower(site: Site, height: number, roof: Roofing, random: Random): void {
  masonry(site, [-3, 0, -3], [3, height, 3], random);
  site.fill([-2, 0, -2], [2, height, 2], 'air');
  site.fill([-2, height - 1, -2], [2, height - 1, 2], 'spruce_planks');
  site.fill([1, 0, 2], [1, height - 1, 2], 'ladder[facing=north]');
  for (const side of site.sides()) {
    side.fill([3, height + 1, 3], [3, height + 3, 3], 'spruce_log');
    side.fill([-3, height - 1, -4], [3, height - 1, -4], 'stone_brick_stairs[facing=south,half=top]');
    side.set([-1, height - 3, -3], 'iron_bars[east=true,west=true]');
  }
  site.door([0, 0, -3], 'spruce_door');
  const peak = pyramidRoof(site.at([0, height + 4, 0]), 4, 2, roof);
  flag(site.at([0, height + 4 + peak, 0]), 'red');
}

function curtainWall(side: Site, random: Random): void {
  masonry(side, [-MIDDLE, 0, -WALL.to], [MIDDLE, RAMPART - 1, -WALL.from], random);
  side.paint([-MIDDLE, RAMPART, -WALL.to], [MIDDLE, RAMPART + 1, -WALL.to], (x, y) =>
    y === RAMPART || x % 2 === 0 ? 'stone_bricks' : undefined,
  );
  for (const x of [-32, -18, 18, 32]) {
    masonry(side, [x, 0, -WALL.to - 1], [x, 2, -WALL.to - 1], random);
    side.set([x, 3, -WALL.to - 1], 'stone_brick_stairs[facing=south]');
  }
  const inside = 1 - WALL.from;
  for (let step = 0; step < RAMPART; step++) {
    side.fill([8 + step, 0, inside], [8 + RAMPART, step, inside], 'stone_bricks');
    side.set([8 + step, step, inside], 'stone_brick_stairs[facing=east]');
  }
}

function gatehouse(side: Site, random: Random): void {
  side.fill([-2, 0, -WALL.to], [2, 3, -WALL.from], 'air');
  side.fill([-2, -1, -WALL.to], [2, -1, -WALL.from], 'cobblestone');
  for (const hand of [-1, 1]) {
    const arch = `stone_brick_stairs[half=top,facing=${hand < 0 ? 'west' : 'east'}]`;
    side.fill([hand * 2, 3, -WALL.to], [hand * 2, 3, -WALL.from], arch);
    const turret = side.at([hand * 4, 0, -WALL.to - 1]);
    masonry(turret, [-1, 0, -1], [1, RAMPART + 3, 1], random);
    turret.fill([0, 4, -1], [0, 6, -1], 'red_wool');
    pyramidRoof(turret.at([0, RAMPART + 4, 0]), 2, 2, ROOFING.slate);
  }
}

function bridge(side: Site): void {
  const [near, far] = [1 - MOAT.from, -1 - MOAT.to];
  side.fill([-2, -1, -WALL.to], [2, -1, near], 'cobblestone');
  side.fill([-3, 0, near], [3, 0, far], 'spruce_planks');
  for (const z of [near, far]) side.fill([-2, 0, z], [2, 0, z], 'spruce_slab');
  for (const x of [-3, 3]) {
    side.fence([x, 1, far], [x, 1, near], 'spruce_fence');
    for (const z of [near, far]) {
      side.fill([x, 0, z], [x, 1, z], 'stone_bricks');
      side.set([x, 2, z], 'lantern');
    }
  }
}

/** The tower on the north-east corner: solid up to the rampart, which passes through it. */
function cornerTower(side: Site, random: Random): void {
  const tower = side.at([MIDDLE, 0, -MIDDLE], 2);
  buildTower(tower, 11, ROOFING.slate, random);
  masonry(tower, [-3, 0, -3], [3, RAMPART - 1, 3], random);
  for (const [x, z] of [
    [0, -3],
    [3, 0],
  ] as const) {
    tower.fill([x, RAMPART, z], [x, RAMPART + 2, z], 'air');
  }
}

/** The wall, with a gate, a bridge and a stair on each side and a tower at each corner. */
export function buildDefences(centre: Site, random: Random): void {
  for (const side of centre.sides()) curtainWall(side, random);
  for (const side of centre.sides()) {
    gatehouse(side, random);
    bridge(side);
    cornerTower(side, random);
  }
}

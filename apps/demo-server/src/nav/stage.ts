import type { Point, VoxelWorld } from '@mobwise/world-core';
import { type Bounds, boundsOf } from '../core/bounds';
import type { Instance } from '../core/instance';
import type { Mob } from '../core/mob';
import { Site } from '../town/site';
import { type Column, skyline, spiral } from '../world/ground';
import { type CellEdit, recordEdit, revert } from '../world/undo';

/** The floor inside the fence runs this far each way from the middle, and a course may rise this high. */
export const STAGE = { x: 12, z: 7, height: 10 } as const;
/** The floor is raised on legs, so that it buries nothing and guards walk on beneath it. */
const LEGS = 3;
const SEARCH = { radius: 60, step: 6 };

/** The middle of a floor that clears everything under it, as low and as near as can be had. */
function chooseSpot(world: VoxelWorld, near: Point): Point {
  const heights = new Map<string, number>();
  const heightAt = (x: number, z: number): number => {
    const key = `${x},${z}`;
    // A void or the edge of the save counts as level with home.
    if (!heights.has(key)) heights.set(key, Math.ceil(skyline(world, x, z)?.y ?? near.y));
    return heights.get(key)!;
  };
  const highestAround = (centre: Column, step: number): number => {
    let highest = world.minY;
    for (let x = -STAGE.x - 3; x <= STAGE.x + 3; x += step) {
      for (let z = -STAGE.z - 2; z <= STAGE.z + 2; z += step)
        highest = Math.max(highest, heightAt(centre.x + x, centre.z + z));
    }
    return highest;
  };
  const { centre } = [...spiral(SEARCH.radius, SEARCH.step)]
    .map(({ x, z }) => ({ centre: { x: Math.floor(near.x) + x, z: Math.floor(near.z) + z }, away: Math.hypot(x, z) }))
    .filter(({ centre, away }) => away === 0 || world.isLoaded({ ...centre, y: near.y }))
    .map(({ centre, away }) => ({ centre, drawback: Math.max(near.y, highestAround(centre, 3)) + away / 8 }))
    .reduce((a, b) => (b.drawback < a.drawback ? b : a));
  const y = Math.min(highestAround(centre, 1) + LEGS + 1, world.minY + world.height - STAGE.height - 1);
  return { ...centre, y: Math.max(y, world.minY + LEGS + 1) };
}

/** Whatever stands on the floor goes with it, or it would hang in the air. What a user built underneath stays. */
function dismantle(world: VoxelWorld, edits: readonly CellEdit[], floorY: number): void {
  for (const { cell, before } of edits) if (cell.y >= floorY) world.setBlock(cell, before);
  revert(
    world,
    edits.filter(({ cell }) => cell.y < floorY),
  );
}

/** Where `/nav` puts on one show at a time. Whatever a show builds, spawns or schedules, `clear` undoes. */
export class Stage {
  private spot: Point | undefined;
  private readonly undo: (() => void)[] = [];

  constructor(
    readonly instance: Instance,
    private readonly near: Point,
  ) {}

  get isClear(): boolean {
    return this.undo.length === 0;
  }

  /** Lays a fenced floor and builds on it. The site's origin is where feet stand in the middle. */
  build(scenery: (site: Site) => void): Site {
    const { world } = this.instance;
    this.spot ??= chooseSpot(world, this.near);
    const site = new Site(world, this.spot);
    const [x, z] = [STAGE.x + 1, STAGE.z + 1];
    const bounds = boundsOf([site.toWorld([-x, -LEGS - 1, -z]), site.toWorld([x, STAGE.height, z])]);
    this.loadChunks(bounds);
    const construct = (): void => {
      site.fill([-x, 0, -z], [x, STAGE.height, z], 'air');
      site.fill([-x, -1, -z], [x, -1, z], 'birch_planks');
      site.walls([-x, -1, -z], [x, -1, z], 'dark_oak_planks');
      site.fence([-x, 0, -z], [x, 0, z], 'dark_oak_fence');
      for (const legX of [-x, x])
        for (const legZ of [-z, z]) site.fill([legX, -LEGS - 1, legZ], [legX, -1, legZ], 'dark_oak_log');
      scenery(site);
    };
    const edits = recordEdit(world, bounds, () => this.instance.edit(bounds, construct));
    const floorY = this.spot.y - 1;
    this.onClear(() => this.instance.edit(bounds, () => dismantle(world, edits, floorY)));
    return site;
  }

  cast<M extends Mob>(mobs: M[]): M[] {
    for (const mob of mobs) this.instance.spawn(mob);
    this.onClear(() => this.instance.remove(mobs));
    return mobs;
  }

  onClear(step: () => void): void {
    this.undo.push(step);
  }

  clear(): void {
    for (const step of this.undo.splice(0).reverse()) step();
  }

  /** A tiny save may be smaller than the stage. */
  private loadChunks({ min, max }: Bounds): void {
    const { world } = this.instance;
    for (let x = min.x >> 4; x <= max.x >> 4; x++) {
      for (let z = min.z >> 4; z <= max.z >> 4; z++) {
        if (world.isLoaded({ x: x * 16, y: min.y, z: z * 16 })) continue;
        world.setChunk(x, z, []);
        this.onClear(() => world.unloadChunk(x, z));
      }
    }
  }
}

import { type BlockReader, BoxQuery, SURFACE_OF_STATE, Surface, Trait } from '@mobwise/world-core/internal';
import type { MovingBox } from './moving-box';

/** A swimmer heaves itself up a bank if it would be clear of the water this much higher. */
const BANK_REACH = 0.6;

// biome-ignore format: staying put, the four sides, then the corners
const WAYS_OUT = [[0, 0], [1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [1, -1], [-1, 1], [-1, -1]] as const;

const region = new BoxQuery();

/** The surface that the feet are sunk in, or else the one within half a block under them. */
export function surfaceUnder(blocks: BlockReader, { position }: MovingBox): number {
  const x = Math.floor(position.x) | 0;
  const y = Math.floor(position.y) | 0;
  const z = Math.floor(position.z) | 0;
  const surface = SURFACE_OF_STATE[blocks.stateAt(x, y, z)]!;
  return surface !== Surface.PLAIN || position.y - y > 0.5 ? surface : SURFACE_OF_STATE[blocks.stateAt(x, y - 1, z)]!;
}

export function touchesWater(blocks: BlockReader, body: MovingBox): boolean {
  region.enclose(body);
  return (region.traits(blocks) & Trait.WATER) !== 0;
}

/** Moves a body that has grown by up to `growth` blocks in width out of the walls beside it, if there is room. */
export function makeRoom(blocks: BlockReader, body: MovingBox, growth: number): void {
  const { position } = body;
  const { x, z } = position;
  for (const [dx, dz] of WAYS_OUT) {
    position.x = x + (dx * growth) / 2;
    position.z = z + (dz * growth) / 2;
    region.enclose(body);
    if (!region.isObstructed(blocks)) return;
  }
  position.x = x;
  position.z = z;
}

/** Whether a swimmer that began the tick at `from.y` is near enough to the surface to climb out. */
export function canClimbOut(blocks: BlockReader, body: MovingBox, from: { readonly y: number }): boolean {
  const { velocity } = body;
  const lift = velocity.y + BANK_REACH + from.y - body.position.y;
  region.enclose(body);
  region.minX += velocity.x;
  region.maxX += velocity.x;
  region.minY += lift;
  region.maxY += lift;
  region.minZ += velocity.z;
  region.maxZ += velocity.z;
  if (region.traits(blocks) & Trait.WATER) return false;
  if (!region.isObstructed(blocks)) return true;
  // Under a low roof there is room only with the feet level with the bank, and a bobbing body could miss that for ever.
  const spare = region.minY - Math.floor(region.minY);
  region.minY -= spare;
  region.maxY -= spare;
  return region.minY > body.position.y && !region.isObstructed(blocks);
}

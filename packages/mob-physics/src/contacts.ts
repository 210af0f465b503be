import { type BlockReader, Region, SURFACE_OF_STATE, Surface, Trait } from '@mobwise/world-core/internal';
import type { Body } from './body';

/** A swimmer heaves itself up a bank if it would be clear of the water this much higher. */
const BANK_REACH = 0.6;

const region = new Region();

/** The surface that the feet are sunk in, or else the one within half a block under them. */
export function surfaceUnder(blocks: BlockReader, { position }: Body): number {
  const x = Math.floor(position.x) | 0;
  const y = Math.floor(position.y) | 0;
  const z = Math.floor(position.z) | 0;
  const surface = SURFACE_OF_STATE[blocks.stateAt(x, y, z)]!;
  return surface !== Surface.PLAIN || position.y - y > 0.5 ? surface : SURFACE_OF_STATE[blocks.stateAt(x, y - 1, z)]!;
}

export function touchesCobweb(blocks: BlockReader, body: Body): boolean {
  region.enclose(body);
  return (region.traits(blocks) & Trait.COBWEB) !== 0;
}

/** Whether a swimmer that began the tick at `from.y` is near enough to the surface to climb out. */
export function canClimbOut(blocks: BlockReader, body: Body, from: { readonly y: number }): boolean {
  const { velocity } = body;
  const lift = velocity.y + BANK_REACH + from.y - body.position.y;
  region.enclose(body);
  region.minX += velocity.x;
  region.maxX += velocity.x;
  region.minY += lift;
  region.maxY += lift;
  region.minZ += velocity.z;
  region.maxZ += velocity.z;
  return (region.traits(blocks) & Trait.WATER) === 0 && !region.isObstructed(blocks);
}

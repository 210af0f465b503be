import {
  type BlockReader,
  CEILING_GRIP_REACH,
  Region,
  SURFACE_OF_STATE,
  Surface,
  Trait,
  WALL_GRIP_REACH,
} from '@mobwise/world-core/internal';
import type { Body } from './body';

/** Lets a climber keep its hold between two places that each have one, as round an outside corner. */
const GRIP_SLACK = 0.5;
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

/** Whether a wall or a ceiling is within a climber's reach. The top of a wall counts from a block above it. */
export function hasGrip(blocks: BlockReader, body: Body): boolean {
  const reach = WALL_GRIP_REACH + GRIP_SLACK;
  region.enclose(body);
  region.minX -= reach;
  region.maxX += reach;
  region.minZ -= reach;
  region.maxZ += reach;
  region.minY -= 1 + GRIP_SLACK;
  region.maxY += CEILING_GRIP_REACH + GRIP_SLACK;
  return region.isObstructed(blocks);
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

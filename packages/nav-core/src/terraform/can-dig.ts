import type { Point, VoxelWorld } from '@mobwise/world-core';
import { refuse, requirePoint, storeOf } from '@mobwise/world-core/internal';
import { type DigOptions, digFault } from '../request/terraform';
import { DigRules } from './dig-rules';

/** The box that a cost function is told of, since no mob is asking. */
const PLAYER = { width: 0.6, height: 1.8 };

/**
 * Whether a route with these options could dig the block as the world is now: it can be broken, nothing protects it,
 * and digging it lets in no fluid and brings down no sand. Throws if the options are invalid.
 */
export function canDig(world: VoxelWorld, cell: Point, options: DigOptions = {}): boolean {
  const blocks = storeOf(world);
  requirePoint(cell, 'cell');
  refuse(digFault('options', options));
  const rules = new DigRules(blocks, blocks, PLAYER, options);
  const [x, y, z] = [Math.floor(cell.x), Math.floor(cell.y), Math.floor(cell.z)];
  return Number.isFinite(rules.ticksAt(x, y, z, 0)) && Number.isFinite(rules.surchargeAt(x, y, z, 0, false));
}

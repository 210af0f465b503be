import { createRequire } from 'node:module';
import type { Point, VoxelWorld } from '@mobwise/world-core';
import { prismarineCopy } from '../../prismarine-copy';
import type { Pair } from './workloads';

const require = createRequire(import.meta.url);
const AStar = require('mineflayer-pathfinder/lib/astar');
const Move = require('mineflayer-pathfinder/lib/move');
const Movements = require('mineflayer-pathfinder/lib/movements');
const { GoalBlock } = require('mineflayer-pathfinder/lib/goals');

export const PEER = 'mineflayer-pathfinder';
const SEARCH_RADIUS = 24;

/** Searches for one pair, reads every node, and says whether it was solved. */
export type PeerSearch = (pair: Pair) => boolean;

/** The peer's own A* and movements, with no time slicing, digging, placing, parkour or entity detection. */
export function peerOn(source: VoxelWorld): PeerSearch {
  const { registry, world } = prismarineCopy(source);
  const bot = {
    registry,
    entities: {},
    game: { minY: source.minY },
    inventory: { items: () => [] },
    blockAt: (position: Point) => world.getBlock(position),
  };
  const movements = Object.assign(new Movements(bot), {
    canDig: false,
    allow1by1towers: false,
    allowParkour: false,
    allowEntityDetection: false,
    scafoldingBlocks: [],
  });
  return ([start, goal]) => {
    const from = new Move(start.x, Math.ceil(start.y), start.z, 0, 0);
    const to = new GoalBlock(goal.x, Math.ceil(goal.y), goal.z);
    const { status, path } = new AStar(from, movements, to, Infinity, Infinity, SEARCH_RADIUS).compute();
    return status === 'success' && (path as Point[]).every(({ x, y, z }) => Number.isFinite(x + y + z));
  };
}

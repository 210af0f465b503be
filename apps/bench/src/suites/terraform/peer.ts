import { createRequire } from 'node:module';
import type { Point } from '@mobwise/world-core';
import { prismarineCopy } from '../../prismarine-copy';
import type { Problem } from './problems';
import type { Site } from './site';

const require = createRequire(import.meta.url);
const AStar = require('mineflayer-pathfinder/lib/astar');
const Move = require('mineflayer-pathfinder/lib/move');
const Movements = require('mineflayer-pathfinder/lib/movements');
const { GoalBlock } = require('mineflayer-pathfinder/lib/goals');
const { pathfinder } = require('mineflayer-pathfinder');

interface EditableCopy {
  readonly registry: Record<'blocksByName' | 'itemsByName', Record<string, { id: number; defaultState: number }>>;
  readonly world: {
    getBlock(position: Point): unknown;
    getBlockStateId(position: Point): number;
    getColumn(x: number, z: number): { setBlockStateId(position: Point, id: number): void };
  };
}

/** The peer's own default, in milliseconds. */
const THINK_TIMEOUT = 5000;

/**
 * The peer's own A*, movements and choice of tool, on a copy of the site that follows its changes. Everything is at its
 * default but time slicing and entity detection, which are off. The search returns whether it solved the problem.
 */
export function peerOn(site: Site, tools: readonly string[], blocks: number): (problem: Problem) => boolean {
  const { registry, world } = prismarineCopy(site.world) as unknown as EditableCopy;
  const undo: [cell: Point, id: number][] = [];
  const write = ({ x, y, z }: Point, id: number): void =>
    world.getColumn(x >> 4, z >> 4).setBlockStateId({ x: x & 15, y, z: z & 15 }, id);
  site.copy = {
    set(cell, name) {
      undo.push([cell, world.getBlockStateId(cell)]);
      write(cell, registry.blocksByName[name]!.defaultState);
    },
    restore() {
      for (const [cell, id] of undo.splice(0).reverse()) write(cell, id);
    },
  };
  const items = [...tools, 'cobblestone'].map((name) => ({
    name,
    type: registry.itemsByName[name]!.id,
    count: blocks,
  }));
  const bot = {
    registry,
    entity: { effects: {} },
    entities: {},
    game: { minY: site.world.minY },
    inventory: { items: () => items },
    blockAt: (position: Point) => world.getBlock(position),
    on() {},
  };
  pathfinder(bot);
  const movements = Object.assign(new Movements(bot), { allowEntityDetection: false });
  return ({ start, goal }) => {
    const from = new Move(start.x, start.y, start.z, blocks, 0);
    const to = new GoalBlock(goal.x, goal.y, goal.z);
    return new AStar(from, movements, to, THINK_TIMEOUT, Infinity).compute().status === 'success';
  };
}

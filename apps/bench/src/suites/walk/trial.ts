import { Body, setDoor } from '@mobwise/mob-physics';
import { EntityPathfinder, type PathResult } from '@mobwise/nav-core';
import type { NavigationSystem } from '@mobwise/nav-system';
import { boxCollides, type Point, type VoxelWorld } from '@mobwise/world-core';
import { MOBS } from './mobs';
import { nominalTicks } from './nominal-time';

/** All that it takes to walk a route again. */
export interface WalkCase {
  readonly site: string;
  readonly mob: string;
  readonly start: Point;
  readonly goal: Point;
}

export interface Trial {
  readonly ticks: number;
  readonly nominalTicks: number;
  /** The first rule that the walk broke. */
  readonly fault: string | undefined;
}

export const TIME_ALLOWANCE = 1.5;
const LIMITS = { maxPathLength: 96, maxVisited: 6000 };
const BURNING = /:(lava|fire|soul_fire)(\[|$)/;

const pathfinder = new EntityPathfinder();

export function search(world: VoxelWorld, { mob, start, goal }: WalkCase): PathResult {
  const { box, mode, profile, capabilities } = MOBS[mob]!;
  return pathfinder.findPath({ world, start, goal, box, mode, profile, capabilities, limits: LIMITS });
}

function isBurning({ world, position, box }: Body): boolean {
  const half = box.width / 2 - 1e-3;
  for (let x = Math.floor(position.x - half); x < position.x + half; x++) {
    for (let z = Math.floor(position.z - half); z < position.z + half; z++) {
      for (let y = Math.floor(position.y + 1e-3); y < position.y + box.height - 1e-3; y++) {
        if (BURNING.test(world.getBlock({ x, y, z }) ?? '')) return true;
      }
    }
  }
  return false;
}

/** Sends a mob along a route that was found, and leaves the world as it was. */
export function walk(
  world: VoxelWorld,
  navigation: NavigationSystem,
  { mob: name, goal }: WalkCase,
  { nodes }: PathResult,
  trace?: (line: string) => void,
): Trial {
  const mob = MOBS[name]!;
  const { box, mode, profile, capabilities, speed } = mob;
  const opened: Point[] = [];
  const onDoor = (cell: Point, open: boolean): boolean => opened.push(cell) > 0 && setDoor(world, cell, open);
  const body = new Body({ world, position: nodes[0]!, box, mode, speed, stepHeight: capabilities.stepHeight, onDoor });
  const controller = navigation.controller(body, { mode, profile, capabilities, limits: LIMITS });
  const nominal = nominalTicks(world, mob, nodes);
  let fault: string | undefined;
  controller.on('replan', ({ reason }) => {
    if (reason !== 'NEW_TARGET') fault ??= `replanned (${reason})`;
  });

  let ticks = 0;
  controller.moveTo(goal);
  for (; controller.active && fault === undefined && ticks < 3 * nominal; ticks++) {
    controller.tick();
    body.tick();
    if (boxCollides(world, body.position, box)) fault = 'inside a block';
    else if (isBurning(body)) fault = 'in lava or fire';
    trace?.(`${ticks}: ${describe(body.position)} to ${JSON.stringify(controller.route[controller.routeIndex])}`);
  }
  const end = nodes.at(-1)!;
  const miss = Math.hypot(body.position.x - end.x, body.position.y - end.y, body.position.z - end.z);
  if (ticks > TIME_ALLOWANCE * nominal) fault ??= `slow (${ticks} ticks against ${Math.round(nominal)})`;
  if (controller.state !== 'COMPLETED' || miss > 1) fault ??= `${controller.state}, ${miss.toFixed(1)} from the end`;
  controller.close();
  for (const cell of opened) setDoor(world, cell, false);
  return { ticks, nominalTicks: nominal, fault: fault && `${fault} at ${describe(body.position)}` };
}

function describe({ x, y, z }: Point): string {
  return [x, y, z].map((coordinate) => coordinate.toFixed(3)).join(' ');
}

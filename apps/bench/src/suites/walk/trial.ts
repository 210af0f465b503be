import { Body, setDoor } from '@mobwise/mob-physics';
import { EntityPathfinder, type PathResult } from '@mobwise/nav-core';
import type { NavigationSystem } from '@mobwise/nav-system';
import type { Point, VoxelWorld } from '@mobwise/world-core';
import { MOBS } from './mobs';
import { nominalTicks } from './nominal-time';
import { Plates } from './redstone';
import { Referee } from './referee';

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
  readonly isHarmed: boolean;
}

export const TIME_ALLOWANCE = 1.5;
const LIMITS = { maxPathLength: 96, maxVisited: 6000 };

const pathfinder = new EntityPathfinder();

export function search(world: VoxelWorld, { mob, start, goal }: WalkCase): PathResult {
  const { box, mode, profile, capabilities, speedAttribute = 1 } = MOBS[mob]!;
  // A slow swimmer gets less far on a breath, and its controller asks accordingly.
  const limits = { ...LIMITS, breath: Math.floor(300 * speedAttribute) };
  return pathfinder.findPath({ world, start, goal, box, mode, profile, capabilities, limits });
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
  const { mode, profile, capabilities } = mob;
  const swings: [cell: Point, open: boolean][] = [];
  const onDoor = (cell: Point, open: boolean): boolean => swings.push([cell, open]) > 0 && setDoor(world, cell, open);
  const speed = mob.speedAttribute === undefined ? mob.speed : undefined;
  const body = new Body({ ...mob, world, position: nodes[0]!, speed, onDoor });
  const referee = new Referee(body, Math.max(capabilities.maxFall, 3), mode === 'GROUND' && profile.floats);
  const plates = new Plates(world);
  const controller = navigation.controller(body, { mode, profile, capabilities, limits: LIMITS });
  const nominal = nominalTicks(world, mob, nodes);
  let fault: string | undefined;
  let harm: string | undefined;
  controller.on('replan', ({ reason }) => {
    if (reason === 'NEW_TARGET') return;
    fault ??= `replanned (${reason})`;
    trace?.(`replanned (${reason})`);
  });

  let ticks = 0;
  controller.moveTo(goal);
  for (; controller.active && harm === undefined && ticks < 3 * nominal; ticks++) {
    controller.tick();
    body.tick();
    plates.tick(body.position);
    harm = referee.judge();
    trace?.(
      `${ticks}: ${describe(body.position)}${body.onGround ? ' on ground' : ''} to ${JSON.stringify(controller.route[controller.routeIndex])}`,
    );
  }
  const end = nodes.at(-1)!;
  const miss = Math.hypot(body.position.x - end.x, body.position.y - end.y, body.position.z - end.z);
  if (harm !== undefined) fault = `harmed (${harm})`;
  if (ticks > TIME_ALLOWANCE * nominal) fault ??= `slow (${ticks} ticks against ${Math.round(nominal)})`;
  if (controller.state !== 'COMPLETED' || miss > 1) fault ??= `${controller.state}, ${miss.toFixed(1)} from the end`;
  controller.close();
  plates.release();
  for (const [cell, open] of swings.reverse()) setDoor(world, cell, !open);
  return {
    ticks,
    nominalTicks: nominal,
    isHarmed: harm !== undefined,
    fault: fault && `${fault} at ${describe(body.position)}`,
  };
}

function describe({ x, y, z }: Point): string {
  return [x, y, z].map((coordinate) => coordinate.toFixed(3)).join(' ');
}

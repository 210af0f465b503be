import { Body } from '@mobwise/mob-physics';
import { NavigationSystem } from '@mobwise/nav-system';
import type { Point, VoxelWorld } from '@mobwise/world-core';
import { atMost } from '../../rows';
import type { Row } from '../../suite';
import { mean } from '../../timing';
import { pathfinder } from '../search/passes';
import { HUMANOID, type Pair } from '../search/workloads';
import { longRequest } from './long-routes';

const MAX_TICKS = 20_000;

const across = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.z - b.z);

/** The blocks that a mob covers over the ground, or infinity if it does not arrive. */
function walk(navigation: NavigationSystem, world: VoxelWorld, [start, goal]: Pair): number {
  const body = new Body({ world, position: start, box: HUMANOID });
  const controller = navigation.controller(body);
  controller.moveTo(goal);
  let length = 0;
  for (let tick = 0; tick < MAX_TICKS && controller.active; tick++) {
    const before = { x: body.position.x, y: 0, z: body.position.z };
    controller.tick();
    body.tick();
    length += across(before, body.position);
  }
  const hasArrived = controller.state === 'COMPLETED';
  controller.close();
  return hasArrived ? length : Number.POSITIVE_INFINITY;
}

/** Far trips by a controller with default options, each beside the length of the cheapest route. */
export async function tripRows(world: VoxelWorld, pairs: readonly Pair[]): Promise<Row[]> {
  const navigation = new NavigationSystem({ parallelism: 0 });
  const ratios = pairs.flatMap((pair) => {
    const request = longRequest(world, pair);
    const { found, nodes } = pathfinder.findPath({ ...request, limits: { ...request.limits, heuristicWeight: 1 } });
    const planned = nodes.slice(1).reduce((sum, node, index) => sum + across(node, nodes[index]!), 0);
    return found ? [walk(navigation, world, pair) / planned] : [];
  });
  await navigation.close();
  return [atMost(`${ratios.length} far trips: length walked over that of one exact plan`, mean(ratios), 'times', 1.1)];
}

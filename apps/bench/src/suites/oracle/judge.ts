import { Body } from '@mobwise/mob-physics';
import { EntityPathfinder } from '@mobwise/nav-core';
import type { NavigationSystem } from '@mobwise/nav-system';
import { flood } from './flood';
import { keysReachGoal } from './key-search';
import type { Scene } from './scenes';

/** The room that a way must leave around the body to count, in blocks. */
export const SPARE = 0.05;
const MAX_TICKS = 600;

const pathfinder = new EntityPathfinder();

/** What the oracle and Mobwise each make of a scene. */
export interface Verdict {
  /** The flood gets through with room to spare. */
  readonly floods: boolean;
  /** The flood gets through, and key presses then do too. */
  readonly isPassable: boolean;
  readonly isCalledSealed: boolean;
  /** The planner says so when it is kept to the centres of cells. */
  readonly isSealedOnLattice: boolean;
  readonly isFound: boolean;
  /** It is found, and a `Body` under a controller arrives. */
  readonly isWalked: boolean;
}

function walks({ world, box, start, goal }: Scene, navigation: NavigationSystem): boolean {
  const body = new Body({ world, box, position: start });
  const controller = navigation.controller(body);
  controller.moveTo(goal);
  for (let tick = 0; tick < MAX_TICKS && controller.active; tick++) {
    controller.tick();
    body.tick();
  }
  const { x, y, z } = body.position;
  const hasArrived = controller.state === 'COMPLETED' && Math.hypot(x - goal.x, y - goal.y, z - goal.z) < 0.75;
  controller.close();
  return hasArrived;
}

export function judge(scene: Scene, navigation: NavigationSystem): Verdict {
  const { world, box, start, goal } = scene;
  const { found, stop } = pathfinder.findPath({ world, box, start, goal });
  const onLattice = pathfinder.findPath({ world, box, start, goal, profile: { costs: { NARROW: -1 } } });
  const way = flood(scene, { width: box.width + SPARE, height: box.height + SPARE });
  return {
    floods: way !== undefined,
    isPassable: way !== undefined && keysReachGoal(scene, way),
    isCalledSealed: stop === 'FRONTIER_EXHAUSTED',
    isSealedOnLattice: onLattice.stop === 'FRONTIER_EXHAUSTED',
    isFound: found,
    isWalked: found && walks(scene, navigation),
  };
}

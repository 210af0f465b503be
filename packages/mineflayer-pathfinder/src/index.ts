import * as goals from './goals';
import { Movements } from './movements/movements';
import { pathfinder } from './plugin';

export type { PathOptions } from './driving/path-query';
export type { GoalPlaceBlockOptions } from './goals/sight-goals';
export { Move, type XYZCoordinates, type XZCoordinates } from './move';
export type { SafeBlock } from './movements/movements';
export type { Pathfinder } from './pathfinder';
export type { ComputedPath, PartiallyComputedPath } from './translation/paths';
export { goals, Movements, pathfinder };

/** ES modules get the real package, which is CommonJS, by `import pkg from 'mineflayer-pathfinder'`. */
const everything: { goals: typeof goals; Movements: typeof Movements; pathfinder: typeof pathfinder } = {
  goals,
  Movements,
  pathfinder,
};
export default everything;

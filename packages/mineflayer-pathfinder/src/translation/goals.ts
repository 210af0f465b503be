import { Goals, type Goal as NavigatorGoal } from '@mobwise/mineflayer';
import * as goals from '../goals';
import { Move, type XYZCoordinates } from '../move';

const BUILT_IN: readonly unknown[] = Object.values(goals);
/** Feet this little above a whole number are on it. */
const ROUNDING = 1e-3;
/** Takes in a floor that is a slab higher or lower than the cell's, and no other cell's. */
const SAME_CELL = 0.99;
/** The cells in which the feet or the head touch a face of the block at 0, 0, 0. */
const TOUCHING = [
  ...[0, -1].flatMap((y) => [[1, y, 0] as const, [-1, y, 0] as const, [0, y, 1] as const, [0, y, -1] as const]),
  [0, 1, 0] as const,
  [0, -2, 0] as const,
];

/** Feet on a slab or a path count as in that block's cell, and as in the one above, since programs name either. */
export function isEndAt(goal: goals.Goal, { x, y, z }: XYZCoordinates): boolean {
  const [cellX, low, high, cellZ] = [Math.floor(x), Math.floor(y + ROUNDING), Math.ceil(y - ROUNDING), Math.floor(z)];
  return Boolean(goal.isEnd(new Move(cellX, low, cellZ)) || (high > low && goal.isEnd(new Move(cellX, high, cellZ))));
}

export function heuristicAt(goal: goals.Goal, { x, y, z }: XYZCoordinates): number {
  return goal.heuristic(new Move(Math.floor(x), Math.round(y), Math.floor(z)));
}

/** Calls the goal's own methods, so its searches run on this thread. */
export function closureGoal(goal: goals.Goal): NavigatorGoal {
  return Goals.custom({ estimate: (place) => heuristicAt(goal, place), reached: (place) => isEndAt(goal, place) });
}

function centreOf({ x, y, z }: XYZCoordinates): XYZCoordinates {
  return { x: x + 0.5, y, z: z + 0.5 };
}

function cellGoal(cell: XYZCoordinates): NavigatorGoal {
  return Goals.allOf([Goals.near(centreOf(cell), SAME_CELL, { snap: false }), Goals.column(cell.x, cell.z)]);
}

/** A goal that was given no range is never met, and only tells the bot where to head. */
function nearGoal(goal: goals.GoalNear): NavigatorGoal {
  return goal.rangeSq >= 1 ? Goals.near(centreOf(goal), Math.sqrt(goal.rangeSq), { snap: false }) : cellGoal(goal);
}

function sightGoal({ pos, reach, entityHeight }: goals.GoalLookAtBlock): NavigatorGoal {
  return Goals.sight(pos, { reach, eyeHeight: entityHeight });
}

/**
 * The name of the built-in class that a goal is of. Classes are known by name, because under an npm alias a plugin can
 * have its own copy of the real mineflayer-pathfinder, and pass goals from that.
 */
function classNameOf(goal: goals.Goal): string | undefined {
  const isUsers = goal instanceof goals.Goal && !BUILT_IN.includes(goal.constructor);
  return isUsers || Object.hasOwn(goal, 'isEnd') ? undefined : goal.constructor?.name;
}

/** Each gives undefined for a case that has no equal among Mobwise's goals. */
const TRANSLATIONS: Record<string, (goal: never) => NavigatorGoal | undefined> = {
  GoalBlock: cellGoal,
  GoalNear: nearGoal,
  GoalFollow: nearGoal,
  GoalXZ: ({ x, z }: goals.GoalXZ) => Goals.column(x, z),
  GoalNearXZ: ({ x, z, rangeSq }: goals.GoalNearXZ) => Goals.nearColumn(x, z, Math.sqrt(rangeSq) || 0),
  GoalY: ({ y }: goals.GoalY) => Goals.height(y),
  GoalGetToBlock: ({ x, y, z }: goals.GoalGetToBlock) =>
    Goals.anyOf(TOUCHING.map(([dx, dy, dz]) => cellGoal({ x: x + dx, y: y + dy, z: z + dz }))),
  GoalLookAtBlock: sightGoal,
  // The real package's class wraps a GoalLookAtBlock.
  GoalBreakBlock: (goal: goals.GoalBreakBlock & { goal?: goals.GoalLookAtBlock }) => sightGoal(goal.goal ?? goal),
  GoalCompositeAny: ({ goals }: goals.GoalCompositeAny) => Goals.anyOf(goals.map(navigatorGoal)),
  GoalCompositeAll: ({ goals }: goals.GoalCompositeAll) =>
    goals.length > 0 ? Goals.allOf(goals.map(navigatorGoal)) : undefined,
  GoalInvert({ goal }: goals.GoalInvert) {
    if (!['GoalBlock', 'GoalNear', 'GoalFollow'].includes(classNameOf(goal) ?? '')) return undefined;
    // The squared distance between two cells is a whole number.
    const near = goal as goals.GoalNear;
    return Goals.awayFrom(centreOf(near), Math.sqrt(Math.floor(near.rangeSq || 0) + 1));
  },
};

/** The goal as it stands now, as plain data wherever that is possible, so that a worker can search for it. */
export function navigatorGoal(goal: goals.Goal): NavigatorGoal {
  const name = classNameOf(goal) ?? '';
  return (Object.hasOwn(TRANSLATIONS, name) && TRANSLATIONS[name]!(goal as never)) || closureGoal(goal);
}

/** Whether the navigator's word is final on reaching the goal. Otherwise `isEnd` must agree. */
export function isSightGoal(goal: goals.Goal): boolean {
  return ['GoalLookAtBlock', 'GoalBreakBlock'].includes(classNameOf(goal) ?? '');
}

export function isHeading(goal: goals.Goal): boolean {
  return Number.isNaN((goal as Partial<goals.GoalNear>).rangeSq);
}

export function requireGoal(goal: goals.Goal): goals.Goal {
  if (typeof goal?.isEnd === 'function' && typeof goal.heuristic === 'function') return goal;
  throw new TypeError('goal must be one of `goals`, or an object with the methods isEnd and heuristic');
}

export { GoalCompositeAll, GoalCompositeAny, GoalInvert } from './composite-goals';
export { GoalBlock, GoalFollow, GoalGetToBlock, GoalNear, GoalNearXZ, GoalXZ, GoalY } from './distance-goals';
export { Goal } from './goal';
export { GoalBreakBlock, GoalLookAtBlock, GoalPlaceBlock } from './sight-goals';

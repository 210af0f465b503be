export {
  type BlockArea,
  type CostContext,
  type CostFunction,
  type CustomCostOptions,
  type FearOptions,
  type Influence,
  Influences,
} from './influences/influences';
export { DiscreteGroundPathfinder, EntityPathfinder, plannerMemory } from './pathfinders';
export { GroundCapabilities } from './profiles/capabilities';
export { MOB_NAMES, type MobPreset, mobPreset } from './profiles/mob-presets';
export { MobTraversalProfile } from './profiles/profile';
export { type TerrainCosts, TerrainType } from './profiles/terrain';
export { type Goal, Goals } from './request/goals';
export { GroundSearchLimits } from './request/limits';
export type { NavigationRequest } from './request/navigation-request';
export { SearchControl } from './request/search-control';
export { NavigationPlan, type NavigationPlanJson } from './results/navigation-plan';
export { Movement, type PathNode, PathResult, PathStatus, PathStop } from './results/path-result';

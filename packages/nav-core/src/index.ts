export {
  type BlockArea,
  type CostFunction,
  type FearOptions,
  type Influence,
  Influences,
} from './influences/influences';
export type { CostContext, CustomCostOptions } from './influences/user-code';
export { DiscreteGroundPathfinder, EntityPathfinder, plannerMemory } from './pathfinders';
export { GroundCapabilities } from './profiles/capabilities';
export { MOB_NAMES, type MobPreset, mobPreset } from './profiles/mob-presets';
export { MobTraversalProfile } from './profiles/profile';
export { type TerrainCosts, TerrainType } from './profiles/terrain';
export { type Goal, type GoalFunctions, Goals, type SightOptions } from './request/goals';
export { GroundSearchLimits } from './request/limits';
export type { NavigationRequest } from './request/navigation-request';
export { SearchControl } from './request/search-control';
export type { DigOptions, EditCosts, PlaceOptions, Terraform } from './request/terraform';
export { NavigationPlan, type NavigationPlanJson } from './results/navigation-plan';
export { Movement, type PathNode, PathResult, PathStatus, PathStop } from './results/path-result';
export { Reachability } from './results/reachability';
export { canDig } from './terraform/can-dig';

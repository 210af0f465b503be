export { CorridorPlanCache } from './plans/corridor-plan-cache';
export { NavigationPlanCache } from './plans/navigation-plan-cache';

export { AsyncEntityPathfindingService, type SubmitOptions } from './pathfinding-service';
export type { PoolOptions } from './pool/options';

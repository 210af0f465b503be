export type { Entity, EntityQuery } from './entities/entity';
export { EntityIndex } from './entities/entity-index';
export type { BoundingBox, Point } from './geometry/point';
export { type RayHit, raycast } from './geometry/raycast';
export { boxCollides, sweepBox } from './geometry/sweep';
export { blockLightAt, skyLightAt } from './light/light';
export { type MobSpec, NavigationMode } from './mobs/mob-spec';
export type { WorldChange } from './storage/block-store';
export { type Section, type ShapeBox, VoxelWorld, type VoxelWorldOptions } from './voxel-world';

// For Mobwise's own packages. Nothing here is part of the released surface.

export { buildTargetField } from './fields/build-field';
export type { TargetFieldData } from './fields/field-data';
export { TargetField } from './fields/target-field';
export { goalTest } from './goals/compile-goal';
export type { GoalTest } from './goals/goal-test';
export { sameGoal } from './goals/same-goal';
export { type Face, facesOf, isFaceInSight } from './goals/sight-test';
export { requireRoom } from './graph/layout';
export { isOffCentre } from './moves/off-centre-trace';
export { cornersWithinPatch } from './moves/patch-way';
export { beginSearch, searchSharedWorld as searchBlocks } from './pathfinders';
export { resolveCapabilities } from './profiles/capabilities';
export { isPresetCapabilities } from './profiles/mob-presets';
export { resolveProfile } from './profiles/profile';
export { RegionLibrary, useRegionLibrary } from './regions/region-library';
export { needsExactFollowing } from './request/exact-following';
export { goalFault } from './request/goal-faults';
export { type CustomGoal, copyGoal, customGoalsOf, isPointGoal, mapCustomGoals } from './request/goals';
export { resolveLimits } from './request/limits';
export { requestFault, type SearchRequest, withoutLengthLimit } from './request/navigation-request';
export { editOptionsOf, editsWorld, mapEditOptions, terraformFault } from './request/terraform';
export { packedLength, packResult, unpackResult } from './results/packed-result';
export { failedResult, hasEdits, invalidResult, unsearchedResult } from './results/path-result';
export { proofReachOf } from './results/proof-reach';
export { reachabilityOf } from './results/reachability';
export { ROUGH_WEIGHT } from './search/a-star';
export { safeStopTest } from './space/safe-stops';

// For Mobwise's own packages. Nothing here is part of the released surface.
export { resolveProfile } from './profiles/profile';
export { resolveCapabilities } from './request/capabilities';
export { alternativesOf, copyGoal, isPointGoal } from './request/goals';
export { resolveLimits } from './request/limits';
export { requestFault, type SearchRequest } from './request/navigation-request';
export { packedLength, packResult, unpackResult } from './results/packed-result';
export { createResult, failedResult, invalidResult, MOVEMENTS, unsearchedResult } from './results/path-result';

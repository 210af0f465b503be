// For Mobwise's own packages. Nothing here is part of the released surface.
export { CachedField } from './fields/cached-field';
export { centreOf, type Membership, SharedFields } from './fields/shared-fields';
export type { SharedTarget } from './fields/shared-target';

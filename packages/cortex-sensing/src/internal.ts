// For Mobwise's own packages. Nothing here is part of the released surface.
export { copyOf, hashOfId, staggeredWait } from './agent';
export { forgetSighting } from './blackboard/common-keys';

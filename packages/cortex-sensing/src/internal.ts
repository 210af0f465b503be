// For Mobwise's own packages. Nothing here is part of the released surface.
export { copyOf, eyeLevelOf, hashOfId, rangeFor, staggeredWait } from './agent';
export { forgetSighting } from './blackboard/common-keys';
export { alliesOf, hearAlert, hearNoise, listenersOf } from './hearing/hearing';
export { isUntouchable } from './targeting/target-predicates';
export { TRACKING, type Tracking } from './targeting/tracking';

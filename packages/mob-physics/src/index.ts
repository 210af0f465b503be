export { Body } from './body';
export type { BodyChanges, BodyOptions } from './body-options';
export { setDoor } from './doors';
export type { Landing } from './landing';

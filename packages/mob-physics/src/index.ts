export { Body } from './body';
export type { BodyOptions } from './body-options';
export { setDoor } from './doors';

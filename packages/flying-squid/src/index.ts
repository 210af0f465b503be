export { stateIdOf } from './blocks/state-ids';
export { type Mobwise, type MobwiseOptions, mobwise, server } from './plugin';
export type { SquidEntity, SquidPlayer, SquidRegistry, SquidServer, SquidWorld } from './squid-types';

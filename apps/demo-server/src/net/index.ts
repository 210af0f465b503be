export type { Game, ShownEntity, ShownRoute } from './game';
export { type ListenOptions, listen, type Network } from './listen';

export type { Game, ShownEntity, ShownRoute } from './game';

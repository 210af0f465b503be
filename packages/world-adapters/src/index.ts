export type { Area } from './anvil/area';
export { type AnvilOptions, type LoadedSave, loadAnvil } from './anvil/load-anvil';
export type { BlockReport, LoadOptions, LoadProblem, LoadProgress, LoadReport } from './report';

export type { Area } from './anvil/area';
export { type AnvilOptions, type LoadedSave, loadAnvil } from './anvil/load-anvil';
export { type AnvilStream, type StreamOptions, streamAnvil } from './anvil/stream-anvil';
export { identifyWorld } from './identify-world';
export { mirroredNames } from './live/block-names';
export { type MirrorOptions, mirrorWorld, type WorldMirror } from './live/mirror-world';
export type { BlockReport, LoadOptions, LoadProblem, LoadProgress, LoadReport } from './report';
export {
  type LoadedStructure,
  loadStructure,
  type PastedStructure,
  type PasteOptions,
  pasteStructure,
} from './structures/load-structure';

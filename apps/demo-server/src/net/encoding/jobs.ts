import { type SharedWorld, WorldReader } from '@mobwise/world-core';
import { encodeChunk, Palette } from './chunks';
import type { Frame } from './frame';
import { type Clock, encodeState, entitiesOf, type Snapshot, type View } from './states';

/** What the encoder's thread starts with. */
export interface Setup {
  readonly world: SharedWorld;
  readonly palette: readonly string[];
}

export type Job =
  /** `world` is there if it has changed since the last job. */
  | { readonly type: 'chunk'; readonly x: number; readonly z: number; readonly world: SharedWorld | undefined }
  /** Asks for the places of block states in the palette. */
  | { readonly type: 'blocks'; readonly states: readonly string[] }
  | { readonly type: 'states'; readonly clock: Clock; readonly snapshot: Snapshot; readonly views: readonly View[] };

/** Results come back in the order of their jobs. */
export interface Result {
  /** One for a chunk, and one for each view. */
  readonly frames: readonly Frame[];
  readonly blocks: readonly number[];
  /** What this job added to the palette. */
  readonly newStates: readonly string[];
}

export function createEncoder(setup: Setup): (job: Job) => Result {
  const reader = new WorldReader(setup.world);
  const palette = new Palette(setup.palette);

  const framesOf = (job: Job): Frame[] => {
    if (job.type === 'blocks') return [];
    if (job.type === 'states') {
      const entities = entitiesOf(job.snapshot);
      return job.views.map((view) => encodeState(job.clock, entities, view));
    }
    if (job.world) reader.update(job.world);
    return [encodeChunk(job.x, job.z, reader.getChunk(job.x, job.z), palette)];
  };

  return (job) => {
    const known = palette.states.length;
    const frames = framesOf(job);
    const blocks = job.type === 'blocks' ? job.states.map((state) => palette.blockOf(state)) : [];
    return { frames, blocks, newStates: palette.states.slice(known) };
  };
}

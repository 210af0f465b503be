import type { VoxelWorld } from '@mobwise/world-core';
import { Crowd } from './crowd';
import { EditIndex } from './edit-index';

/** What the controllers of one system share in one world. */
export class Traffic {
  readonly crowd: Crowd = new Crowd();
  readonly edits: EditIndex = new EditIndex();
  /** Stops listening to the world. */
  readonly close: () => void;

  constructor(world: VoxelWorld) {
    this.close = world.onChange((change) => this.edits.announce(change));
  }
}

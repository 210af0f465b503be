import type { BlockStore } from '@mobwise/world-core/internal';

/** Numbers worlds for the workers without keeping any alive, and tells when the host has let go of one. */
export class WorldIds {
  private readonly ids = new WeakMap<BlockStore, number>();
  private readonly collected: FinalizationRegistry<number>;
  private count = 0;

  constructor(onDropped: (id: number) => void) {
    this.collected = new FinalizationRegistry(onDropped);
  }

  of(store: BlockStore): number {
    let id = this.ids.get(store);
    if (id === undefined) {
      id = this.count++;
      this.ids.set(store, id);
      this.collected.register(store, id);
    }
    return id;
  }
}

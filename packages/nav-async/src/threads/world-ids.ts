import type { BlockStore } from '@mobwise/world-core/internal';
import { ClosingWatch } from '../jobs/closing-watch';

/** Numbers worlds for the workers without keeping any alive, and tells when one is closed or has been collected. */
export class WorldIds {
  private readonly ids = new WeakMap<BlockStore, number>();
  private readonly collected: FinalizationRegistry<number>;
  private readonly closings = new ClosingWatch((store) => {
    this.collected.unregister(store);
    this.onDropped(this.of(store));
  });
  private count = 0;

  constructor(private readonly onDropped: (id: number) => void) {
    this.collected = new FinalizationRegistry(onDropped);
  }

  of(store: BlockStore): number {
    let id = this.ids.get(store);
    if (id === undefined) {
      id = this.count++;
      this.ids.set(store, id);
      this.collected.register(store, id, store);
      this.closings.watch(store);
    }
    return id;
  }
}

import type { BlockStore } from '@mobwise/world-core/internal';

/** Tells its owner when a world closes. The owner keeps no world alive, and no world keeps the owner alive. */
export class ClosingWatch {
  private readonly watched = new WeakSet<BlockStore>();

  constructor(private readonly onClosed: (store: BlockStore) => void) {}

  watch(store: BlockStore): void {
    if (this.watched.has(store)) return;
    this.watched.add(store);
    const watch = new WeakRef(this);
    store.onClose(() => watch.deref()?.onClosed(store));
  }
}

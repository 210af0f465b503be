/** One entry of the change feed. Corners are inclusive cells. */
export interface WorldChange {
  readonly kind: 'blocks' | 'load' | 'unload';
  readonly min: { readonly x: number; readonly y: number; readonly z: number };
  readonly max: { readonly x: number; readonly y: number; readonly z: number };
  /** The world's revision once the change was made. */
  readonly revision: number;
}

export type ChangeListener = (change: WorldChange) => void;

/** Tells every listener of every change, in order, even when a listener edits the world or throws. */
export class ChangeFeed {
  readonly listeners: Set<ChangeListener> = new Set();
  /** The change being delivered, and those that listeners have made meanwhile. */
  private readonly queue: WorldChange[] = [];

  /** Throws the first error that a listener threw, once all have been told. */
  publish(change: WorldChange): void {
    if (this.queue.push(change) > 1) return;
    const errors: unknown[] = [];
    for (const queued of this.queue) {
      for (const listener of this.listeners) {
        try {
          listener(queued);
        } catch (error) {
          errors.push(error);
        }
      }
    }
    this.queue.length = 0;
    if (errors.length > 0) throw errors[0];
  }
}

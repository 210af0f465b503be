import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import type { BlockKind } from '@mobwise/protocol';
import { type SharedWorld, shareWorld, type VoxelWorld } from '@mobwise/world-core';
import type { Frame } from './frame';
import type { Job, Result, Setup } from './jobs';
import type { Clock, Snapshot, StateFrame, View } from './states';

/**
 * The tick thread's side of the worker that encodes terrain and crowds. The worker starts with the first job, and reads
 * the world in place. Jobs resolve in order, with undefined if the worker failed; the next job then starts another.
 */
export class EncoderThread {
  /** Every block that a result so far refers to. */
  readonly palette: BlockKind[] = [{ state: 'minecraft:air', shape: [] }];
  private readonly waiting: ((result: Result | undefined) => void)[] = [];
  /** The worker, and the last handle on the world that it was sent. */
  private thread: { readonly worker: Worker; shared: SharedWorld } | undefined;
  private isClosed = false;

  constructor(private readonly world: VoxelWorld) {}

  /** The frame is not to be trusted if the chunk changes before it comes. */
  async chunk(x: number, z: number): Promise<Frame | undefined> {
    const { thread } = this;
    const hasChanged = thread !== undefined && thread.shared.revision !== this.world.revision;
    if (hasChanged) thread.shared = shareWorld(this.world, thread.shared);
    return (await this.run({ type: 'chunk', x, z, world: hasChanged ? thread.shared : undefined }))?.frames[0];
  }

  async blocks(states: readonly string[]): Promise<readonly number[] | undefined> {
    return (await this.run({ type: 'blocks', states }))?.blocks;
  }

  async states(clock: Clock, snapshot: Snapshot, views: readonly View[]): Promise<readonly StateFrame[] | undefined> {
    return (await this.run({ type: 'states', clock, snapshot, views }))?.frames as StateFrame[] | undefined;
  }

  /** Jobs that are under way never resolve. */
  async close(): Promise<void> {
    this.isClosed = true;
    await this.thread?.worker.removeAllListeners('message').terminate();
  }

  private run(job: Job): Promise<Result | undefined> {
    return new Promise((resolve) => {
      if (this.isClosed) return;
      this.thread ??= this.start();
      this.thread.worker.postMessage(job);
      this.waiting.push(resolve);
    });
  }

  private start(): { worker: Worker; shared: SharedWorld } {
    const workerData: Setup = { world: shareWorld(this.world), palette: this.palette.map(({ state }) => state) };
    // Some of the host's flags, such as --input-type, would stop a worker from starting.
    const worker = new Worker(createRequire(import.meta.url).resolve('#encoder-worker'), { workerData, execArgv: [] });
    worker.on('message', (result: Result) => {
      for (const state of result.newStates) this.palette.push({ state, shape: this.world.collisionShape(state) });
      this.waiting.shift()!(result);
    });
    worker.on('error', (error) => {
      console.error('The thread that encodes messages failed:', error);
      worker.removeAllListeners('message');
      this.thread = undefined;
      for (const resolve of this.waiting.splice(0)) resolve(undefined);
    });
    return { worker, shared: workerData.world };
  }
}

import type { BoundingBox, Point, VoxelWorld } from '@mobwise/world-core';
import { startTickLoop } from './core/tick-loop';
import type { Demo } from './demo';
import { listen } from './net';
import { type OpenOptions, openDemo } from './open-demo';

export interface ServerOptions extends OpenOptions {
  /** Default `127.0.0.1`. Any but loopback needs a token. */
  readonly host?: string | undefined;
  /** Default 0, which picks a free one. */
  readonly port?: number | undefined;
  readonly token?: string | undefined;
  /** With `'manual'` nothing happens until `beat` is called, as tests and benchmarks need. Default `'real'`. */
  readonly clock?: 'real' | 'manual';
}

export interface DemoEntity {
  readonly id: number;
  readonly type: string;
  readonly name: string;
  /** Live: it changes in place. */
  readonly position: Point;
  readonly box: BoundingBox;
  /** Such as `'patrol'` or `'chase'`. */
  readonly activity: string;
}

export interface DemoServer {
  /** The page's address. */
  readonly url: string;
  readonly world: VoxelWorld;
  entities(): readonly DemoEntity[];
  /** Runs a command such as `/nav doors`. `reply` may still be called after the promise has resolved. */
  command(text: string, reply: (line: string) => void): Promise<void>;
  /** One twentieth of a second: a tick unless paused, and then whatever clients are due. */
  beat(): void;
  close(): Promise<void>;
}

/** Listens first, so that a busy port is known at once and a page can watch the loading. Resolves once guards walk. */
export async function startServer(options: ServerOptions = {}): Promise<DemoServer> {
  const net = await listen({ host: options.host, port: options.port, token: options.token });
  let demo: Demo;
  try {
    demo = await openDemo({
      ...options,
      onProgress(progress) {
        net.progress(progress);
        options.onProgress?.(progress);
      },
    });
  } catch (error) {
    await net.close();
    throw error;
  }
  net.attach(demo);
  demo.instance.events.on('notice', (notice) => net.notify(notice));
  demo.instance.events.on('effect', (effect) => net.addEffect(effect));

  const beat = (): void => net.publish(demo.paused ? 0 : demo.advance());
  const stopClock = options.clock === 'manual' ? undefined : startTickLoop(beat);
  return {
    url: net.url,
    world: demo.world,
    entities: () => demo.entities(),
    command: (text, reply) => demo.command(text, reply),
    beat,
    async close() {
      stopClock?.();
      await Promise.all([net.close(), demo.close()]);
    },
  };
}

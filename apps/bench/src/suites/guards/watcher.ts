import { once } from 'node:events';
import type { Point } from '@mobwise/world-core';
import { WebSocket } from 'ws';

/** As far as the protocol lets a client see. */
const AREA_RADIUS = 256;
const CHUNK_PREFIX = '{"type":"chunk"';

export interface Watcher {
  /** How many frames of entities have come, and how many chunks. */
  readonly received: { frames: number; chunks: number };
  close(): void;
}

/** A client that asks for everything that the page does. It reads on this thread, which only adds to the ticks' cost. */
export async function watch(url: string, { x, z }: Point): Promise<Watcher> {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/ws`);
  const received = { frames: 0, chunks: 0 };
  socket.on('message', (data: Buffer, isBinary) => {
    if (isBinary) received.frames++;
    else if (data.toString('utf8', 0, CHUNK_PREFIX.length) === CHUNK_PREFIX) received.chunks++;
  });
  await once(socket, 'open');
  const topics = ['terrain', 'routes', 'stats', 'notices', 'effects'];
  socket.send(
    JSON.stringify({
      type: 'subscribe',
      area: { x, z, radius: AREA_RADIUS },
      encoding: 'compact',
      heads: true,
      topics,
    }),
  );
  return { received, close: () => socket.terminate() };
}

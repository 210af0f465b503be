import { once } from 'node:events';
import type { Point } from '@mobwise/world-core';
import { WebSocket } from 'ws';

/** As far as the protocol lets a client see. */
const AREA_RADIUS = 256;

export interface Watcher {
  /** How many frames of entities have come. */
  frames(): number;
  close(): void;
}

/** A client that asks for everything that the page does. It reads on this thread, which only adds to the ticks' cost. */
export async function watch(url: string, { x, z }: Point): Promise<Watcher> {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/ws`);
  let frames = 0;
  socket.on('message', (_data, isBinary) => {
    if (isBinary) frames++;
  });
  await once(socket, 'open');
  const topics = ['terrain', 'routes', 'stats', 'notices'];
  socket.send(JSON.stringify({ type: 'subscribe', area: { x, z, radius: AREA_RADIUS }, encoding: 'compact', topics }));
  return { frames: () => frames, close: () => socket.terminate() };
}

import { spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { join } from 'node:path';
import { WebSocket } from 'ws';

const PATIENCE_MS = 90_000;
/** In blocks. */
const A_REAL_WALK = 3;

interface Message {
  readonly type: string;
  readonly entities?: readonly { id: number; type: string; x: number; z: number }[];
}

async function untilGuardsMove(address: string, signal: AbortSignal): Promise<void> {
  const page = await (await fetch(address, { signal })).text();
  if (!page.includes('<script')) throw new Error(`${address} does not serve the page`);
  const socket = new WebSocket(new URL('/ws', address.replace('http', 'ws')));
  const firstSeen = new Map<number, { x: number; z: number }>();
  try {
    for await (const [data] of on(socket, 'message', { signal })) {
      for (const entity of (JSON.parse(String(data)) as Message).entities ?? []) {
        const first = firstSeen.get(entity.id) ?? entity;
        firstSeen.set(entity.id, first);
        if (entity.type === 'guard' && Math.hypot(entity.x - first.x, entity.z - first.z) > A_REAL_WALK) return;
      }
    }
  } finally {
    socket.terminate();
  }
}

/** Runs the `mobwise-demo` that is installed in a folder, until it has served its page and a guard has walked. */
export async function watchDemo(folder: string): Promise<void> {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const demo = spawn(join(folder, 'node_modules', '.bin', 'mobwise-demo'), ['--port', '0'], {
    cwd: folder,
    env: { ...process.env, XDG_CACHE_HOME: join(folder, 'cache') },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(demo, 'exit');
  const watch = async (): Promise<void> => {
    for await (const [printed] of on(demo.stdout, 'data', { signal })) {
      const address = /http:\/\/\S+/.exec(String(printed))?.[0];
      if (address !== undefined) return untilGuardsMove(address, signal);
    }
  };
  try {
    await Promise.race([
      watch(),
      exited.then(() => Promise.reject(new Error(`mobwise-demo stopped early in ${folder}`))),
    ]);
  } finally {
    demo.kill('SIGINT');
    await exited;
  }
}

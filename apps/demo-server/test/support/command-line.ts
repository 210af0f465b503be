import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
export const PATIENCE = { timeout: 100_000, interval: 20 };

export function launch(...args: string[]) {
  const child = spawn(process.execPath, [CLI, ...args]);
  onTestFinished(() => void child.kill('SIGKILL'));
  const output = { stdout: '', stderr: '' };
  child.stdout.on('data', (data) => {
    output.stdout += data;
  });
  child.stderr.on('data', (data) => {
    output.stderr += data;
  });
  return {
    child,
    output,
    exit: once(child, 'close').then(([code]) => code),
    async url() {
      await vi.waitFor(() => expect(output.stdout, output.stderr).toContain('http://'), PATIENCE);
      return /http:\/\/\S+/.exec(output.stdout)![0];
    },
  };
}

/** A client with no subscription, which keeps every message. */
export async function connect(url: string) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/ws`);
  onTestFinished(() => socket.terminate());
  const messages = [];
  socket.on('message', (data) => messages.push(JSON.parse(String(data))));
  await once(socket, 'open');
  const send = (message: object) => socket.send(JSON.stringify(message));
  /** Sends a message, and returns the first of some type to come after it. */
  const ask = (message: object, type: string) => {
    const from = messages.length;
    send(message);
    return vi.waitUntil(() => messages.slice(from).find((each) => each.type === type), PATIENCE);
  };
  /** Resolves once the server has dealt with a message that has no answer. */
  const tell = async (message: object) => {
    send(message);
    socket.ping();
    await once(socket, 'pong');
  };
  return { messages, ask, tell };
}

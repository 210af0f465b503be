import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { fileURLToPath } from 'node:url';
import { DEFAULT_LIMITS, type Effect, type Limits, type Notice, type Progress } from '@mobwise/protocol';
import { UserError } from '../errors';
import type { Game } from './game';
import { Gate } from './http/gate';
import { readPageFiles } from './http/page-files';
import { answerRequest, answerUpgrade } from './http/routes';
import { Hub } from './socket/hub';

export interface ListenOptions {
  /** Default `127.0.0.1`. Anything but loopback needs a token. */
  readonly host?: string | undefined;
  /** Default 0, which picks a free one. */
  readonly port?: number | undefined;
  readonly token?: string | undefined;
  readonly limits?: Partial<Limits>;
  /** Default: the page that was built into this package. */
  readonly pageFolder?: string;
}

export interface Network {
  /** The page's address, with the token if there is one. */
  readonly url: string;
  /** Tells waiting pages how the loading goes. */
  progress(progress: Progress): void;
  /** Ends the loading. */
  attach(game: Game): void;
  /**
   * Sends clients what is due. Call it twenty times a second, between ticks, and while paused too. The longer the tick
   * took, the less terrain is sent after it.
   */
  publish(tickMillis?: number): void;
  notify(notice: Notice): void;
  /** Goes out with the next `publish`. */
  addEffect(effect: Effect): void;
  close(): Promise<void>;
}

/** A browser opens up to six connections for the page's files, and one for the WebSocket. */
const CONNECTIONS_PER_CLIENT = 8;
const REQUEST_MILLIS = 10_000;
const WILDCARD_HOSTS = ['0.0.0.0', '::'];

function explain({ code, message }: NodeJS.ErrnoException, host: string, port: number): string {
  if (code === 'EADDRINUSE') return `Port ${port} is already in use. Choose another with --port, or 0 for any.`;
  if (code === 'EACCES') return `Not allowed to listen on port ${port}. Choose one above 1023 with --port.`;
  if (code === 'EADDRNOTAVAIL' || code === 'ENOTFOUND') return `${JSON.stringify(host)} is not this machine's address`;
  return `Cannot listen on ${JSON.stringify(host)}, port ${port}: ${message}`;
}

/** Serves the page, `/healthz`, `/metrics` and the WebSocket at `/ws`. It can start before there is a game. */
export async function listen(options: ListenOptions = {}): Promise<Network> {
  const { host = '127.0.0.1', port = 0, token } = options;
  const limits = { ...DEFAULT_LIMITS, ...options.limits };
  const gate = new Gate(host, token);
  const files = await readPageFiles(options.pageFolder ?? fileURLToPath(new URL('page', import.meta.url)));

  const server = createServer({ requestTimeout: REQUEST_MILLIS, connectionsCheckingInterval: REQUEST_MILLIS / 2 });
  server.maxConnections = limits.clients * CONNECTIONS_PER_CLIENT;
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    throw new UserError(explain(error as NodeJS.ErrnoException, host, port), { cause: error });
  }
  const hub = new Hub(limits);
  server.on('request', (request, response) => void answerRequest({ gate, hub, files }, request, response));
  server.on('upgrade', (request, socket, head) => answerUpgrade({ gate, hub, files }, request, socket, head));

  const name = WILDCARD_HOSTS.includes(host) ? '127.0.0.1' : isIPv6(host) ? `[${host}]` : host;
  return {
    url: `http://${name}:${(server.address() as AddressInfo).port}${token ? `/?token=${token}` : ''}`,
    progress: (progress) => hub.progress(progress),
    attach: (game) => hub.attach(game),
    publish: (tickMillis = 0) => hub.publish(tickMillis),
    notify: (notice) => hub.notices.notify(notice),
    addEffect: (effect) => hub.notices.addEffect(effect),
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      const hubClosed = hub.close();
      server.closeAllConnections();
      await Promise.all([closed, hubClosed]);
    },
  };
}

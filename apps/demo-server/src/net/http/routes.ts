import { type IncomingMessage, type ServerResponse, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import type { Hub } from '../socket/hub';
import type { Gate, Refusal } from './gate';
import type { PageFile } from './page-files';

export interface Site {
  readonly gate: Gate;
  readonly hub: Hub;
  readonly files: ReadonlyMap<string, PageFile>;
}

const TEXT = 'text/plain; charset=utf-8';
const PROMETHEUS = 'text/plain; version=0.0.4; charset=utf-8';
const NOT_FOUND: Refusal = { status: 404, message: 'Not found.' };
const COMMON_HEADERS = {
  // The browser itself then holds the page to making no outside request and running no injected script.
  'Content-Security-Policy': "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'X-Content-Type-Options': 'nosniff',
  'Referrer-Policy': 'no-referrer',
  'Cache-Control': 'no-store',
};

function targetOf({ url = '' }: IncomingMessage): { path: string; query: URLSearchParams } {
  const [path = '', ...query] = url.split('?');
  return { path, query: new URLSearchParams(query.join('?')) };
}

function send(response: ServerResponse, status: number, contentType: string, body: string | Buffer): void {
  const headers = { ...COMMON_HEADERS, 'Content-Type': contentType, 'Content-Length': Buffer.byteLength(body) };
  response.writeHead(status, headers).end(body);
}

function refuse(response: ServerResponse, { status, message }: Refusal): void {
  if (status === 401) response.setHeader('WWW-Authenticate', 'Bearer');
  if (status === 405) response.setHeader('Allow', 'GET, HEAD');
  send(response, status, TEXT, `${message}\n`);
}

function sendHealth(response: ServerResponse, { game }: Hub): void {
  const health = game ? { status: 'ok', tick: game.tick } : { status: 'loading' };
  send(response, game ? 200 : 503, 'application/json', JSON.stringify(health));
}

function sendPageFile({ files, gate }: Site, path: string, response: ServerResponse): void {
  const file = files.get(path === '/' ? '/index.html' : path);
  if (file === undefined) {
    const unbuilt = { status: 503, message: 'The page has not been built. Run "pnpm build".' };
    refuse(response, path === '/' ? unbuilt : NOT_FOUND);
    return;
  }
  const cookie = gate.cookieFor(response.req);
  if (cookie) response.setHeader('Set-Cookie', cookie);
  send(response, 200, file.contentType, file.body);
}

function checkMethod({ method }: IncomingMessage): Refusal | undefined {
  return method === 'GET' || method === 'HEAD' ? undefined : { status: 405, message: 'Only GET and HEAD are served.' };
}

export async function answerRequest(site: Site, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const { path, query } = targetOf(request);
  // A supervisor's probe has no token, and the answer gives nothing away.
  const refusal =
    site.gate.checkSource(request) ??
    (path === '/healthz' ? undefined : site.gate.checkToken(request, query)) ??
    checkMethod(request);
  try {
    if (refusal) refuse(response, refusal);
    else if (path === '/healthz') sendHealth(response, site.hub);
    else if (path === '/metrics') send(response, 200, PROMETHEUS, await site.hub.metrics());
    else sendPageFile(site, path, response);
  } catch (error) {
    console.error(error);
    refuse(response, { status: 500, message: "That failed. The cause is in the server's log." });
  }
}

export function answerUpgrade({ gate, hub }: Site, request: IncomingMessage, socket: Duplex, head: Buffer): void {
  const { path, query } = targetOf(request);
  const refusal =
    gate.checkSource(request) ?? gate.checkToken(request, query) ?? (path === '/ws' ? hub.checkRoom() : NOT_FOUND);
  if (refusal === undefined) {
    hub.accept(request, socket, head);
    return;
  }
  const { status, message } = refusal;
  const headers = `Connection: close\r\nContent-Type: ${TEXT}\r\nContent-Length: ${Buffer.byteLength(message)}`;
  socket.on('error', () => socket.destroy());
  socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${headers}\r\n\r\n${message}`, () => socket.destroy());
}

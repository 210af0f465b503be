import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { type Limits, PROTOCOL_VERSION, type Progress } from '@mobwise/protocol';
import { Counter, Gauge, Registry } from 'prom-client';
import { type WebSocket, WebSocketServer } from 'ws';
import { NoticeFeed } from '../feeds/notice-feed';
import { Publisher } from '../feeds/publisher';
import type { Game } from '../game';
import type { Refusal } from '../http/gate';
import { Client, CloseCode, MISSED_PINGS } from './client';
import { Inbox } from './inbox';
import { createParser, type Parser } from './parse';

/** A message over the limit gets an error. One this many times over is not even buffered: its connection is closed. */
const OVERSIZE_FACTOR = 16;

/** Every WebSocket client, from its greeting to its goodbye. */
export class Hub {
  game: Game | undefined;
  private readonly clients = new Set<Client>();
  readonly notices: NoticeFeed = new NoticeFeed(this.clients);
  private readonly run = randomUUID();
  private readonly sockets: WebSocketServer;
  private readonly parse: Parser;
  private readonly pulse: NodeJS.Timeout;
  private publisher: Publisher | undefined;
  private loading: Progress = { stage: 'Starting', fraction: 0 };
  private droppedClients = 0;

  constructor(private readonly limits: Limits) {
    this.parse = createParser(limits);
    this.sockets = new WebSocketServer({
      noServer: true,
      clientTracking: false,
      maxPayload: limits.messageBytes * OVERSIZE_FACTOR,
      // One message for each turn of the event loop, so that a burst cannot hold up a tick.
      allowSynchronousEvents: false,
    });
    this.pulse = setInterval(
      () => {
        for (const client of this.clients) client.checkPulse();
      },
      limits.stallMillis / (MISSED_PINGS + 1),
    );
  }

  checkRoom(): Refusal | undefined {
    if (this.clients.size < this.limits.clients) return undefined;
    return { status: 503, message: `The server is full: the limit is ${this.limits.clients} clients.` };
  }

  accept(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    this.sockets.handleUpgrade(request, socket, head, (webSocket) => this.greet(webSocket));
  }

  /** Passes on each new stage and each whole percent. */
  progress({ stage, fraction }: Progress): void {
    const rounded = Math.floor(fraction * 100) / 100;
    if (this.game || (stage === this.loading.stage && rounded === this.loading.fraction)) return;
    this.loading = { stage, fraction: rounded };
    for (const client of this.clients) if (client.keepsUp) client.send({ type: 'loading', ...this.loading });
  }

  attach(game: Game): void {
    void this.publisher?.close();
    this.game = game;
    this.publisher = new Publisher(game, this.clients);
    for (const client of this.clients) client.send({ type: 'scene', scene: game.scene });
  }

  publish(tickMillis: number): void {
    this.notices.publish();
    this.publisher?.publish(tickMillis);
  }

  /** The game's metrics and the network's own, in Prometheus's text format. */
  async metrics(): Promise<string> {
    const registry = new Registry();
    const named = (name: string, help: string) => ({ name: `mobwise_demo_${name}`, help, registers: [registry] });
    const skipped = this.publisher?.skippedFrames ?? 0;
    new Gauge(named('clients', 'WebSocket clients connected.')).set(this.clients.size);
    new Counter(named('clients_dropped_total', 'Clients that flooded or stalled.')).inc(this.droppedClients);
    new Counter(named('frames_skipped_total', 'Turns missed by clients that were behind.')).inc(skipped);
    return (await registry.metrics()) + ((await this.game?.metrics()) ?? '');
  }

  async close(): Promise<void> {
    clearInterval(this.pulse);
    this.sockets.close();
    for (const client of this.clients) client.close(CloseCode.GOING_AWAY, 'The server is stopping');
    await this.publisher?.close();
  }

  private greet(socket: WebSocket): void {
    const client = new Client(socket, this.limits);
    const inbox = new Inbox(client, this.limits, this.parse);
    this.clients.add(client);
    socket.on('message', (bytes: Buffer, binary) => void inbox.receive(bytes, binary, this.publisher));
    socket.on('ping', () => inbox.admit());
    socket.on('pong', () => inbox.admit());
    // ws reports a malformed or oversized frame here, having already closed with the fitting code.
    socket.on('error', () => client.drop('Bad frame'));
    socket.on('close', () => {
      this.clients.delete(client);
      if (client.dropped) this.droppedClients++;
    });

    const { game, run, limits } = this;
    client.send({ type: 'hello', protocol: PROTOCOL_VERSION, run, limits, ...(game && { scene: game.scene }) });
    if (game === undefined) client.send({ type: 'loading', ...this.loading });
  }
}

import type { Point } from '@mobwise/protocol';
import { EncoderThread } from '../encoding/encoder-thread';
import type { Game } from '../game';
import type { Client } from '../socket/client';
import { DetailFeed } from './detail-feed';
import { ProbeFeed } from './probe-feed';
import { StateFeed } from './state-feed';
import { TerrainFeed } from './terrain-feed';

/** What one beat may spend on entities. Clients that it does not reach go first in the next. */
const BEAT_BUDGET_MILLIS = 4;

/** Decides, beat by beat, who is sent what. Nothing is queued for a client: it gets the present or nothing. */
export class Publisher {
  skippedFrames = 0;
  readonly probes: ProbeFeed;
  private readonly encoder: EncoderThread;
  private readonly states: StateFeed;
  private readonly details: DetailFeed;
  private readonly terrain: TerrainFeed;
  private readonly viewpoints: Point[] = [];
  private beat = 0;
  private turn = 0;

  constructor(
    readonly game: Game,
    private readonly clients: ReadonlySet<Client>,
  ) {
    this.probes = new ProbeFeed(game);
    this.encoder = new EncoderThread(game.world);
    this.states = new StateFeed(game, this.encoder);
    this.details = new DetailFeed(game);
    this.terrain = new TerrainFeed(game.world, clients, this.encoder);
  }

  publish(tickMillis: number): void {
    this.beat++;
    this.updateViewers();
    this.terrain.publish(tickMillis);
    this.probes.publish(this.beat);
    const deadline = performance.now() + BEAT_BUDGET_MILLIS;
    const clients = [...this.clients];
    for (let served = 0; served < clients.length; served++) {
      const client = clients[this.turn++ % clients.length]!;
      if (client.keepsUp) {
        this.states.serve(client, this.beat);
        this.details.serve(client, this.beat);
      } else {
        this.skippedFrames++;
      }
      if (performance.now() > deadline) break;
    }
    this.states.endBeat(this.beat);
  }

  close(): Promise<void> {
    this.terrain.close();
    this.probes.close();
    return this.encoder.close();
  }

  /** Tells the game where its clients are looking, so that the mobs there stay fully awake. */
  private updateViewers(): void {
    const { viewers, scene } = this.game;
    for (const point of this.viewpoints.splice(0)) viewers.delete(point);
    for (const { area } of this.clients) {
      if (area === undefined) continue;
      const point = { x: area.x, y: scene.focus.y, z: area.z };
      this.viewpoints.push(point);
      viewers.add(point);
    }
  }
}

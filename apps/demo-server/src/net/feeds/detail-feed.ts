import type { Area, RouteNode, RouteUpdate, Stats } from '@mobwise/protocol';
import { reachFrom } from '../encoding/area';
import { viewOf } from '../encoding/states';
import type { Game, ShownEntity } from '../game';
import type { Client } from '../socket/client';

/** Intervals in beats. */
const DETAIL_INTERVAL = 4;
const STATS_INTERVAL = 10;
/** More would only hide the town. */
const MAX_ROUTES = 48;

interface Sent {
  detailsAt: number;
  statsAt: number;
  routes: Map<number, readonly RouteNode[]>;
}

/** The ids of about the nearest `count` entities, found by rings, since sorting thousands would cost a millisecond. */
function nearest(entities: Iterable<ShownEntity>, area: Area, count: number): number[] {
  const rings: number[][] = Array.from({ length: (area.radius >> 2) + 1 }, () => []);
  for (const { id, position } of entities) {
    const reach = reachFrom(area, position);
    const ring = reach <= area.radius ? rings[reach >> 2] : undefined;
    if (ring !== undefined && ring.length < count) ring.push(id);
  }
  return rings.flat().slice(0, count);
}

/** The slower feeds: `routes`, `inspection` and `stats`. */
export class DetailFeed {
  private readonly sent = new WeakMap<Client, Sent>();
  private sample: { readonly beat: number; readonly stats: Stats } | undefined;

  constructor(private readonly game: Game) {}

  serve(client: Client, beat: number): void {
    const sent = this.sent.get(client) ?? { detailsAt: -Infinity, statsAt: -Infinity, routes: new Map() };
    this.sent.set(client, sent);
    if (beat >= sent.detailsAt + DETAIL_INTERVAL) {
      sent.detailsAt = beat;
      const { area, selected: id } = client;
      if (area && client.wants('routes')) this.sendRoutes(client, area, sent);
      else sent.routes.clear();
      if (id !== null) this.sendInspection(client, id);
    }
    if (client.wants('stats')) this.sendStats(client, beat, sent);
  }

  private sendInspection(client: Client, id: number): void {
    const entity = this.game.entity(id);
    client.send({
      type: 'inspection',
      id,
      inspection: this.game.inspect(id) ?? null,
      entity: entity && viewOf(entity),
    });
  }

  private sendRoutes(client: Client, area: Area, sent: Sent): void {
    const ids = new Set(nearest(this.game.entities(), area, MAX_ROUTES));
    if (client.selected !== null) ids.add(client.selected);
    const known = sent.routes;
    sent.routes = new Map();
    const routes: RouteUpdate[] = [];
    for (const id of ids) {
      const route = this.game.routeOf(id);
      if (route === undefined) continue;
      const { nodes, next } = route;
      routes.push(known.get(id) === nodes ? { id, next } : { id, next, nodes });
      sent.routes.set(id, nodes);
    }
    client.send({ type: 'routes', routes });
  }

  /** One sample serves every client, since taking one starts the game's next interval. */
  private sendStats(client: Client, beat: number, sent: Sent): void {
    if (this.sample === undefined || beat >= this.sample.beat + STATS_INTERVAL) {
      this.sample = { beat, stats: this.game.stats() };
    }
    if (sent.statsAt === this.sample.beat) return;
    sent.statsAt = this.sample.beat;
    client.send({ type: 'stats', ...this.sample.stats });
  }
}

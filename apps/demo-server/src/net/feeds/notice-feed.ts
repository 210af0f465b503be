import type { Effect, Marker, Notice } from '@mobwise/protocol';
import { reachFrom } from '../encoding/area';
import { jsonFrame } from '../encoding/frame';
import type { Client } from '../socket/client';

/** The most effects that one beat sends. A page could not show more. */
const MAX_EFFECTS = 256;

/** Passes on what the game announces: `notice` and `effects` messages. */
export class NoticeFeed {
  private markers: readonly Marker[] = [];
  private readonly effects: Effect[] = [];
  /** The subscribers who have been sent the current markers. */
  private readonly briefed = new WeakSet<Client>();

  constructor(private readonly clients: ReadonlySet<Client>) {}

  notify(notice: Notice): void {
    const frame = jsonFrame({ type: 'notice', ...notice });
    this.markers = notice.markers ?? this.markers;
    for (const client of this.clients) {
      if (!client.wants('notices')) continue;
      client.sendFrame(frame);
      if (notice.markers) this.briefed.add(client);
    }
  }

  addEffect(effect: Effect): void {
    if (this.effects.length < MAX_EFFECTS) this.effects.push(effect);
  }

  /** Sends the beat's effects, and gives the markers of a show to whoever joined in the middle of it. */
  publish(): void {
    for (const client of this.clients) {
      this.brief(client);
      if (this.effects.length > 0 && client.wants('effects') && client.keepsUp) this.sendEffects(client);
    }
    this.effects.length = 0;
  }

  private brief(client: Client): void {
    if (!client.wants('notices')) this.briefed.delete(client);
    else if (this.markers.length > 0 && !this.briefed.has(client)) {
      this.briefed.add(client);
      client.send({ type: 'notice', markers: this.markers });
    }
  }

  private sendEffects(client: Client): void {
    const { area } = client;
    const effects = this.effects.filter(({ at }) => area === undefined || reachFrom(area, at) <= area.radius);
    if (effects.length > 0) client.send({ type: 'effects', effects });
  }
}

import type { Effect, Notice } from '@mobwise/protocol';
import { reachFrom } from '../encoding/area';
import { jsonFrame } from '../encoding/frame';
import type { Client } from '../socket/client';

/** The most effects that one beat sends. A page could not show more. */
const MAX_EFFECTS = 256;

/** Passes on what the game announces: `notice` and `effects` messages. */
export class NoticeFeed {
  /** What lasts of the show that is on, if anything does. */
  private setting: Notice | undefined;
  private readonly effects: Effect[] = [];
  /** The subscribers who have been sent the current setting. */
  private readonly briefed = new WeakSet<Client>();

  constructor(private readonly clients: ReadonlySet<Client>) {}

  notify(notice: Notice): void {
    const frame = jsonFrame({ type: 'notice', ...notice });
    const { markers, night } = notice;
    if (markers) this.setting = markers.length > 0 || night ? { markers, night } : undefined;
    for (const client of this.clients) {
      if (!client.wants('notices')) continue;
      client.sendFrame(frame);
      if (markers) this.briefed.add(client);
    }
  }

  addEffect(effect: Effect): void {
    if (this.effects.length < MAX_EFFECTS) this.effects.push(effect);
  }

  /** Sends the beat's effects, and gives a show's setting to whoever joined in the middle of it. */
  publish(): void {
    for (const client of this.clients) {
      this.brief(client);
      if (this.effects.length > 0 && client.wants('effects') && client.keepsUp) this.sendEffects(client);
    }
    this.effects.length = 0;
  }

  private brief(client: Client): void {
    if (!client.wants('notices')) this.briefed.delete(client);
    else if (this.setting && !this.briefed.has(client)) {
      this.briefed.add(client);
      client.send({ type: 'notice', ...this.setting });
    }
  }

  private sendEffects(client: Client): void {
    const { area } = client;
    const effects = this.effects.filter(({ at }) => area === undefined || reachFrom(area, at) <= area.radius);
    if (effects.length > 0) client.send({ type: 'effects', effects });
  }
}

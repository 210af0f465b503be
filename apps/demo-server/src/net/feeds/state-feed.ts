import { type EntityView, encodeCompactState } from '@mobwise/protocol';
import type { Game, ShownEntity } from '../game';
import { type Client, type Frame, jsonFrame } from '../socket/client';
import { reachFrom } from './area';

/** A frame with more entities than this is sent less often, in proportion, so that the cost of a beat is level. */
const ENTITIES_PER_BEAT = { json: 500, compact: 2600 } as const;
/** However large the crowd, a frame a second. */
const MAX_INTERVAL = 20;

interface StateFrame extends Frame {
  /** Beats until the next. */
  readonly interval: number;
}

/** Five places hold any block face exactly, so rounding never moves a body into a wall that it only touches. */
function rounded(value: number): number {
  return Math.round(value * 1e5) / 1e5;
}

export function viewOf({ id, type, position, box, yaw, activity }: ShownEntity): EntityView {
  return {
    id,
    type,
    x: rounded(position.x),
    y: rounded(position.y),
    z: rounded(position.z),
    yaw: Math.round(yaw * 100) / 100,
    activity,
    width: box.width,
    height: box.height,
  };
}

/** `state` messages. Clients that ask for the same view share one encoded frame. */
export class StateFeed {
  private readonly dueAt = new WeakMap<Client, number>();
  private readonly frames = new Map<string, StateFrame>();
  private framesBeat = 0;

  constructor(private readonly game: Game) {}

  serve(client: Client, beat: number): void {
    if (beat < (this.dueAt.get(client) ?? 0)) return;
    if (beat !== this.framesBeat) this.frames.clear();
    this.framesBeat = beat;

    const { area, encoding } = client.subscription;
    const view = `${encoding} ${area?.x} ${area?.z} ${area?.radius}`;
    const frame = this.frames.get(view) ?? this.encode(client);
    this.frames.set(view, frame);
    client.sendFrame(frame);
    // On a multiple of the interval, which brings clients with the same view into step.
    this.dueAt.set(client, beat - (beat % frame.interval) + frame.interval);
  }

  private encode({ subscription: { area, encoding = 'json' } }: Client): StateFrame {
    const { tick, paused } = this.game;
    const entities: ShownEntity[] = [];
    for (const entity of this.game.entities()) {
      if (area === undefined || reachFrom(area, entity.position) <= area.radius) entities.push(entity);
    }
    const interval = Math.min(MAX_INTERVAL, Math.ceil(entities.length / ENTITIES_PER_BEAT[encoding]) || 1);
    if (encoding === 'compact') return { bytes: encodeCompactState(tick, paused, entities), binary: true, interval };
    return { ...jsonFrame({ type: 'state', tick, paused, entities: entities.map(viewOf) }), interval };
  }
}

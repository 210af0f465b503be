import type { EncoderThread } from '../encoding/encoder-thread';
import { encodeState, roomFor, type StateFrame, takeSnapshot, type View } from '../encoding/states';
import type { Game } from '../game';
import type { Client } from '../socket/client';

/** A frame with more entities than this is sent less often, in proportion, so that a client's load is level. */
const ENTITIES_PER_BEAT = { json: 500, compact: 2600 } as const;
/** However large the crowd, a frame a second. */
const MAX_INTERVAL = 20;
/** A game with no more entities than this is encoded at once, which spares it a worker and the wait for one. */
const SMALL_GAME = 500;

function keyOf({ area, encoding, heads }: View): string {
  return `${encoding} ${heads} ${area?.x} ${area?.z} ${area?.radius}`;
}

/** `state` messages. Clients that ask for the same view share one encoded frame. */
export class StateFeed {
  private readonly dueAt = new WeakMap<Client, number>();
  /** This beat's frames in a small game, and in a large one the clients that are due. Both are by view. */
  private readonly frames = new Map<string, StateFrame>();
  private readonly audiences = new Map<string, Client[]>();
  private memory: Float64Array | undefined;
  /** While the worker reads `memory`, nobody is served: a frame is of the present or it is not sent. */
  private isEncoding = false;

  constructor(
    private readonly game: Game,
    private readonly encoder: EncoderThread,
  ) {}

  serve(client: Client, beat: number): void {
    if (this.isEncoding || beat < (this.dueAt.get(client) ?? 0)) return;
    const entities = this.game.entities();
    const key = keyOf(client.subscription);
    if (entities.length > SMALL_GAME) {
      this.audiences.set(key, [...(this.audiences.get(key) ?? []), client]);
      return;
    }
    const frame = this.frames.get(key) ?? encodeState(this.game, entities, client.subscription);
    this.frames.set(key, frame);
    this.send(client, frame, beat);
  }

  /** Call it once every client has been served. */
  endBeat(beat: number): void {
    if (this.frames.size > 0) this.frames.clear();
    if (this.audiences.size === 0) return;
    void this.encodeOnWorker([...this.audiences.values()], beat);
    this.audiences.clear();
  }

  private async encodeOnWorker(audiences: readonly Client[][], beat: number): Promise<void> {
    const { tick, paused } = this.game;
    const entities = this.game.entities();
    const views = audiences.map(([first]) => first!.subscription);
    this.memory = roomFor(entities.length, this.memory);
    this.isEncoding = true;
    const frames = await this.encoder.states({ tick, paused }, takeSnapshot(entities, this.memory), views);
    this.isEncoding = false;
    frames?.forEach((frame, index) => {
      for (const client of audiences[index]!) this.send(client, frame, beat);
    });
  }

  private send(client: Client, frame: StateFrame, beat: number): void {
    client.sendFrame(frame);
    const perBeat = ENTITIES_PER_BEAT[frame.binary ? 'compact' : 'json'];
    const interval = Math.min(MAX_INTERVAL, Math.ceil(frame.entities / perBeat) || 1);
    // On a multiple of the interval, which brings clients with the same view into step.
    this.dueAt.set(client, beat - (beat % interval) + interval);
  }
}

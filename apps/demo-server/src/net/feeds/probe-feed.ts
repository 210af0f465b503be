import type { ClientMessage, Point, Probe } from '@mobwise/protocol';
import type { WorldChange } from '@mobwise/world-core';
import { type Bounds, boundsOf, overlap } from '../../core/bounds';
import type { Game } from '../game';
import type { Client } from '../socket/client';

type ProbeMessage = Extract<ClientMessage, { type: 'probe' }>;

/** A live probe runs again no more often than this, in beats. */
const REPEAT_INTERVAL = 10;
/** An edit this near a searched cell, in blocks, may change the answer. */
const EDIT_MARGIN = 8;

interface LiveProbe {
  readonly request: ProbeMessage;
  /** Where an edit matters. Undefined means anywhere, as it does while the search runs. */
  bounds: Bounds | undefined;
  isStale: boolean;
  /** The beat from which it may run again. */
  dueAt: number;
}

/** An edit anywhere may open a way to a goal that was not reached. */
function boundsThatMatter({ status, nodes, searched }: Probe): Bounds | undefined {
  if (status !== 'FOUND') return undefined;
  const cells: Point[] = [...nodes];
  for (let at = 0; at < searched.length; at += 3) {
    cells.push({ x: searched[at]!, y: searched[at + 1]!, z: searched[at + 2]! });
  }
  return boundsOf(cells, EDIT_MARGIN);
}

/** Answers probes, and answers the live ones again when the blocks that they depend on change. */
export class ProbeFeed {
  private readonly live = new Map<Client, LiveProbe>();
  /** Each client's latest search. The next waits for it, so that answers come in the order of the questions. */
  private readonly latest = new WeakMap<Client, Promise<unknown>>();
  private readonly stopWatching: () => void;
  private beat = 0;

  constructor(private readonly game: Game) {
    this.stopWatching = game.world.onChange((change) => this.record(change));
  }

  /** Rejects if the game refuses the request. */
  ask(client: Client, request: ProbeMessage): Promise<void> {
    const probe: LiveProbe = { request, bounds: undefined, isStale: false, dueAt: 0 };
    if (request.live) this.live.set(client, probe);
    else this.stop(client);
    return this.answer(client, probe);
  }

  stop(client: Client): void {
    this.live.delete(client);
  }

  publish(beat: number): void {
    this.beat = beat;
    for (const [client, probe] of this.live) {
      if (!client.isOpen) this.stop(client);
      else if (probe.isStale && beat >= probe.dueAt && client.keepsUp) this.answer(client, probe).catch(console.error);
    }
  }

  close(): void {
    this.stopWatching();
  }

  private answer(client: Client, probe: LiveProbe): Promise<void> {
    // A search that fails leaves this as it is, and so is not tried again.
    probe.dueAt = Number.POSITIVE_INFINITY;
    const search = async (): Promise<void> => {
      if (!client.isOpen) return;
      const { from, to, mob } = probe.request;
      probe.isStale = false;
      probe.bounds = undefined;
      const result = await this.game.probe(from, to, mob);
      probe.bounds = boundsThatMatter(result);
      probe.dueAt = this.beat + REPEAT_INTERVAL;
      client.send({ type: 'probe', ...result });
    };
    const answered = (this.latest.get(client) ?? Promise.resolve()).then(search, search);
    this.latest.set(client, answered);
    return answered;
  }

  private record(change: WorldChange): void {
    for (const probe of this.live.values())
      probe.isStale ||= probe.bounds === undefined || overlap(probe.bounds, change);
  }
}

import type { EditAnswer, Point, VoxelWorld } from '@mobwise/world-core';
import { storeOf } from '@mobwise/world-core/internal';
import { isFilled } from './cells';

/** Ticks that a host has to make an edit, beyond the time that the edit itself takes. */
const PATIENCE = 100;

/** One edit that the host is asked for. It ends when the world changes, or else the host is told to stop. */
export class HostRequest {
  /** Ticks since the host was first asked, less those in which it lagged, or -1 before that. */
  waited = -1;
  /** What `waited` was when the host was last asked. */
  askedAt = 0;
  private readonly aborter = new AbortController();
  private deadline = Number.POSITIVE_INFINITY;
  private wasRefused = false;

  /** @param block What was in the cell when the mob came to it. */
  constructor(
    readonly edit: 'dig' | 'place',
    readonly cell: Point,
    readonly block: string,
  ) {}

  get signal(): AbortSignal {
    return this.aborter.signal;
  }

  get isAsked(): boolean {
    return this.waited >= 0;
  }

  /** Whether the host has said no, or has let its time run out. */
  get isRefused(): boolean {
    return this.wasRefused || this.waited > this.deadline;
  }

  /** @param ticks How long the edit should take. A host that digs more slowly gets half as long again. */
  ask(ticks: number, send: () => EditAnswer): void {
    this.askedAt = this.waited = Math.max(this.waited, 0);
    this.deadline = 1.5 * ticks + PATIENCE;
    const hear = (answer: unknown): void => {
      this.wasRefused ||= answer === false;
    };
    const answer = send();
    if (typeof answer === 'object' && answer !== null) Promise.resolve(answer).then(hear, () => hear(false));
    else hear(answer);
  }

  /** A dug cell may have been filled by sand or water at once, so any other block in it shows that the dig is done. */
  isDoneIn(world: VoxelWorld): boolean {
    if (!this.isAsked) return false;
    if (this.edit === 'place') return isFilled(storeOf(world), this.cell);
    return world.getBlock(this.cell)?.split('[')[0] !== this.block.split('[')[0];
  }

  tick(isHostLagging = false): void {
    if (this.isAsked && !isHostLagging) this.waited++;
  }

  abort(): void {
    this.aborter.abort();
  }
}

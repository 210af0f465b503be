import type { Area, Limits, ServerMessage, SubscribeMessage, Topic } from '@mobwise/protocol';
import type { WebSocket } from 'ws';
import { type Frame, jsonFrame } from '../encoding/frame';

export const CloseCode = { GOING_AWAY: 1001, POLICY_VIOLATION: 1008 } as const;
/** A client is dropped when this many pings in a row go unanswered. */
export const MISSED_PINGS = 3;
/** Replies are not skipped as frames are, so they have a ceiling of their own, as a multiple of the backlog limit. */
const BACKLOG_CEILING = 8;
const CLOSE_GRACE_MILLIS = 250;

/** One connection: what it asked for, and how well it keeps up. */
export class Client {
  subscription: SubscribeMessage = { type: 'subscribe' };
  selected: number | null = null;
  /** Whether the server cut it off for flooding or for not reading. */
  dropped = false;
  private unansweredPings = 0;

  constructor(
    private readonly socket: WebSocket,
    private readonly limits: Limits,
  ) {
    socket.on('pong', () => {
      this.unansweredPings = 0;
    });
  }

  get area(): Area | undefined {
    return this.subscription.area;
  }

  get isOpen(): boolean {
    return this.socket.readyState === this.socket.OPEN;
  }

  /** While this is false, feeds send nothing and queue nothing: they send what is current once it is true again. */
  get keepsUp(): boolean {
    return this.isOpen && this.socket.bufferedAmount <= this.limits.backlogBytes;
  }

  wants(topic: Topic): boolean {
    return this.subscription.topics?.includes(topic) ?? false;
  }

  send(message: ServerMessage): void {
    this.sendFrame(jsonFrame(message));
  }

  sendFrame({ bytes, binary }: Frame): void {
    if (!this.isOpen) return;
    if (this.socket.bufferedAmount > this.limits.backlogBytes * BACKLOG_CEILING) this.drop('Too far behind');
    else this.socket.send(bytes, { binary });
  }

  /** A ping queues behind everything else, so its answer proves that the client is reading. */
  checkPulse(): void {
    if (this.unansweredPings++ >= MISSED_PINGS) this.drop('Not reading');
    else if (this.isOpen) this.socket.ping();
  }

  drop(reason: string): void {
    this.dropped = true;
    this.close(CloseCode.POLICY_VIOLATION, reason);
  }

  /** Says goodbye, but does not wait long for a client that will not say it back. */
  close(code: number, reason: string): void {
    this.socket.close(code, reason);
    setTimeout(() => this.socket.terminate(), CLOSE_GRACE_MILLIS).unref();
  }
}

import type { ClientMessage, Limits } from '@mobwise/protocol';
import { UserError } from '../../errors';
import type { ProbeFeed } from '../feeds/probe-feed';
import type { Game } from '../game';
import { Allowance } from './allowance';
import type { Client } from './client';
import type { Parser } from './parse';

const COSTLY: readonly ClientMessage['type'][] = ['command', 'fill', 'undo', 'lead', 'probe', 'step'];
/** How many of its edits a client can take back. */
const UNDO_DEPTH = 32;

/** What there is to talk to once the world has loaded. */
interface Session {
  readonly game: Game;
  readonly probes: ProbeFeed;
}

/** What one client sends: limits its rate, checks each message, and passes it to the game. */
export class Inbox {
  private readonly messages: Allowance;
  private readonly actions: Allowance;
  /** Spent by messages over the rate. A client that uses this up too is not going to slow down. */
  private readonly patience: Allowance;
  private readonly undoSteps: (() => void)[] = [];

  constructor(
    private readonly client: Client,
    private readonly limits: Limits,
    private readonly parse: Parser,
  ) {
    this.messages = new Allowance(limits.messagesPerSecond);
    this.actions = new Allowance(limits.actionsPerSecond);
    this.patience = new Allowance(limits.messagesPerSecond);
  }

  /** Counts a frame of any kind against the rate, and says whether it is within it. */
  admit(): boolean {
    if (!this.client.isOpen) return false;
    if (this.messages.take()) return true;
    if (this.patience.take()) this.refuse(`Too many messages: the limit is ${this.limits.messagesPerSecond} a second`);
    else this.client.drop('Too many messages');
    return false;
  }

  /** Never rejects: whatever goes wrong is answered with an `error`, to this client alone. */
  async receive(bytes: Buffer, binary: boolean, session: Session | undefined): Promise<void> {
    if (!this.admit()) return;
    try {
      const message = this.parse(bytes, binary);
      if (COSTLY.includes(message.type) && !this.actions.take()) {
        throw new UserError(`Too many commands and edits: the limit is ${this.limits.actionsPerSecond} a second`);
      }
      if (message.type === 'subscribe') this.client.subscription = message;
      else if (message.type === 'select') this.client.selected = message.id;
      else if (session === undefined) throw new UserError('The world is still loading');
      else await this.play(message, session);
    } catch (error) {
      if (!(error instanceof UserError)) console.error(error);
      this.refuse(error instanceof UserError ? error.message : "That failed. The cause is in the server's log.");
    }
  }

  private async play(
    message: Exclude<ClientMessage, { type: 'subscribe' | 'select' }>,
    { game, probes }: Session,
  ): Promise<void> {
    switch (message.type) {
      case 'command':
        return game.command(message.text, (text) => this.client.send({ type: 'reply', text }));
      case 'fill':
        return this.remember(game.fill(message.from, message.to, message.block));
      case 'undo':
        return this.undo();
      case 'lead':
        return game.lead(message.to);
      case 'steer':
        return game.steer(message.x, message.z, message.jump);
      case 'probe':
        return probes.ask(this.client, message);
      case 'unprobe':
        return probes.stop(this.client);
      case 'pause':
        return game.setPaused(message.paused);
      case 'step':
        return game.step();
    }
  }

  private remember(undoStep: (() => void) | undefined): void {
    if (undoStep && this.undoSteps.push(undoStep) > UNDO_DEPTH) this.undoSteps.shift();
  }

  private undo(): void {
    const step = this.undoSteps.pop();
    if (step === undefined) throw new UserError('There is no edit to undo');
    step();
  }

  private refuse(message: string): void {
    this.client.send({ type: 'error', message });
  }
}

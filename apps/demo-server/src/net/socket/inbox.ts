import type { ClientMessage, Limits } from '@mobwise/protocol';
import { UserError } from '../../errors';
import type { Game } from '../game';
import { Allowance } from './allowance';
import type { Client } from './client';
import type { Parser } from './parse';

const COSTLY: readonly ClientMessage['type'][] = ['command', 'fill', 'lead', 'probe', 'step'];

/** What one client sends: limits its rate, checks each message, and passes it to the game. */
export class Inbox {
  private readonly messages: Allowance;
  private readonly actions: Allowance;
  /** Spent by messages over the rate. A client that uses this up too is not going to slow down. */
  private readonly patience: Allowance;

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
  async receive(bytes: Buffer, binary: boolean, game: Game | undefined): Promise<void> {
    if (!this.admit()) return;
    try {
      const message = this.parse(bytes, binary);
      if (COSTLY.includes(message.type) && !this.actions.take()) {
        throw new UserError(`Too many commands and edits: the limit is ${this.limits.actionsPerSecond} a second`);
      }
      if (message.type === 'subscribe') this.client.subscription = message;
      else if (message.type === 'select') this.client.selected = message.id;
      else if (game === undefined) throw new UserError('The world is still loading');
      else await this.play(message, game);
    } catch (error) {
      if (!(error instanceof UserError)) console.error(error);
      this.refuse(error instanceof UserError ? error.message : "That failed. The cause is in the server's log.");
    }
  }

  private async play(message: Exclude<ClientMessage, { type: 'subscribe' | 'select' }>, game: Game): Promise<void> {
    switch (message.type) {
      case 'command':
        return game.command(message.text, (text) => this.client.send({ type: 'reply', text }));
      case 'fill':
        return game.fill(message.from, message.to, message.block);
      case 'lead':
        return game.lead(message.to);
      case 'steer':
        return game.steer(message.x, message.z, message.jump);
      case 'probe':
        return this.client.send({ type: 'probe', ...(await game.probe(message.from, message.to, message.mob)) });
      case 'pause':
        return game.setPaused(message.paused);
      case 'step':
        return game.step();
    }
  }

  private refuse(message: string): void {
    this.client.send({ type: 'error', message });
  }
}

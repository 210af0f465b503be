import type { Progress } from '@mobwise/protocol';
import type { Loss } from '../connection';
import { element } from './dom';

const LOSSES: Readonly<Record<Loss, readonly [title: string, detail: string]>> = {
  away: ['Connection lost', 'Is the server still running? Trying again…'],
  token: ['The server needs a new token', 'Open the new address that it printed.'],
  refused: ['Not let in', 'The server is running, but it may have too many viewers. Trying again…'],
};

/** Covers the world while there is nothing true to show: during loading, and when the connection is lost. */
export class Curtain {
  private readonly title = element('h2');
  private readonly detail = element('p');
  private readonly bar = element('progress');
  readonly element = element(
    'div',
    { className: 'curtain', role: 'status' },
    element('div', { className: 'panel' }, this.title, this.detail, this.bar),
  );

  /** With no fraction the bar only shows that something is being waited for. */
  wait(title: string, detail: string, fraction?: number): void {
    this.element.hidden = false;
    this.bar.hidden = false;
    this.title.textContent = title;
    this.detail.textContent = detail;
    if (fraction === undefined) this.bar.removeAttribute('value');
    else this.bar.value = fraction;
  }

  load({ stage, fraction }: Progress): void {
    this.wait('Loading the world', `${stage}: ${Math.round(fraction * 100)}%`, fraction);
  }

  explain(loss: Loss): void {
    this.wait(...LOSSES[loss]);
    this.bar.hidden = loss === 'token';
  }

  fail(title: string, detail: string): void {
    this.wait(title, detail);
    this.bar.hidden = true;
  }

  lift(): void {
    this.element.hidden = true;
  }
}

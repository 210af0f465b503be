import type { Scene } from '@mobwise/protocol';
import type { Send } from '../connection';
import { button, element } from './dom';

const KEPT_LINES = 200;

/** The commands, as buttons and as a line to type on, and what they answer. */
export class CommandConsole {
  private readonly shortcuts = element('div', { className: 'shortcuts' });
  private readonly log = element('div', { className: 'log', role: 'log' });
  private readonly input = element('input', {
    type: 'text',
    placeholder: 'Type a command, or /help',
    ariaLabel: 'Command',
    autocomplete: 'off',
    spellcheck: false,
    onkeydown: (event) => this.press(event),
  });
  readonly element = element(
    'section',
    { className: 'panel console', ariaLabel: 'Commands' },
    this.log,
    this.shortcuts,
    this.input,
  );
  private readonly history: string[] = [];
  private recalled = 0;

  constructor(private readonly send: Send) {}

  /** A button for each `/nav` command. One that needs an argument is put on the line to be finished. */
  offer(commands: Scene['commands']): void {
    const buttons = commands
      .filter(({ usage }) => usage.startsWith('/nav '))
      .map(({ usage, summary }) => {
        const command = usage.replace(/\s*[<[].*/, '');
        const action = (): void => {
          this.clear();
          if (usage.includes('<')) this.begin(`${command} `);
          else this.run(command);
        };
        return button(command.slice('/nav '.length), `${usage}: ${summary}`, action);
      });
    this.shortcuts.replaceChildren(element('span', {}, '/nav'), ...buttons);
  }

  clear(): void {
    this.log.replaceChildren();
  }

  begin(text: string): void {
    this.input.value = text;
    this.input.focus();
  }

  print(text: string, kind: 'command' | 'reply' | 'error' = 'reply'): void {
    this.log.append(element('p', { className: kind }, text));
    if (this.log.childElementCount > KEPT_LINES) this.log.firstElementChild?.remove();
    this.log.scrollTop = this.log.scrollHeight;
  }

  private run(text: string): void {
    this.recalled = this.history.push(text);
    this.print(text, 'command');
    this.send({ type: 'command', text });
  }

  private press(event: KeyboardEvent): void {
    const text = this.input.value.trim();
    if (event.key === 'Escape') this.input.blur();
    if (event.key === 'Enter' && text !== '') {
      this.run(text);
      this.input.value = '';
    }
    if (event.key === 'ArrowUp' || event.key === 'ArrowDown') {
      event.preventDefault();
      this.recalled = Math.max(0, Math.min(this.history.length, this.recalled + (event.key === 'ArrowUp' ? -1 : 1)));
      this.input.value = this.history[this.recalled] ?? '';
    }
  }
}

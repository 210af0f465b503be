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
    placeholder: 'A command, such as /help',
    ariaLabel: 'Command',
    autocomplete: 'off',
    spellcheck: false,
    onkeydown: (event) => this.press(event),
    oninput: () => this.dropSecondSlash(),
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

  /** A button for each `/nav` command. One that takes an argument is put on the line to be finished. */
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

  /** The key that opens the line has typed one slash, and a user who types a whole command adds another. */
  private dropSecondSlash(): void {
    if (this.input.value.startsWith('//')) this.input.value = this.input.value.slice(1);
  }

  private press(event: KeyboardEvent): void {
    const text = this.input.value.trim();
    if (event.isComposing) return;
    if (event.key === 'Enter' && text !== '' && text !== '/') {
      this.run(text);
      this.input.value = '';
    }
    // Either way the keys go back to the world.
    if (event.key === 'Enter' || event.key === 'Escape') this.input.blur();
    if (event.key === 'ArrowUp' || event.key === 'ArrowDown') {
      event.preventDefault();
      this.recalled = Math.max(0, Math.min(this.history.length, this.recalled + (event.key === 'ArrowUp' ? -1 : 1)));
      this.input.value = this.history[this.recalled] ?? '';
    }
  }
}

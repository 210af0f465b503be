import { element } from './dom';

const SHOWN_MILLIS = 10_000;

/** A line over the picture that says what is being shown, and then gets out of the way. */
export class Caption {
  readonly element = element('p', { className: 'panel caption', role: 'status', hidden: true });
  private timer: number | undefined;

  /** With no text it hides. */
  show(text = ''): void {
    this.element.textContent = text;
    this.element.hidden = text === '';
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.element.hidden = true;
    }, SHOWN_MILLIS);
  }
}

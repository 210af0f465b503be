import type { WorldView } from '../scene/world-view';
import { Choice, element } from '../ui/dom';
import type { Tool } from './tool';

/** A press that moves further than this is a drag of the camera. */
const CLICK_PIXELS = 5;

/** The row of tools. It passes the pointer to the one in hand. */
export class Toolbox {
  readonly element: HTMLElement;
  private readonly choice: Choice<string>;
  private readonly hint = element('p', { className: 'panel hint' });
  private current: Tool;
  private pressed: MouseEvent | undefined;

  constructor(
    private readonly view: WorldView,
    private readonly tools: readonly [Tool, ...Tool[]],
  ) {
    const options = tools.map(({ label }, index) => [String(index), label, `${label} (${index + 1})`] as const);
    this.choice = new Choice('Tool', options, (index) => this.take(Number(index)));
    const bar = element('div', { className: 'panel bar' }, this.choice.element);
    this.element = element('div', { className: 'toolbox' }, bar, this.hint);
    this.current = tools[0];
    this.take(0);

    const { canvas } = view.stage;
    canvas.addEventListener('pointerdown', (event) => this.press(event));
    canvas.addEventListener('pointermove', (event) => this.current.drag?.move(event));
    canvas.addEventListener('pointerup', (event) => this.release(event));
  }

  take(index: number): void {
    const tool = this.tools[index];
    if (tool === undefined) return;
    this.current.putDown?.();
    this.current = tool;
    this.choice.show(String(index));
    this.hint.replaceChildren(tool.hint, tool.options ?? '');
    this.view.rig.freeLeftDrag(tool.drag === undefined);
    this.view.stage.canvas.classList.toggle('aiming', index > 0);
  }

  private press(event: MouseEvent): void {
    this.pressed = event.button === 0 ? event : undefined;
    if (this.pressed) this.current.drag?.start(event);
  }

  private release(event: MouseEvent): void {
    if (this.pressed === undefined) return;
    const pixels = Math.hypot(event.clientX - this.pressed.clientX, event.clientY - this.pressed.clientY);
    this.pressed = undefined;
    this.current.drag?.end(event);
    if (pixels <= CLICK_PIXELS) this.current.click?.(event);
  }
}

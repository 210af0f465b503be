import type { RouteNode } from '@mobwise/protocol';
import { type Meaning, movementOf } from '../colours';

type Properties<Tag extends keyof HTMLElementTagNameMap> = Partial<
  Omit<HTMLElementTagNameMap[Tag], 'innerHTML' | 'outerHTML' | 'style'>
>;

/** Everything on the page is made here, where a string can only become text and never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Properties<Tag> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export function button(label: string, title: string, onclick: () => void): HTMLButtonElement {
  return element('button', { type: 'button', title, onclick }, label);
}

/** A row of buttons of which one is down. */
export class Choice<Value extends string> {
  readonly element: HTMLElement;
  private readonly buttons: Map<Value, HTMLButtonElement>;

  constructor(name: string, options: readonly (readonly [Value, string, string])[], choose: (value: Value) => void) {
    this.buttons = new Map(options.map(([value, label, title]) => [value, button(label, title, () => choose(value))]));
    this.element = element('div', { className: 'choice', role: 'group', ariaLabel: name }, ...this.buttons.values());
  }

  show(chosen: Value): void {
    for (const [value, each] of this.buttons) each.ariaPressed = String(value === chosen);
  }
}

export function swatch({ colour }: Pick<Meaning, 'colour'>): HTMLElement {
  const dot = element('i', { className: 'swatch' });
  dot.style.background = colour;
  return dot;
}

export function facts(rows: readonly (readonly [string, string])[]): HTMLElement {
  return element('dl', {}, ...rows.flatMap(([key, value]) => [element('dt', {}, key), element('dd', {}, value)]));
}

/** How many blocks a route covers by each kind of movement, in the colours that it is drawn in. */
export function movementKey(nodes: readonly RouteNode[]): HTMLElement {
  const counts = new Map<string, number>();
  nodes.slice(1).forEach(({ x, y, z, movement }, index) => {
    const from = nodes[index]!;
    counts.set(movement, (counts.get(movement) ?? 0) + Math.hypot(x - from.x, y - from.y, z - from.z));
  });
  const entries = [...counts].map(([movement, blocks]) => {
    const meaning = movementOf(movement);
    return element('span', {}, swatch(meaning), `${meaning.label} ${count(blocks)}`);
  });
  return element('p', { className: 'key' }, ...(entries.length > 0 ? entries : ['No route']));
}

export function count(value: number): string {
  return Math.round(value).toLocaleString('en');
}

export function duration(micros: number): string {
  return micros < 1000 ? `${count(micros)} µs` : `${(micros / 1000).toFixed(micros < 100_000 ? 1 : 0)} ms`;
}

/** Whether the key is meant for a field or a browser shortcut, and not for the world. */
export function isForSomethingElse({ target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const typing = target instanceof HTMLSelectElement || (target instanceof HTMLInputElement && target.type === 'text');
  return typing || ctrlKey || metaKey || altKey;
}

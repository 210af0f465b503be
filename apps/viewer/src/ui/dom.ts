import type { RouteNode } from '@mobwise/protocol';
import { EDITS, type Meaning, movementOf } from '../colours';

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

  show(chosen: Value | undefined): void {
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
export function movementKey(nodes: readonly RouteNode[], empty: string): HTMLElement {
  const counts = new Map<Meaning, number>();
  const add = (meaning: Meaning, blocks = 0): void => {
    if (blocks > 0) counts.set(meaning, (counts.get(meaning) ?? 0) + blocks);
  };
  nodes.slice(1).forEach((node, index) => {
    const from = nodes[index]!;
    add(movementOf(from, node), Math.hypot(node.x - from.x, node.y - from.y, node.z - from.z));
    add(EDITS.dig, node.dig?.length);
    add(EDITS.place, node.place?.length);
  });
  const entries = [...counts].map(([meaning, blocks]) =>
    element('span', {}, swatch(meaning), `${meaning.label} ${count(Math.max(1, blocks))}`),
  );
  return element('p', { className: 'key' }, ...(entries.length > 0 ? entries : [empty]));
}

export function count(value: number): string {
  return Math.round(value).toLocaleString('en');
}

export function duration(micros: number): string {
  return micros < 1000 ? `${count(micros)} µs` : `${(micros / 1000).toFixed(micros < 100_000 ? 1 : 0)} ms`;
}

/** Gives `parent` these children, but keeps every node that is already right, so that selected text stays selected. */
export function updateChildren(parent: Node, wanted: readonly Node[]): void {
  wanted.forEach((node, index) => {
    const current = parent.childNodes[index];
    if (current === undefined) parent.appendChild(node);
    else if (current.cloneNode().isEqualNode(node.cloneNode())) updateChildren(current, [...node.childNodes]);
    else current.replaceWith(node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

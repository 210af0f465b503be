import type { EntityView, Inspection, Probe, RouteNode } from '@mobwise/protocol';
import { roleOf } from '../colours';
import { button, count, duration, element, facts, movementKey, swatch, updateChildren } from './dom';

/** A panel at the side that can be closed. It is updated in place, so its button survives a click and its text can be selected. */
class Card {
  private readonly title = element('h2');
  private readonly body = element('div');
  readonly element: HTMLElement;

  constructor(name: string, close: () => void) {
    const header = element(
      'header',
      {},
      this.title,
      Object.assign(button('×', 'Close', close), { ariaLabel: 'Close' }),
    );
    this.element = element('section', { className: 'panel card', ariaLabel: name, hidden: true }, header, this.body);
  }

  hide(): void {
    this.element.hidden = true;
  }

  protected fill(title: readonly Node[], body: readonly Node[]): void {
    this.element.hidden = false;
    updateChildren(this.title, title);
    updateChildren(this.body, body);
  }
}

export class InspectorCard extends Card {
  constructor(close: () => void) {
    super('Inspector', close);
  }

  show(inspection: Inspection, view: EntityView, route: readonly RouteNode[]): void {
    const { name, reason, branch, navigation, sight, health, blackboard } = inspection;
    const place = [view.x, view.y, view.z].map((value) => value.toFixed(1)).join(', ');
    const rows: [string, string][] = [
      ['position', place],
      ['controller', navigation],
    ];
    if (health !== undefined) rows.push(['health', String(Math.ceil(health))]);
    if (branch.length > 0) rows.push(['behaviour', branch.join(' › ')]);
    if (sight) rows.push(['line of sight', sight.clear ? 'clear' : 'blocked']);
    const memory = blackboard.map(({ key, value }) => [key, value] as const);
    this.fill(
      [swatch(roleOf(view)), new Text(name)],
      [
        element('p', { className: 'reason' }, reason),
        facts(rows),
        element('h3', {}, 'Route ahead, in blocks'),
        movementKey(route, navigation === 'COMPUTING' ? 'Waiting for one' : 'None'),
        ...(memory.length > 0 ? [element('h3', {}, 'Blackboard'), facts(memory)] : []),
      ],
    );
  }
}

export class ProbeCard extends Card {
  constructor(close: () => void) {
    super('Search', close);
  }

  show({ status, stop, explanation, nodes, visited, micros }: Probe): void {
    this.fill(
      [new Text(status === 'FOUND' ? 'Route found' : 'No complete route')],
      [
        element('p', { className: 'reason' }, explanation),
        facts([
          ['time', duration(micros)],
          ['cells searched', count(visited)],
          ['status', status],
          ['stop', stop],
        ]),
        element('p', { className: 'order' }, 'first', element('i'), 'last searched'),
        element('h3', {}, 'Route, in blocks'),
        movementKey(nodes, 'None'),
      ],
    );
  }
}

import type { EntityView, StateMessage } from '@mobwise/protocol';
import { type Meaning, ROLES, roleOf } from '../colours';
import { count, element, swatch } from './dom';

/** These have a row even at zero, so that the list explains the colours and seldom changes height. */
const ALWAYS_LISTED = [ROLES.patrol, ROLES.chase, ROLES.search, ROLES.return, ROLES.intruder];

/** The world's name, and who in view is doing what. A click on a row selects the next of them. */
export class Summary {
  private readonly name = element('p', { className: 'world' });
  private readonly status = element('p', { className: 'status' });
  private readonly rows = new Map<Meaning, { row: HTMLElement; tally: HTMLElement }>();
  readonly element = element(
    'section',
    { className: 'panel summary', ariaLabel: 'Summary' },
    element('h1', {}, 'Mobwise'),
    this.name,
  );
  private entities: readonly EntityView[] = [];

  constructor(selectAmong: (entities: readonly EntityView[]) => void) {
    for (const role of Object.values(ROLES)) {
      const tally = element('b');
      const onclick = (): void => selectAmong(this.entities.filter((entity) => roleOf(entity) === role));
      const row = element('button', { type: 'button', title: 'Select one', onclick }, swatch(role), role.label, tally);
      this.rows.set(role, { row, tally });
      this.element.append(row);
    }
    this.element.append(this.status);
  }

  setName(name: string): void {
    this.name.textContent = name;
    document.title = `${name} · Mobwise`;
  }

  show({ tick, entities }: StateMessage, chunks: number): void {
    this.entities = entities;
    const counts = new Map<Meaning, number>();
    for (const entity of entities) counts.set(roleOf(entity), (counts.get(roleOf(entity)) ?? 0) + 1);
    for (const [role, { row, tally }] of this.rows) {
      row.hidden = !counts.has(role) && !ALWAYS_LISTED.includes(role);
      tally.textContent = count(counts.get(role) ?? 0);
    }
    this.status.textContent = `tick ${count(tick)} · ${count(chunks)} chunks`;
  }
}

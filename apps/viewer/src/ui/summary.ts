import type { EntityView, StateMessage } from '@mobwise/protocol';
import { isHostile, type Meaning, ROLES, roleOf } from '../colours';
import { count, element, swatch } from './dom';

/** These have a row even at zero, so that the list explains the colours and seldom changes height. */
const ALWAYS_LISTED = [ROLES.patrol, ROLES.chase, ROLES.search, ROLES.return, ROLES.intruder];
/** The rows of activities already account for these. */
const RESIDENTS = ['guard', 'intruder'];

interface Row {
  readonly button: HTMLElement;
  readonly tally: HTMLElement;
}

/** The world's name, and who is near the camera: by activity, and by type. A click on a row selects the next of them. */
export class Summary {
  private readonly name = element('p', { className: 'world' });
  private readonly status = element('p', { className: 'status' });
  private readonly roleList = element('div');
  private readonly typeList = element('div', { className: 'types' });
  private readonly rows = new Map<Meaning | string, Row>();
  readonly element = element(
    'section',
    { className: 'panel summary', ariaLabel: 'Summary' },
    element('h1', {}, 'Mobwise'),
    this.name,
    this.roleList,
    this.typeList,
    this.status,
  );
  private entities: readonly EntityView[] = [];

  constructor(private readonly selectAmong: (entities: readonly EntityView[]) => void) {
    for (const role of Object.values(ROLES)) this.roleList.append(this.addRow(role, swatch(role), role.label));
  }

  setName(name: string): void {
    this.name.textContent = name;
    document.title = `${name} · Mobwise`;
  }

  show({ tick, entities }: StateMessage, chunks: number): void {
    this.entities = entities;
    const counts = new Map<Meaning | string, number>(ALWAYS_LISTED.map((role) => [role, 0]));
    const add = (key: Meaning | string): unknown => counts.set(key, (counts.get(key) ?? 0) + 1);
    for (const entity of entities) {
      add(roleOf(entity));
      if (RESIDENTS.includes(entity.type)) continue;
      if (!this.rows.has(entity.type)) this.addTypeRow(entity.type);
      add(entity.type);
    }
    for (const [key, { button, tally }] of this.rows) {
      button.hidden = !counts.has(key);
      tally.textContent = count(counts.get(key) ?? 0);
    }
    this.status.textContent = `tick ${count(tick)} · ${count(chunks)} chunks`;
  }

  private addTypeRow(type: string): void {
    const mark = element('i', { className: isHostile(type) ? 'swatch hostile' : 'swatch' });
    this.typeList.append(this.addRow(type, mark, type.replaceAll('_', ' ')));
  }

  private addRow(key: Meaning | string, mark: HTMLElement, label: string): HTMLElement {
    const tally = element('b');
    const onclick = (): void =>
      this.selectAmong(this.entities.filter((each) => each.type === key || roleOf(each) === key));
    const button = element('button', { type: 'button', title: 'Select one', onclick }, mark, label, tally);
    this.rows.set(key, { button, tally });
    return button;
  }
}

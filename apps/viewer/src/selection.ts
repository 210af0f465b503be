import type { EntityView, Inspection } from '@mobwise/protocol';
import type { Send } from './connection';
import type { WorldView } from './scene/world-view';
import { InspectorCard } from './ui/cards';

/** The entity under inspection: its card, and its marks in the world. */
export class Selection {
  readonly card = new InspectorCard(() => this.select(null));

  constructor(
    private readonly view: WorldView,
    private readonly send: Send,
  ) {}

  select(id: number | null): void {
    this.view.selected = id;
    this.send({ type: 'select', id });
    this.card.hide();
    this.view.insight.show(undefined, []);
    this.view.stage.invalidate();
  }

  /** The one after the selected one, so that repeated calls go through them all. */
  selectAmong(entities: readonly EntityView[]): void {
    const next = entities[(entities.findIndex(({ id }) => id === this.view.selected) + 1) % entities.length];
    if (next) this.select(next.id);
  }

  selectNearestGuard(): void {
    const { actors, rig } = this.view;
    const guards = [...actors.byId.values()].map(({ view }) => view).filter(({ type }) => type === 'guard');
    this.selectAmong(guards.sort((a, b) => rig.target.distanceTo(a) - rig.target.distanceTo(b)));
  }

  show(id: number, inspection: Inspection | null): void {
    if (id !== this.view.selected) return;
    if (inspection === null) {
      this.select(null);
      return;
    }
    const entity = this.view.selectedActor?.view;
    const route = entity ? this.view.routes.aheadOf(entity) : [];
    this.card.show(inspection, entity, route);
    this.view.insight.show(inspection, route);
    this.view.stage.invalidate();
  }
}

import type { EntityView, Inspection } from '@mobwise/protocol';
import type { Send } from './connection';
import type { WorldView } from './scene/world-view';
import { InspectorCard } from './ui/cards';

/** The entity under inspection: its card, and its marks in the world. */
export class Selection {
  readonly card = new InspectorCard(() => this.select(null));
  /** What the card last called it. */
  name: string | undefined;

  constructor(
    private readonly view: WorldView,
    private readonly send: Send,
    private readonly onCleared: () => void,
  ) {}

  select(id: number | null): void {
    if (id === this.view.selected) return;
    this.view.select(id);
    this.name = undefined;
    this.send({ type: 'select', id });
    this.card.hide();
    if (id === null) this.onCleared();
  }

  /** Tells a new connection what was selected on the last. */
  resume(): void {
    this.send({ type: 'select', id: this.view.selected });
  }

  /** Selects the one after the selected one, so that repeated calls go through them all, and returns it. */
  selectAmong(entities: readonly EntityView[]): EntityView | undefined {
    const next = entities[(entities.findIndex(({ id }) => id === this.view.selected) + 1) % entities.length];
    if (next) this.select(next.id);
    return next;
  }

  /** The nearest guard, or the nearest mob if there is no guard. */
  selectNearest(): void {
    const { actors, rig } = this.view;
    const mobs = [...actors.byId.values()].map(({ view }) => view);
    const guards = mobs.filter(({ type }) => type === 'guard');
    const nearestFirst = (a: EntityView, b: EntityView): number => rig.target.distanceTo(a) - rig.target.distanceTo(b);
    this.selectAmong((guards.length > 0 ? guards : mobs).sort(nearestFirst));
  }

  show(inspection: Inspection, entity: EntityView): void {
    const route = this.view.routes.aheadOf(entity);
    this.name = inspection.name;
    this.card.show(inspection, entity, route);
    this.view.showInspection(inspection, entity, route);
  }
}

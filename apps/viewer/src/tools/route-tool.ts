import type { Point, Probe, Scene } from '@mobwise/protocol';
import type { Send } from '../connection';
import type { WorldView } from '../scene/world-view';
import { ProbeCard } from '../ui/cards';
import { element } from '../ui/dom';
import type { Tool } from './tool';

/** Plans between two clicks. The search stays on show under other tools, so that edits can be seen to change it. */
export class RouteTool implements Tool {
  readonly label = 'Route';
  readonly hint = 'Click a start and a goal to see the search for';
  readonly options = element('select', { ariaLabel: 'Mob', onchange: () => this.ask() });
  readonly card = new ProbeCard(() => this.mark([]));
  private ends: readonly Point[] = [];
  private shown: string | undefined;

  constructor(
    private readonly view: WorldView,
    private readonly send: Send,
  ) {}

  offer(mobs: Scene['mobs']): void {
    const chosen = this.options.value;
    this.options.replaceChildren(
      ...mobs.map(({ name, summary }) =>
        element('option', { value: name, title: summary, selected: name === chosen }, name),
      ),
    );
  }

  click(event: MouseEvent): void {
    const point = this.view.pickTerrain(event)?.stand;
    if (point === undefined) return;
    this.mark(this.ends.length === 1 ? [...this.ends, point] : [point]);
    this.ask();
  }

  /** If both ends have been picked, asks for the search, and for it to be repeated whenever edits may have changed it. */
  ask(): void {
    const [from, to] = this.ends;
    if (from && to) this.send({ type: 'probe', from, to, mob: this.options.value, live: true });
  }

  show(probe: Probe): void {
    const { from, to, mob, micros, ...answer } = probe;
    if (JSON.stringify([from, to, mob]) !== JSON.stringify([...this.ends, this.options.value])) return;
    // Most repeats find the same again, which is not worth replaying.
    const shown = JSON.stringify([mob, answer]);
    if (shown === this.shown) return;
    this.shown = shown;
    this.view.search.show(this.ends, probe);
    this.card.show(probe);
  }

  mark(ends: readonly Point[]): void {
    if (this.ends.length === 2) this.send({ type: 'unprobe' });
    this.ends = ends;
    this.shown = undefined;
    this.card.hide();
    this.view.search.show(ends);
    this.view.stage.invalidate();
  }
}

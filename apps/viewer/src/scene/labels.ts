import type { Marker } from '@mobwise/protocol';
import { Vector3 } from 'three';
import { element } from '../ui/dom';
import type { Stage } from './stage';
import type { VisibleRange } from './visible-range';

/** Words pinned to places in the world. They are ordinary text over the canvas, and so stay sharp. */
export class Labels {
  readonly element = element('div', { className: 'labels' });
  private readonly groups = new Map<string, { at: Vector3; tag: HTMLElement }[]>();

  constructor(
    private readonly stage: Stage,
    private readonly range: VisibleRange,
  ) {}

  /** Replaces the labels of one group. */
  set(group: string, markers: readonly Marker[]): void {
    for (const { tag } of this.groups.get(group) ?? []) tag.remove();
    const labels = markers.map(({ at, label }) => ({ at: new Vector3().copy(at), tag: element('span', {}, label) }));
    this.groups.set(group, labels);
    this.element.append(...labels.map(({ tag }) => tag));
    this.place();
  }

  place(): void {
    for (const { at, tag } of [...this.groups.values()].flat()) {
      const point = this.range.includes(at) ? this.stage.toScreen(at) : undefined;
      tag.hidden = point === undefined;
      if (point) tag.style.translate = `${Math.round(point.x)}px ${Math.round(point.y)}px`;
    }
  }
}

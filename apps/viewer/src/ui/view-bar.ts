import type { Scene } from '@mobwise/protocol';
import type { View } from '../settings';
import type { CutAway } from '../terrain/meshing/mesher';
import { button, Choice, element } from './dom';

export interface ViewActions {
  setView(view: View): void;
  cutAway(cut: CutAway): void;
  setPaused(paused: boolean): void;
  step(): void;
}

/** How far the cut can go below and above the guards' level. */
const CUT_BELOW = 24;
const CUT_ABOVE = 32;

/** The camera, the cut-away height, and the clock. */
export class ViewBar {
  readonly element: HTMLElement;
  readonly views: Choice<View>;
  private readonly cut = element('input', {
    type: 'range',
    ariaLabel: 'Cut-away height',
    oninput: () => this.applyCut(),
  });
  private readonly cutText = element('output');
  private readonly leaves = element('input', { type: 'checkbox', checked: true, oninput: () => this.applyCut() });
  private readonly pause = button('Pause', 'Pause or resume (P)', () => this.togglePause());
  private paused = false;

  constructor(private readonly actions: ViewActions) {
    this.views = new Choice(
      'View',
      [
        ['orbit', 'Orbit', 'Drag to turn, right-drag to move, scroll to zoom'],
        ['top', 'Top', 'Look straight down'],
        ['follow', 'Follow', 'Keep the selected guard in the middle'],
      ],
      (view) => actions.setView(view),
    );
    const cut = element(
      'label',
      { title: 'Hide the blocks above a height, to look indoors' },
      'Cut',
      this.cut,
      this.cutText,
    );
    const leaves = element('label', { title: 'Untick to see under the trees' }, this.leaves, 'Leaves');
    const step = button('Step', 'Run one tick (.)', () => actions.step());
    this.element = element('div', { className: 'panel bar views' }, this.views.element, leaves, cut, this.pause, step);
  }

  /** The Nether has a roof, so there the cut starts just over the guards' heads. */
  fit({ focus, dimension }: Scene): void {
    const level = Math.floor(focus.y);
    Object.assign(this.cut, { min: level - CUT_BELOW, max: level + CUT_ABOVE });
    this.cut.valueAsNumber = level + (dimension.includes('nether') ? 4 : CUT_ABOVE);
  }

  applyCut(): void {
    const off = this.cut.value === this.cut.max;
    this.cutText.value = off ? 'off' : `y ${this.cut.value}`;
    this.actions.cutAway({ top: off ? Infinity : this.cut.valueAsNumber, leaves: !this.leaves.checked });
  }

  togglePause(): void {
    this.actions.setPaused(!this.paused);
  }

  showPaused(paused: boolean): void {
    if (paused === this.paused) return;
    this.paused = paused;
    this.pause.textContent = paused ? 'Resume' : 'Pause';
    this.pause.classList.toggle('held', paused);
  }
}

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
/** The blocks that a cut leaves over a subject's feet. */
const HEADROOM = 4;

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
  private isRoofed = false;

  constructor(private readonly actions: ViewActions) {
    this.views = new Choice(
      'View',
      [
        ['orbit', 'Orbit', 'Drag to turn, right-drag to move, scroll to zoom'],
        ['top', 'Top', 'Look straight down'],
        ['follow', 'Follow', 'Keep the selected mob in the middle'],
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

  /** For a new world. The Nether has a roof, so there the cut starts just over the heads of most guards. */
  fit({ focus, posts, dimension, wooded }: Scene): void {
    this.leaves.checked = !wooded;
    const levels = [focus, ...posts].map(({ y }) => y).sort((a, b) => a - b);
    const high = Math.max(focus.y, levels[Math.floor(levels.length * 0.8)]!);
    this.isRoofed = dimension.includes('nether');
    if (this.isRoofed) this.setCut(high, high + 2);
    else this.setCut(focus.y, Infinity);
  }

  /** Moves the cut, if it has to, so that a subject that stands at `y` can be seen. */
  reveal(y: number, height = HEADROOM): void {
    const needed = Math.floor(y + height);
    if (this.isRoofed) this.setCut(y, needed);
    else this.setCut(y, this.top < needed ? Infinity : this.top);
  }

  /** For a subject that moves. It leaves a cut that the user made to look indoors, until the subject climbs out of it. */
  keepInSight(y: number): void {
    const isBuried = this.isRoofed && this.top > y + 2 * HEADROOM;
    if (y > this.top + 1 || isBuried) this.setCut(y, y + HEADROOM);
  }

  applyCut(): void {
    this.cutText.value = this.top === Infinity ? 'off' : `y ${this.top}`;
    this.actions.cutAway({ top: this.top, leaves: !this.leaves.checked });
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

  /** The highest level that is drawn. The end of the slider means no cut. */
  private get top(): number {
    return this.cut.value === this.cut.max ? Infinity : this.cut.valueAsNumber;
  }

  /** Centres the slider's range on a level. */
  private setCut(y: number, top: number): void {
    const [min, max] = [Math.floor(y) - CUT_BELOW, Math.floor(y) + CUT_ABOVE];
    Object.assign(this.cut, { min, max, valueAsNumber: Math.min(max, Math.floor(top)) });
    this.applyCut();
  }
}

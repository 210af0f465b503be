import { Choice, element } from './dom';

const TABS = [
  ['summary', 'Mobs', 'Who is doing what'],
  ['views', 'View', 'The camera, the cut and the clock'],
  ['console', 'Commands', 'Shows and their output'],
  ['charts', 'Charts', "The server's health"],
] as const;
type Tab = (typeof TABS)[number][0];

/** On a small screen the stylesheet folds the panels away, and this opens one at a time. It is hidden on a large one. */
export class Tabs {
  private readonly choice = new Choice<Tab>('Panels', TABS, (tab) => this.open(tab === this.current ? undefined : tab));
  readonly element = element('nav', { className: 'panel bar tabs' }, this.choice.element);
  private current: Tab | undefined;

  constructor() {
    this.open(undefined);
  }

  open(tab: Tab | undefined): void {
    this.current = tab;
    this.choice.show(tab);
    document.body.dataset.tab = tab ?? '';
  }
}

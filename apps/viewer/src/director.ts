import type { Notice, Point, Scene } from '@mobwise/protocol';
import type { WorldView } from './scene/world-view';
import { settings, type View } from './settings';
import type { ViewBar } from './ui/view-bar';

/** What to frame when a notice does not say how large its subject is, in blocks. */
const DEFAULT_RADIUS = 20;

/** Where the guards are. A server that restarts with the same leaves the camera where the user had it. */
function siteOf({ name, dimension, focus, posts }: Scene): string {
  return JSON.stringify([name, dimension, focus, posts]);
}

/** Moves the camera and the cut together, so that the subject is in view. */
export class Director {
  private site: string | undefined;

  constructor(
    private readonly view: WorldView,
    private readonly viewBar: ViewBar,
  ) {}

  get hasScene(): boolean {
    return this.site !== undefined;
  }

  /** The page's address sets only the first view: a place that it names may not be in a later world. */
  enter(scene: Scene): void {
    const site = siteOf(scene);
    if (site === this.site) return;
    const { rig } = this.view;
    this.setView(this.hasScene ? rig.view : settings.view);
    rig.start(scene, this.hasScene ? undefined : settings.at);
    this.viewBar.fit(scene);
    this.site = site;
  }

  setView(view: View): void {
    this.view.rig.setView(view);
    this.viewBar.views.show(view);
  }

  stopFollowing(): void {
    if (this.view.rig.view === 'follow') this.setView('orbit');
  }

  present({ focus, extent, heading }: Notice): void {
    if (focus === undefined) return;
    this.stopFollowing();
    this.view.rig.flyTo(focus, extent?.radius ?? DEFAULT_RADIUS, heading);
    this.viewBar.reveal(focus.y, extent?.height);
  }

  /** Does nothing for a subject that can be seen already. */
  bringIntoView(subject: Point | undefined): void {
    if (subject === undefined || this.view.isOnScreen(subject)) return;
    this.view.rig.flyTo(subject);
    this.viewBar.reveal(subject.y);
  }
}

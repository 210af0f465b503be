import {
  type Notice,
  PROTOCOL_VERSION,
  type Scene,
  type ServerMessage,
  type StateMessage,
  TOPICS,
} from '@mobwise/protocol';
import { Connection, type Send } from './connection';
import { Director } from './director';
import { WorldView } from './scene/world-view';
import { Selection } from './selection';
import { blockTool } from './tools/block-tool';
import { hasModifier, routeKeys } from './tools/keyboard';
import { RouteTool } from './tools/route-tool';
import { steerWithKeys } from './tools/steering';
import { Toolbox } from './tools/toolbox';
import { Caption } from './ui/caption';
import { Charts } from './ui/charts';
import { CommandConsole } from './ui/command-console';
import type { Curtain } from './ui/curtain';
import { element } from './ui/dom';
import { Summary } from './ui/summary';
import { Tabs } from './ui/tabs';
import { ViewBar } from './ui/view-bar';

type Message<Type> = Extract<ServerMessage, { type: Type }>;

/** A camera on the move asks for a new area no more often than this, which keeps it within the server's rate. */
const SUBSCRIBE_MILLIS = 150;

/** Joins the server's messages to the picture and the panels, and the user's actions to the server. */
export class App {
  private readonly connection = new Connection(
    (message) => this.receive(message),
    (loss) => this.curtain.explain(loss),
  );
  private readonly send: Send = this.connection.send;
  private readonly canvas = element('canvas', { tabIndex: 0, ariaLabel: 'The world' });
  private readonly view = new WorldView(this.canvas, () => this.subscribeSoon());
  private readonly selection = new Selection(this.view, this.send, () => this.director.stopFollowing());
  private readonly routeTool = new RouteTool(this.view, this.send);
  private readonly toolbox = this.createToolbox();
  private readonly commands = new CommandConsole(this.send);
  private readonly caption = new Caption();
  private readonly charts = new Charts();
  private readonly tabs = new Tabs();
  private readonly summary = new Summary((entities) =>
    this.director.bringIntoView(this.selection.selectAmong(entities)),
  );
  private readonly viewBar = new ViewBar({
    setView: (view) => this.director.setView(view),
    cutAway: (cut) => this.view.cutAway(cut),
    setPaused: (paused) => this.send({ type: 'pause', paused }),
    step: () => this.send({ type: 'step' }),
  });
  private readonly director: Director = new Director(this.view, this.viewBar);
  /** Which start of a server the page last heard from. */
  private run: string | undefined;
  private subscribing: number | undefined;

  constructor(private readonly curtain: Curtain) {}

  start(): void {
    const cards = element('div', { className: 'cards' }, this.routeTool.card.element, this.selection.card.element);
    const left = element('div', { className: 'left' }, this.summary.element, this.commands.element);
    const panels = [this.toolbox, this.viewBar, this.charts, this.tabs];
    this.toolbox.element.append(this.caption.element);
    const main = element('main', {}, left, ...panels.map((panel) => panel.element), cards);
    document.body.prepend(this.canvas, this.view.labels.element, main);
    routeKeys(this.canvas, [steerWithKeys(this.send, () => this.view.rig.heading), (event) => this.press(event)]);
    this.connection.open();
  }

  private createToolbox(): Toolbox {
    const { view, send } = this;
    return new Toolbox(view, [
      {
        label: 'Inspect',
        hint: 'Click a mob to read its mind. Drag to turn, right-drag to move.',
        click: (event) => {
          const id = view.pickActor(event)?.view.id ?? null;
          // A click that misses does not end a Follow.
          if (id !== null || view.rig.view !== 'follow') this.selection.select(id);
        },
      },
      {
        label: 'Intruder',
        hint: 'Click where the intruder should go, or steer with W A S D and Space.',
        click: (event) => {
          const to = view.pickTerrain(event)?.stand;
          if (to === undefined) return;
          this.caption.show();
          send({ type: 'lead', to });
        },
      },
      blockTool('build', view, send),
      blockTool('break', view, send),
      this.routeTool,
    ]);
  }

  private receive(message: ServerMessage): void {
    const { view } = this;
    switch (message.type) {
      case 'hello':
        this.greet(message);
        break;
      case 'loading':
        this.curtain.load(message);
        break;
      case 'scene':
        this.enter(message.scene);
        break;
      case 'state':
        this.showState(message);
        break;
      case 'palette':
      case 'chunk':
      case 'edits':
      case 'unload':
        view.terrain.receive(message);
        break;
      case 'routes':
        view.showRoutes(message.routes);
        break;
      case 'effects':
        view.showEffects(message.effects);
        break;
      case 'inspection':
        this.showInspection(message);
        break;
      case 'stats':
        this.charts.add(message);
        break;
      case 'probe':
        this.routeTool.show(message);
        break;
      case 'notice':
        this.heed(message);
        break;
      case 'reply':
        this.commands.print(message.text);
        break;
      case 'error':
        this.showError(message.message);
        break;
    }
  }

  private greet({ protocol, run, scene }: Message<'hello'>): void {
    if (protocol !== PROTOCOL_VERSION) {
      this.connection.close();
      this.curtain.fail('The server has changed', 'It speaks another version of the protocol. Reload this page.');
      return;
    }
    if (run !== this.run) this.forgetRun();
    this.run = run;
    if (scene) this.enter(scene);
  }

  /** A restarted server has other entities and another history, so nothing that was said of the last one holds. */
  private forgetRun(): void {
    this.selection.select(null);
    this.routeTool.mark([]);
    this.view.actors.receive([]);
    this.view.showRoutes([]);
    this.charts.clear();
    this.commands.clear();
    this.caption.show();
  }

  /** On every connection. */
  private enter(scene: Scene): void {
    this.director.enter(scene);
    this.view.enter(scene);
    this.viewBar.applyCut();
    document.body.dataset.dimension = scene.dimension;
    this.summary.setName(scene.name);
    this.commands.offer(scene.commands);
    this.routeTool.offer(scene.mobs);
    this.subscribe();
    this.selection.resume();
    this.routeTool.ask();
    this.curtain.lift();
  }

  private subscribe(): void {
    if (this.director.hasScene)
      this.send({ type: 'subscribe', area: this.view.area, encoding: 'compact', heads: true, topics: TOPICS });
  }

  private subscribeSoon(): void {
    this.subscribing ??= setTimeout(() => {
      this.subscribing = undefined;
      this.subscribe();
    }, SUBSCRIBE_MILLIS);
  }

  private showState(state: StateMessage): void {
    const { view } = this;
    view.actors.receive(state.entities);
    // Clearing the selection ends a Follow, so this is one that has just begun.
    if (view.rig.view === 'follow' && view.selected === null) this.selection.selectNearest();
    this.summary.show(state, view.terrain.chunkCount);
    this.viewBar.showPaused(state.paused);
  }

  private showInspection({ id, inspection, entity }: Message<'inspection'>): void {
    if (id !== this.view.selected) return;
    if (inspection && entity) {
      this.selection.show(inspection, entity);
      if (this.view.rig.view === 'follow') this.viewBar.keepInSight(entity.y);
      return;
    }
    if (this.view.rig.view === 'follow') this.caption.show(`${this.selection.name ?? 'That mob'} is gone.`);
    this.selection.select(null);
  }

  private showError(text: string): void {
    this.commands.print(text, 'error');
    // On a small screen the commands' panel may be folded away.
    if (this.commands.element.offsetHeight === 0) this.caption.show(text);
  }

  private heed(notice: Notice): void {
    const { text, select, markers, night } = notice;
    if (text || markers) this.caption.show(text);
    if (markers) this.view.setShow(markers, night);
    if (select !== undefined) this.selection.select(select);
    this.director.present(notice);
  }

  private press(event: KeyboardEvent): boolean {
    const action = this.actionFor(event);
    if (!event.repeat) action?.();
    return action !== undefined;
  }

  private actionFor(event: KeyboardEvent): (() => void) | undefined {
    const key = event.key.toLowerCase();
    if (key === 'z' && (event.ctrlKey || event.metaKey) && !event.shiftKey) return () => this.send({ type: 'undo' });
    if (hasModifier(event)) return undefined;
    if (key === '/') return () => this.beginCommand();
    if (key === 'p') return () => this.viewBar.togglePause();
    if (key === '.') return () => this.send({ type: 'step' });
    if (key === 'escape') return () => this.clear();
    // By position too, for keyboards on which digits need Shift.
    const digit = /^\d$/.exec(key)?.[0] ?? /^Digit(\d)$/.exec(event.code)?.[1];
    return digit === undefined ? undefined : () => this.toolbox.take(Number(digit) - 1);
  }

  private beginCommand(): void {
    this.tabs.open('console');
    this.commands.begin('/');
  }

  private clear(): void {
    this.director.stopFollowing();
    this.toolbox.take(0);
    this.tabs.open(undefined);
    this.commands.clear();
    this.caption.show();
    this.selection.select(null);
    this.routeTool.mark([]);
  }
}

import { type Notice, PROTOCOL_VERSION, type Scene, type ServerMessage, TOPICS } from '@mobwise/protocol';
import { Connection, type Send } from './connection';
import { WorldView } from './scene/world-view';
import { Selection } from './selection';
import { settings, type View } from './settings';
import { blockTool } from './tools/block-tool';
import { RouteTool } from './tools/route-tool';
import { steerWithKeys } from './tools/steering';
import { Toolbox } from './tools/toolbox';
import { Caption } from './ui/caption';
import { Charts } from './ui/charts';
import { CommandConsole } from './ui/command-console';
import type { Curtain } from './ui/curtain';
import { element, isForSomethingElse } from './ui/dom';
import { Summary } from './ui/summary';
import { ViewBar } from './ui/view-bar';

/** A camera on the move asks for a new area no more often than this, which keeps it within the server's rate. */
const SUBSCRIBE_MILLIS = 150;

/** Joins the server's messages to the picture and the panels, and the user's actions to the server. */
export class App {
  private readonly connection = new Connection(
    (message) => this.receive(message),
    () => this.curtain.wait('Connection lost', 'Is the server still running? Trying again…'),
  );
  private readonly send: Send = this.connection.send;
  private readonly canvas = element('canvas', { tabIndex: 0, ariaLabel: 'The world' });
  private readonly view = new WorldView(this.canvas, () => this.subscribeSoon());
  private readonly selection = new Selection(this.view, this.send);
  private readonly routeTool = new RouteTool(this.view, this.send);
  private readonly toolbox = this.createToolbox();
  private readonly commands = new CommandConsole(this.send);
  private readonly caption = new Caption();
  private readonly charts = new Charts();
  private readonly summary = new Summary((entities) => this.selection.selectAmong(entities));
  private readonly viewBar = new ViewBar({
    setView: (view) => this.setView(view),
    cutAway: (cut) => this.view.terrain.cutAway(cut),
    setPaused: (paused) => this.send({ type: 'pause', paused }),
    step: () => this.send({ type: 'step' }),
  });
  private scene: Scene | undefined;
  private tick = 0;
  private subscribing: number | undefined;

  constructor(private readonly curtain: Curtain) {}

  start(): void {
    const cards = element('div', { className: 'cards' }, this.selection.card.element, this.routeTool.card.element);
    const panels = [this.summary, this.toolbox, this.viewBar, this.commands, this.charts].map((each) => each.element);
    this.toolbox.element.append(this.caption.element);
    document.body.prepend(this.canvas, this.view.labels.element, element('main', {}, ...panels, cards));
    steerWithKeys(this.send, () => this.view.rig.heading);
    addEventListener('keydown', (event) => this.press(event));
    this.connection.open();
  }

  private createToolbox(): Toolbox {
    const { view } = this;
    const edit: Send = (message) => {
      this.send(message);
      this.routeTool.ask();
    };
    return new Toolbox(view, [
      {
        label: 'Inspect',
        hint: 'Click a guard to read its mind. Drag to turn, right-drag to move.',
        click: (event) => this.selection.select(view.pickActor(event)?.view.id ?? null),
      },
      {
        label: 'Intruder',
        hint: 'Click where the intruder should go, or steer with W A S D and Space.',
        click: (event) => {
          const to = view.pickTerrain(event)?.stand;
          if (to) this.send({ type: 'lead', to });
        },
      },
      blockTool('build', view, edit),
      blockTool('break', view, edit),
      this.routeTool,
    ]);
  }

  private receive(message: ServerMessage): void {
    const { view } = this;
    switch (message.type) {
      case 'hello':
        if (message.protocol !== PROTOCOL_VERSION) this.refuseVersion();
        else if (message.scene) this.enter(message.scene);
        break;
      case 'loading':
        this.curtain.load(message);
        break;
      case 'scene':
        this.enter(message.scene);
        break;
      case 'state':
        this.tick = message.tick;
        view.actors.receive(message.entities);
        if (view.rig.view === 'follow' && view.selected === null) this.selection.selectNearestGuard();
        this.summary.show(message, view.terrain.chunkCount);
        this.viewBar.showPaused(message.paused);
        break;
      case 'palette':
      case 'chunk':
      case 'edits':
      case 'unload':
        view.terrain.receive(message);
        break;
      case 'routes':
        view.routes.receive(message.routes);
        view.routes.draw(view.actors);
        view.stage.invalidate();
        break;
      case 'inspection':
        this.selection.show(message.id, message.inspection);
        break;
      case 'stats':
        this.charts.add(message, this.tick);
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
        this.commands.print(message.message, 'error');
        break;
    }
  }

  /** On every connection. The camera and the cut stay where they are if the world is the same one. */
  private enter(scene: Scene): void {
    if (scene.name !== this.scene?.name || scene.dimension !== this.scene.dimension) {
      this.view.rig.start(scene, settings.view);
      this.viewBar.views.show(settings.view);
      this.viewBar.fit(scene);
    }
    this.scene = scene;
    this.view.terrain.reset();
    this.view.routes.markPosts(scene.posts);
    document.body.dataset.dimension = scene.dimension;
    this.view.labels.set('notice', []);
    this.viewBar.applyCut();
    this.selection.select(null);
    this.summary.setName(scene.name);
    this.commands.offer(scene.commands);
    this.routeTool.offer(scene.mobs);
    this.routeTool.mark([]);
    this.subscribe();
    this.curtain.lift();
  }

  private refuseVersion(): void {
    this.connection.close();
    this.curtain.fail('The server has changed', 'It speaks another version of the protocol. Reload this page.');
  }

  private subscribe(): void {
    if (this.scene) this.send({ type: 'subscribe', area: this.view.area, encoding: 'compact', topics: TOPICS });
  }

  private subscribeSoon(): void {
    this.subscribing ??= setTimeout(() => {
      this.subscribing = undefined;
      this.subscribe();
    }, SUBSCRIBE_MILLIS);
  }

  private heed({ text, focus, select, markers }: Notice): void {
    if (text || markers) this.caption.show(text);
    if (markers) this.view.labels.set('notice', markers);
    if (select !== undefined) this.selection.select(select);
    if (focus === undefined) return;
    if (this.view.rig.view === 'follow') this.setView('orbit');
    this.view.rig.flyTo(focus);
  }

  private setView(view: View): void {
    this.view.rig.setView(view);
    this.viewBar.views.show(view);
  }

  private press(event: KeyboardEvent): void {
    if (event.repeat || isForSomethingElse(event)) return;
    if (event.key === '/') this.commands.begin('');
    else if (event.key === 'p') this.viewBar.togglePause();
    else if (event.key === '.') this.send({ type: 'step' });
    else if (/^\d$/.test(event.key)) this.toolbox.take(Number(event.key) - 1);
    else if (event.key === 'Escape') this.clear();
  }

  private clear(): void {
    if (this.view.rig.view === 'follow') this.setView('orbit');
    this.toolbox.take(0);
    this.commands.clear();
    this.selection.select(null);
    this.routeTool.mark([]);
  }
}

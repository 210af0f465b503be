import type {
  Area,
  Effect,
  EntityView,
  Inspection,
  Marker,
  Point,
  RouteNode,
  RouteUpdate,
  Scene,
} from '@mobwise/protocol';
import { Vector2, Vector3 } from 'three';
import { settings } from '../settings';
import type { CutAway } from '../terrain/meshing/mesher';
import { Terrain, type TerrainHit } from '../terrain/terrain';
import { type Actor, Actors } from './actors';
import { CameraRig } from './camera-rig';
import { Crowd, PIN_RISE } from './crowd';
import { Effects } from './effects';
import { Insight } from './insight';
import { Labels } from './labels';
import { Routes } from './routes';
import { SearchView } from './search-view';
import { Stage } from './stage';
import { VisibleRange } from './visible-range';

/** The area of interest moves once the camera's target has strayed this far from its centre. */
const AREA_STEP = 8;
/** The outermost chunks lack neighbours and so are not drawn: the land fades out before them. */
const HORIZON = settings.radius - 16 - AREA_STEP;
/** Beyond this share of the horizon the land is too faint to stand anything on. */
const SOLID_SHARE = 0.86;
const PICK_PIXELS = 22;
/** A subject nearer than this share of the screen to its edge may be under a panel. */
const SCREEN_MARGIN = 0.2;

/** Everything that is drawn in three dimensions. */
export class WorldView {
  readonly stage: Stage;
  readonly rig: CameraRig;
  readonly labels: Labels;
  readonly search: SearchView;
  readonly terrain: Terrain = new Terrain(
    () => this.terrainChanged(),
    (edits) => this.effects.scatter(edits),
  );
  readonly actors = new Actors();
  private readonly range = new VisibleRange(this.terrain, HORIZON * SOLID_SHARE);
  readonly routes = new Routes(this.range);
  selected: number | null = null;
  private readonly insight: Insight;
  private readonly crowd = new Crowd();
  private readonly effects = new Effects(this.range);
  /** Where the server last said that the selected entity was. It may be outside the area, and so have no actor. */
  private selectedPlace: Vector3 | undefined;
  private rangeChanged = false;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly onAreaMoved: () => void,
  ) {
    this.stage = new Stage(canvas);
    this.rig = new CameraRig(this.stage, this.terrain);
    this.labels = new Labels(this.stage, this.range);
    this.insight = new Insight(this.labels, this.range);
    this.search = new SearchView(this.labels, this.range);
    const parts = [this.terrain, this.crowd, this.routes, this.insight, this.search, this.effects];
    this.stage.scene.add(...parts.map(({ object }) => object));
    this.stage.run((now, seconds) => this.update(now, seconds));
  }

  get area(): Area {
    return { x: this.rig.target.x, z: this.rig.target.z, radius: settings.radius };
  }

  /** On every connection, since the server sends the terrain and a show's labels afresh. */
  enter({ posts }: Scene): void {
    this.terrain.reset();
    this.routes.markPosts(posts);
    this.setShow([]);
  }

  setShow(markers: readonly Marker[], isNight = false): void {
    this.labels.set('notice', markers);
    this.stage.setNight(isNight);
  }

  select(id: number | null): void {
    this.selected = id;
    this.selectedPlace = undefined;
    this.insight.show(undefined, []);
    this.stage.invalidate();
  }

  showInspection(inspection: Inspection, entity: EntityView, route: readonly RouteNode[]): void {
    this.selectedPlace = new Vector3().copy(entity);
    this.insight.show(inspection, route);
    this.stage.invalidate();
  }

  showRoutes(updates: readonly RouteUpdate[]): void {
    this.routes.receive(updates);
    this.routes.draw(this.actors);
    this.stage.invalidate();
  }

  showEffects(effects: readonly Effect[]): void {
    for (const effect of effects) {
      if (effect.kind === 'hurt') this.actors.hurt(effect.id);
      if (effect.kind === 'death') this.actors.kill(effect.id);
      this.effects.play(effect);
    }
  }

  cutAway(cut: CutAway): void {
    this.terrain.cutAway(cut);
    this.range.top = cut.top;
    this.rangeChanged = true;
  }

  isOnScreen(place: Point): boolean {
    const point = this.range.includes(place) ? this.stage.toScreen(new Vector3().copy(place)) : undefined;
    const { clientWidth, clientHeight } = this.stage.canvas;
    const shares = point && [point.x / clientWidth, point.y / clientHeight];
    return shares?.every((share) => share > SCREEN_MARGIN && share < 1 - SCREEN_MARGIN) ?? false;
  }

  pickTerrain(event: MouseEvent): TerrainHit | undefined {
    return this.terrain.pick(this.stage.rayThrough(event));
  }

  /** The nearest on screen, by its body or its pin, so that a distant one is as easy to click as a close one. */
  pickActor({ clientX, clientY }: MouseEvent): Actor | undefined {
    const pointer = new Vector2(clientX, clientY);
    let best: { actor?: Actor; pixels: number } = { pixels: PICK_PIXELS };
    for (const actor of this.actors.byId.values()) {
      if (!this.range.includes(actor.position)) continue;
      for (const rise of [actor.view.height / 2, actor.view.height + PIN_RISE]) {
        const point = this.stage.toScreen(actor.position.clone().setY(actor.position.y + rise));
        const pixels = point?.distanceTo(pointer) ?? Infinity;
        if (pixels < best.pixels) best = { actor, pixels };
      }
    }
    return best.actor;
  }

  private terrainChanged(): void {
    this.stage.invalidateShadows();
    this.rangeChanged = true;
  }

  private update(now: number, seconds: number): void {
    const { target } = this.rig;
    const moved = this.actors.advance(now);
    const selected = this.selected === null ? undefined : this.actors.byId.get(this.selected);
    this.rig.update(seconds, selected?.position ?? this.selectedPlace);
    if (this.range.centre.distanceTo(target) > AREA_STEP) {
      this.range.centre.copy(target);
      this.rangeChanged = true;
      this.stage.aimSun(target);
      this.onAreaMoved();
    }
    if (this.rangeChanged) for (const part of [this.routes, this.search]) part.clip();
    if (moved || this.rangeChanged) this.crowd.draw(this.actors.all(), this.range);
    const changes = [moved, this.rangeChanged, this.search.advance(seconds), this.effects.advance(seconds)];
    if (changes.includes(true)) this.stage.invalidate();
    this.rangeChanged = false;
    this.terrain.setHorizon(target, HORIZON);
    this.insight.follow(selected);
    this.labels.place();
  }
}

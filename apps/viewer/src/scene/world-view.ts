import type { Area } from '@mobwise/protocol';
import { Vector2, Vector3 } from 'three';
import { settings } from '../settings';
import { Terrain, type TerrainHit } from '../terrain/terrain';
import { type Actor, Actors } from './actors';
import { CameraRig } from './camera-rig';
import { Crowd, PIN_RISE } from './crowd';
import { Insight } from './insight';
import { Labels } from './labels';
import { Routes } from './routes';
import { SearchView } from './search-view';
import { Stage } from './stage';

/** The area of interest moves once the camera's target has strayed this far from its centre. */
const AREA_STEP = 8;
/** The outermost chunks lack neighbours and so are not drawn: the land fades out before them. */
const HORIZON = settings.radius - 16 - AREA_STEP;
const PICK_PIXELS = 22;

/** Everything that is drawn in three dimensions. */
export class WorldView {
  readonly stage: Stage;
  readonly rig: CameraRig;
  readonly labels: Labels;
  readonly insight: Insight;
  readonly search: SearchView;
  readonly terrain = new Terrain(() => this.stage.invalidateShadows());
  readonly actors = new Actors();
  readonly routes = new Routes();
  selected: number | null = null;
  private readonly crowd = new Crowd();
  private readonly areaCentre = new Vector3(Infinity, 0, 0);

  constructor(
    canvas: HTMLCanvasElement,
    private readonly onAreaMoved: () => void,
  ) {
    this.stage = new Stage(canvas);
    this.rig = new CameraRig(this.stage);
    this.labels = new Labels(this.stage);
    this.insight = new Insight(this.labels);
    this.search = new SearchView(this.labels);
    const parts = [this.terrain, this.crowd, this.routes, this.insight, this.search];
    this.stage.scene.add(...parts.map(({ object }) => object));
    this.stage.run((now, seconds) => this.update(now, seconds));
  }

  get area(): Area {
    return { x: this.rig.target.x, z: this.rig.target.z, radius: settings.radius };
  }

  get selectedActor(): Actor | undefined {
    return this.selected === null ? undefined : this.actors.byId.get(this.selected);
  }

  pickTerrain(event: MouseEvent): TerrainHit | undefined {
    return this.terrain.pick(this.stage.rayThrough(event));
  }

  /** The nearest on screen, by its body or its pin, so that a distant one is as easy to click as a close one. */
  pickActor({ clientX, clientY }: MouseEvent): Actor | undefined {
    const pointer = new Vector2(clientX, clientY);
    let best: { actor?: Actor; pixels: number } = { pixels: PICK_PIXELS };
    for (const actor of this.actors.byId.values()) {
      for (const rise of [actor.view.height / 2, actor.view.height + PIN_RISE]) {
        const point = this.stage.toScreen(actor.position.clone().setY(actor.position.y + rise));
        const pixels = point?.distanceTo(pointer) ?? Infinity;
        if (pixels < best.pixels) best = { actor, pixels };
      }
    }
    return best.actor;
  }

  private update(now: number, seconds: number): void {
    const { target } = this.rig;
    const moved = this.actors.advance(now);
    this.rig.update(seconds, this.selectedActor?.position);
    const strayed = this.areaCentre.distanceTo(target) > AREA_STEP;
    if (strayed) {
      this.areaCentre.copy(target);
      this.stage.aimSun(target);
      this.onAreaMoved();
    }
    if (moved || strayed) this.crowd.draw(this.actors.byId.values(), this.areaCentre, HORIZON * 0.92);
    if (this.search.advance(seconds) || moved) this.stage.invalidate();
    this.terrain.setHorizon(target, HORIZON);
    this.insight.follow(this.selectedActor);
    this.labels.place();
  }
}

import type { Point, Scene } from '@mobwise/protocol';
import { MathUtils, MOUSE, Spherical, TOUCH, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { settings, type View } from '../settings';
import type { Terrain } from '../terrain/terrain';
import type { Stage } from './stage';

/** Radians from straight down. */
const TILTS: Readonly<Record<View, number>> = { orbit: 0.86, top: 0.0001, follow: 0.7 };
const FOLLOW_DISTANCE = 34;
const OPENING_REACH = 100;
/** The least and the most that the first view takes in around its middle, in blocks. */
const OPENING_RADIUS = { min: 18, max: Math.min(45, settings.radius / 2.5) };
/** On a narrow screen the first view may be cropped to this shape, since all of it would be too small to read. */
const OPENING_CROP = 0.8;
/** The camera goes no lower than this tilt, and keeps this many blocks above the land. */
const MAX_TILT = 1.48;
const CLEARANCE = 2;
const TILT_STEP = 0.005;
/** Each second a glide closes all but e^-this of the gap. */
const GLIDE_RATE = 5;

/** Where the camera is heading. What is left out stays as it is. */
interface Glide {
  target?: Vector3;
  radius?: number;
  phi?: number;
  theta?: number;
}

/** The village if there is one. Otherwise the posts near the scene's focus, which may itself be at the world's edge. */
function openingSubject({ village, focus, posts }: Scene): { middle: Point; radius: number } {
  if (village) return village;
  const near = [focus, ...posts]
    .map((post) => new Vector3().copy(post))
    .filter((post) => post.distanceTo(focus) < OPENING_REACH);
  const middle = near.reduce((sum, post) => sum.add(post), new Vector3()).divideScalar(near.length);
  return { middle, radius: near.reduce((most, post) => Math.max(most, post.distanceTo(middle)), 0) };
}

/** The camera under the user's hand, and its glides between views. */
export class CameraRig {
  view: View = 'orbit';
  private readonly controls: OrbitControls;
  private glide: Glide = {};
  private leftDragIsFree = true;

  constructor(
    private readonly stage: Stage,
    private readonly terrain: Terrain,
  ) {
    this.controls = new OrbitControls(stage.camera, stage.canvas);
    Object.assign(this.controls, { screenSpacePanning: false, minDistance: 4, maxDistance: 400, keyPanSpeed: 30 });
    this.controls.maxPolarAngle = MAX_TILT;
    this.controls.listenToKeyEvents(stage.canvas);
    this.controls.addEventListener('change', () => stage.invalidate());
    this.controls.addEventListener('start', () => {
      this.glide = {};
    });
  }

  get target(): Vector3 {
    return this.controls.target;
  }

  /** Radians round the vertical; 0 looks north. */
  get heading(): number {
    return this.controls.getAzimuthalAngle();
  }

  /** Takes up the opening position at once. */
  start(scene: Scene, at: Point | undefined): void {
    const { middle, radius: spread } = openingSubject(scene);
    const radius = MathUtils.clamp(spread, OPENING_RADIUS.min, OPENING_RADIUS.max);
    this.glide = {
      target: new Vector3().copy(at ?? middle),
      radius:
        settings.distance ?? (this.view === 'follow' ? FOLLOW_DISTANCE : this.distanceToFit(radius, OPENING_CROP)),
      phi: TILTS[this.view],
      theta: this.view === 'top' ? 0 : MathUtils.degToRad(settings.heading),
    };
    this.update(Infinity, undefined);
  }

  setView(view: View): void {
    this.view = view;
    this.glide = { ...this.glide, phi: TILTS[view] };
    if (view === 'top') this.glide.theta = 0;
    if (view === 'follow') this.glide.radius = FOLLOW_DISTANCE;
    this.controls.enableRotate = view !== 'top';
    this.controls.enablePan = view !== 'follow';
    this.freeLeftDrag(this.leftDragIsFree);
  }

  /** Tools that draw need the left button for themselves. */
  freeLeftDrag(free: boolean): void {
    this.leftDragIsFree = free;
    this.controls.mouseButtons.LEFT = free ? (this.view === 'top' ? MOUSE.PAN : MOUSE.ROTATE) : null;
    this.controls.touches.ONE = free ? (this.view === 'top' ? TOUCH.PAN : TOUCH.ROTATE) : null;
    this.controls.mouseButtons.MIDDLE = MOUSE.ROTATE;
  }

  /** Frames `radius` blocks around the point, seen from `heading` in degrees. What is left out stays as it is. */
  flyTo(point: Point, radius?: number, heading?: number): void {
    this.glide = { ...this.glide, target: new Vector3().copy(point) };
    if (radius === undefined) return;
    this.glide.radius = this.distanceToFit(radius);
    this.glide.phi = TILTS[this.view];
    if (heading !== undefined && this.view !== 'top') this.glide.theta = MathUtils.degToRad(heading);
  }

  update(seconds: number, followed: Vector3 | undefined): void {
    const hasGlided = this.advanceGlide(seconds, followed);
    if (!this.keepAboveGround() && !hasGlided) return;
    this.controls.update();
    this.stage.camera.updateMatrixWorld();
    this.stage.invalidate();
  }

  private get offset(): Spherical {
    return new Spherical().setFromVector3(this.stage.camera.position.clone().sub(this.target));
  }

  private distanceToFit(radius: number, narrowest = 0): number {
    const { camera, canvas } = this.stage;
    const aspect = MathUtils.clamp(canvas.clientWidth / canvas.clientHeight, narrowest, 1);
    return radius / (Math.tan(MathUtils.degToRad(camera.fov / 2)) * aspect);
  }

  /** Says whether the camera moved. */
  private advanceGlide(seconds: number, followed: Vector3 | undefined): boolean {
    const blend = 1 - Math.exp(-GLIDE_RATE * seconds);
    const now = this.offset;
    const { radius = now.radius, phi = now.phi, theta = now.theta } = this.glide;
    const target = (this.view === 'follow' ? followed : undefined) ?? this.glide.target ?? this.target;
    const turn = MathUtils.euclideanModulo(theta - now.theta + Math.PI, 2 * Math.PI) - Math.PI;
    const gap = target.distanceTo(this.target) + Math.abs(radius - now.radius);
    if (gap / 20 + Math.abs(phi - now.phi) + Math.abs(turn) < 0.001) {
      this.glide = {};
      return false;
    }
    const { lerp } = MathUtils;
    this.target.lerp(target, blend);
    now.set(lerp(now.radius, radius, blend), lerp(now.phi, phi, blend), now.theta + turn * blend);
    this.stage.camera.position.setFromSpherical(now).add(this.target);
    return true;
  }

  /** Tilts the camera up until it is clear of the land, and then backs it off if it must. Says whether it moved. */
  private keepAboveGround(): boolean {
    const { position } = this.stage.camera;
    const floor = (): number => this.terrain.heightAt(position.x, position.z) + CLEARANCE;
    if (position.y >= floor()) return false;
    const { offset } = this;
    while (position.y < floor() && offset.phi > TILT_STEP) {
      offset.phi -= TILT_STEP;
      position.setFromSpherical(offset).add(this.target);
    }
    if (position.y < floor()) {
      position.y = floor();
      this.glide.radius = undefined;
    }
    // Or a glide that ends under the ground would never finish.
    if (this.target.distanceTo(this.glide.target ?? this.target) < 1) this.glide.phi = undefined;
    return true;
  }
}

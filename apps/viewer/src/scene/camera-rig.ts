import type { Point, Scene } from '@mobwise/protocol';
import { MathUtils, MOUSE, Spherical, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { settings, type View } from '../settings';
import type { Stage } from './stage';

/** Radians from straight down. */
const TILTS: Readonly<Record<View, number>> = { orbit: 0.86, top: 0.0001, follow: 0.7 };
const FOLLOW_DISTANCE = 34;
const OPENING_REACH = 100;
const VISIT_DISTANCE = 44;
/** Each second a glide closes all but e^-this of the gap. */
const GLIDE_RATE = 5;

/** Where the camera is heading. What is left out stays as it is. */
interface Glide {
  target?: Vector3;
  radius?: number;
  phi?: number;
  theta?: number;
}

/** Amid the posts near the scene's focus, which may itself be at the very edge of the loaded world. */
function openingTarget({ focus, posts }: Scene): Vector3 {
  const sum = new Vector3().copy(focus);
  const near = posts.filter((post) => sum.distanceTo(post) < OPENING_REACH);
  for (const post of near) sum.add(post);
  return sum.divideScalar(near.length + 1);
}

/** The camera under the user's hand, and its glides between views. */
export class CameraRig {
  view: View = 'orbit';
  private readonly controls: OrbitControls;
  private glide: Glide = {};
  private leftDragIsFree = true;

  constructor(private readonly stage: Stage) {
    this.controls = new OrbitControls(stage.camera, stage.canvas);
    Object.assign(this.controls, { screenSpacePanning: false, minDistance: 4, maxDistance: 400, keyPanSpeed: 30 });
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
  start(scene: Scene, view: View): void {
    this.setView(view);
    const theta = view === 'top' ? 0 : MathUtils.degToRad(settings.heading);
    this.glide = {
      target: new Vector3().copy(settings.at ?? openingTarget(scene)),
      radius: settings.distance,
      phi: TILTS[view],
      theta,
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
    this.controls.mouseButtons.MIDDLE = MOUSE.ROTATE;
  }

  flyTo(point: Point): void {
    this.glide = { ...this.glide, target: new Vector3().copy(point), radius: VISIT_DISTANCE };
  }

  update(seconds: number, followed: Vector3 | undefined): void {
    const { camera } = this.stage;
    const blend = 1 - Math.exp(-GLIDE_RATE * seconds);
    const now = new Spherical().setFromVector3(camera.position.clone().sub(this.target));
    const { radius = now.radius, phi = now.phi, theta = now.theta } = this.glide;
    const target = (this.view === 'follow' ? followed : undefined) ?? this.glide.target ?? this.target;
    const gap = target.distanceTo(this.target) + Math.abs(radius - now.radius);
    if (gap / 20 + Math.abs(phi - now.phi) + Math.abs(theta - now.theta) < 0.001) {
      this.glide = {};
      return;
    }
    const { lerp } = MathUtils;
    this.target.lerp(target, blend);
    now.set(lerp(now.radius, radius, blend), lerp(now.phi, phi, blend), lerp(now.theta, theta, blend));
    camera.position.setFromSpherical(now).add(this.target);
    this.controls.update();
    camera.updateMatrixWorld();
    this.stage.invalidate();
  }
}

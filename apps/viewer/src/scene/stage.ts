import {
  DirectionalLight,
  HemisphereLight,
  PerspectiveCamera,
  Raycaster,
  Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
} from 'three';
import { settings } from '../settings';
import { Pacer } from './pacer';

const SUN_OFFSET = new Vector3(-130, 190, 110);
/** Night is kept bright enough to tell the mobs apart. */
const LIGHTING = {
  day: { sun: 0xfff0d2, sunPower: 2.35, sky: 0xe2edff, ground: 0xe0d2b8, skyPower: 2.05 },
  night: { sun: 0xc3d2ff, sunPower: 1.1, sky: 0xa9baf0, ground: 0x8d90b4, skyPower: 1.5 },
};
/** Shadows are drawn for terrain only, and again only when it changes, at most this often. */
const SHADOW_INTERVAL_MILLIS = settings.lean ? 4000 : 150;

/** The canvas, the camera and the sun. It draws only when something has changed. */
export class Stage {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(38, 1, 0.5, 1500);
  private readonly renderer: WebGLRenderer;
  private readonly sun = new DirectionalLight();
  private readonly skylight = new HemisphereLight();
  private stale = true;
  private shadowsStale = true;
  private shadowsDrawnAt = 0;

  constructor(readonly canvas: HTMLCanvasElement) {
    this.renderer = new WebGLRenderer({ canvas, alpha: true, antialias: !settings.lean });
    this.renderer.shadowMap.enabled = true;
    this.renderer.shadowMap.autoUpdate = false;
    this.renderer.shadowMap.needsUpdate = true;

    const { shadow } = this.sun;
    const reach = settings.radius - 16;
    Object.assign(shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, near: 1, far: 520 });
    shadow.mapSize.setScalar(Math.min(4096, reach * (settings.lean ? 16 : 32)));
    shadow.normalBias = settings.lean ? 0.24 : 0.14;
    shadow.bias = -0.0002;
    this.sun.castShadow = true;
    this.scene.add(this.sun, this.sun.target, this.skylight);
    this.setNight(false);

    new ResizeObserver(() => this.resize()).observe(canvas);
    canvas.addEventListener('webglcontextrestored', () => this.invalidateShadows());
  }

  invalidate(): void {
    this.stale = true;
  }

  /** For a change of terrain. */
  invalidateShadows(): void {
    this.shadowsStale = true;
    this.stale = true;
  }

  /** The stylesheet paints the sky to match. */
  setNight(isNight: boolean): void {
    const { sun, sunPower, sky, ground, skyPower } = LIGHTING[isNight ? 'night' : 'day'];
    this.sun.color.set(sun);
    this.sun.intensity = sunPower;
    this.skylight.color.set(sky);
    this.skylight.groundColor.set(ground);
    this.skylight.intensity = skyPower;
    document.body.classList.toggle('night', isNight);
    this.invalidate();
  }

  /** Centres the shadowed area. */
  aimSun(at: Vector3): void {
    this.sun.target.position.copy(at).round();
    this.sun.position.copy(this.sun.target.position).add(SUN_OFFSET);
    this.renderer.shadowMap.needsUpdate = true;
    this.invalidate();
  }

  rayThrough({ clientX, clientY }: MouseEvent): Raycaster {
    const { clientWidth, clientHeight } = this.canvas;
    const raycaster = new Raycaster();
    const pointer = new Vector2((clientX / clientWidth) * 2 - 1, 1 - (clientY / clientHeight) * 2);
    raycaster.setFromCamera(pointer, this.camera);
    return raycaster;
  }

  /** In CSS pixels; undefined if the point is behind the camera. */
  toScreen(point: Vector3): Vector2 | undefined {
    const { x, y, z } = point.clone().project(this.camera);
    if (z > 1) return undefined;
    return new Vector2(((x + 1) / 2) * this.canvas.clientWidth, ((1 - y) / 2) * this.canvas.clientHeight);
  }

  /** `update` moves things to where they are now, and calls `invalidate` if that changed the picture. */
  run(update: (now: number, seconds: number) => void): void {
    const pacer = settings.software ? new Pacer(this.renderer.getContext() as WebGL2RenderingContext) : undefined;
    let updatedAt = -Infinity;
    this.renderer.setAnimationLoop(() => {
      const now = performance.now();
      if (pacer && !pacer.isReady(now)) return;
      update(now, Math.min(1, (now - updatedAt) / 1000));
      updatedAt = now;
      if (this.draw(now)) pacer?.drew(now);
    });
  }

  /** Says whether there was anything new to draw. */
  private draw(now: number): boolean {
    if (this.shadowsStale && now - this.shadowsDrawnAt > SHADOW_INTERVAL_MILLIS) {
      this.renderer.shadowMap.needsUpdate = true;
      this.shadowsDrawnAt = now;
      this.shadowsStale = false;
      this.stale = true;
    }
    if (!this.stale) return false;
    this.renderer.render(this.scene, this.camera);
    this.stale = false;
    return true;
  }

  private resize(): void {
    const { clientWidth, clientHeight } = this.canvas;
    this.renderer.setDrawingBufferSize(clientWidth, clientHeight, Math.min(settings.lean ? 1 : 2, devicePixelRatio));
    this.camera.aspect = clientWidth / clientHeight;
    this.camera.updateProjectionMatrix();
    this.invalidate();
  }
}

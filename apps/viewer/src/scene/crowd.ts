import {
  BufferAttribute,
  BufferGeometry,
  CanvasTexture,
  CircleGeometry,
  Color,
  DynamicDrawUsage,
  Group,
  InstancedBufferAttribute,
  InstancedMesh,
  MathUtils,
  Matrix4,
  MeshBasicMaterial,
  Points,
  PointsMaterial,
  Vector3,
} from 'three';
import { ROLES, roleOf } from '../colours';
import type { Actor } from './actors';
import { FIGURE_NAMES, type Figure, figureGeometry, figureMaterial } from './figures';

/** More than the server will ever spawn. */
const CAPACITY = 32_768;
/** Blocks between a head and its pin. */
export const PIN_RISE = 0.8;
const COLOURS = new Map(Object.values(ROLES).map((role) => [role, new Color(role.colour)]));

const matrix = new Matrix4();
const scale = new Vector3();
const offset = new Vector3();

function pinTexture(): CanvasTexture {
  const canvas = Object.assign(document.createElement('canvas'), { width: 64, height: 64 });
  const context = canvas.getContext('2d')!;
  const pin = new Path2D('M32 59 L14 32 A20 20 0 1 1 50 32 Z');
  Object.assign(context, { fillStyle: '#fff', strokeStyle: '#3a3a3a', lineWidth: 6, lineJoin: 'round' });
  context.fill(pin);
  context.stroke(pin);
  return new CanvasTexture(canvas);
}

function createFigures(figure: Figure): InstancedMesh {
  const geometry = figureGeometry(figure);
  geometry.setAttribute('stride', new InstancedBufferAttribute(new Float32Array(CAPACITY), 1));
  const mesh = new InstancedMesh(geometry, figureMaterial(), CAPACITY);
  mesh.instanceColor = new InstancedBufferAttribute(new Float32Array(CAPACITY * 3), 3);
  mesh.instanceMatrix.setUsage(DynamicDrawUsage);
  return Object.assign(mesh, { count: 0, frustumCulled: false });
}

/** A dark patch under each of the figures, placed by the same matrices. The sun's shadows are for terrain only. */
function createShadows(figures: InstancedMesh): InstancedMesh {
  const patch = new CircleGeometry(0.85, 10).rotateX(-Math.PI / 2).translate(0, 0.02, 0);
  const material = new MeshBasicMaterial({ color: 0, transparent: true, opacity: 0.25, depthWrite: false });
  const { instanceMatrix } = figures;
  return Object.assign(new InstancedMesh(patch, material, 0), { instanceMatrix, frustumCulled: false });
}

/** Sends the graphics card only the part that is in use. */
function upload(count: number, ...attributes: BufferAttribute[]): void {
  if (count === 0) return;
  for (const attribute of attributes) {
    attribute.clearUpdateRanges();
    attribute.addUpdateRange(0, count * attribute.itemSize);
    attribute.needsUpdate = true;
  }
}

/** Every entity in five draw calls: one for each figure, one for shadows, and one for pins that show through walls. */
export class Crowd {
  readonly object = new Group();
  private readonly figures = new Map(FIGURE_NAMES.map((figure) => [figure, createFigures(figure)]));
  private readonly shadows = createShadows(this.figures.get('biped')!);
  private readonly pinPlaces = new BufferAttribute(new Float32Array(CAPACITY * 3), 3);
  private readonly pinColours = new BufferAttribute(new Float32Array(CAPACITY * 3), 3);
  private readonly pins = new Points(
    new BufferGeometry().setAttribute('position', this.pinPlaces).setAttribute('color', this.pinColours),
    new PointsMaterial({
      map: pinTexture(),
      vertexColors: true,
      sizeAttenuation: false,
      transparent: true,
      depthTest: false,
    }),
  );

  constructor() {
    Object.assign(this.pins, { frustumCulled: false, renderOrder: 10 });
    this.pins.geometry.setDrawRange(0, 0);
    this.object.add(this.pins, this.shadows, ...this.figures.values());
  }

  /** Places are stored from `centre`, which keeps them precise anywhere in the world. */
  draw(actors: Iterable<Actor>, centre: Vector3, radius: number): void {
    this.object.position.copy(centre);
    for (const mesh of this.figures.values()) mesh.count = 0;
    let pins = 0;
    for (const { view, figure, position, yaw, stride } of actors) {
      offset.subVectors(position, centre);
      if (offset.x ** 2 + offset.z ** 2 > radius ** 2 || pins === CAPACITY) continue;
      const colour = COLOURS.get(roleOf(view))!;
      const mesh = this.figures.get(figure)!;
      matrix
        .makeRotationY(-yaw)
        .scale(scale.set(view.width, view.height, view.width))
        .setPosition(offset);
      mesh.setMatrixAt(mesh.count, matrix);
      mesh.setColorAt(mesh.count, colour);
      mesh.geometry.attributes.stride!.setX(mesh.count++, stride);
      this.pinPlaces.setXYZ(pins, offset.x, offset.y + view.height + PIN_RISE, offset.z);
      this.pinColours.setXYZ(pins++, colour.r, colour.g, colour.b);
    }
    for (const { count, instanceMatrix, instanceColor, geometry } of this.figures.values()) {
      upload(count, instanceMatrix, instanceColor!, geometry.attributes.stride as BufferAttribute);
    }
    this.shadows.count = this.figures.get('biped')!.count;
    upload(pins, this.pinPlaces, this.pinColours);
    this.pins.geometry.setDrawRange(0, pins);
    this.pins.material.size = MathUtils.clamp(140 / Math.sqrt(pins), 4, 20);
  }
}

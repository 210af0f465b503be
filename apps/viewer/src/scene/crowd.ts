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
import type { Figure } from './figure-models';
import { figureGeometry, figureMaterial } from './figures';
import type { VisibleRange } from './visible-range';

/** More than the server will ever spawn. */
const CAPACITY = 32_768;
/** Blocks between a head and its pin. */
export const PIN_RISE = 0.8;
const COLOURS = new Map(Object.values(ROLES).map((role) => [role, new Color(role.colour)]));

/** The outlines of pins, in a square of 64. */
const TEARDROP = 'M32 59 L14 32 A20 20 0 1 1 50 32 Z';
const DIAMOND = 'M32 60 L11 30 L32 4 L53 30 Z';

const matrix = new Matrix4();
const roll = new Matrix4();
const scale = new Vector3();
const offset = new Vector3();

function pinTexture(outline: string): CanvasTexture {
  const canvas = Object.assign(document.createElement('canvas'), { width: 64, height: 64 });
  const context = canvas.getContext('2d')!;
  const pin = new Path2D(outline);
  Object.assign(context, { fillStyle: '#fff', strokeStyle: '#3a3a3a', lineWidth: 6, lineJoin: 'round' });
  context.fill(pin);
  context.stroke(pin);
  return new CanvasTexture(canvas);
}

function createFigures(figure: Figure): InstancedMesh {
  const geometry = figureGeometry(figure);
  geometry.setAttribute('pose', new InstancedBufferAttribute(new Float32Array(CAPACITY * 4), 4));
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

/** A mark over each head, in the colour of its activity. It shows through walls, and keeps its size at any distance. */
class Pins {
  count = 0;
  readonly points: Points<BufferGeometry, PointsMaterial>;
  private readonly places = new BufferAttribute(new Float32Array(CAPACITY * 3), 3);
  private readonly colours = new BufferAttribute(new Float32Array(CAPACITY * 3), 3);

  constructor(outline: string) {
    const geometry = new BufferGeometry().setAttribute('position', this.places).setAttribute('color', this.colours);
    const style = { vertexColors: true, sizeAttenuation: false, transparent: true, depthTest: false };
    this.points = new Points(geometry, new PointsMaterial({ map: pinTexture(outline), ...style }));
    Object.assign(this.points, { frustumCulled: false, renderOrder: 10 });
    geometry.setDrawRange(0, 0);
  }

  add({ x, y, z }: Vector3, { r, g, b }: Color): void {
    this.places.setXYZ(this.count, x, y, z);
    this.colours.setXYZ(this.count++, r, g, b);
  }

  finish(pixels: number): void {
    upload(this.count, this.places, this.colours);
    this.points.geometry.setDrawRange(0, this.count);
    this.points.material.size = pixels;
  }
}

/** Every entity, in two draw calls for each figure that is in use and two for the pins. */
export class Crowd {
  private readonly herds = new Map<Figure, { figures: InstancedMesh; shadows: InstancedMesh }>();
  private readonly pins = { friendly: new Pins(TEARDROP), hostile: new Pins(DIAMOND) };
  readonly object = new Group().add(this.pins.friendly.points, this.pins.hostile.points);

  /** Places are stored from the range's centre, which keeps them precise anywhere in the world. */
  draw(actors: Iterable<Actor>, range: VisibleRange): void {
    this.object.position.copy(range.centre);
    for (const { figures } of this.herds.values()) figures.count = 0;
    for (const pins of Object.values(this.pins)) pins.count = 0;
    let drawn = 0;
    for (const actor of actors) if (range.includes(actor.position) && drawn++ < CAPACITY) this.add(actor);
    for (const [figure, { figures, shadows }] of this.herds) {
      const { count, instanceMatrix, instanceColor, geometry } = figures;
      upload(count, instanceMatrix, instanceColor!, geometry.attributes.pose as BufferAttribute);
      shadows.count = figure === 'glider' ? 0 : count;
    }
    for (const pins of Object.values(this.pins)) pins.finish(MathUtils.clamp(200 / Math.sqrt(drawn), 4, 20));
  }

  private add({ view, figure, isHostile, position, yaw, neck, pitch, stride, flash, dying }: Actor): void {
    const colour = COLOURS.get(roleOf(view))!;
    const figures = this.figuresOf(figure);
    matrix.makeRotationY(-yaw);
    // The dead fall on their sides, as in the game.
    if (dying > 0) matrix.multiply(roll.makeRotationZ((Math.min(1, dying * 2.5) * Math.PI) / 2));
    matrix.scale(scale.set(view.width, view.height, view.width));
    figures.setMatrixAt(figures.count, matrix.setPosition(offset.subVectors(position, this.object.position)));
    figures.setColorAt(figures.count, colour);
    figures.geometry.attributes.pose!.setXYZW(figures.count++, stride, flash, neck, pitch);
    if (dying === 0)
      this.pins[isHostile ? 'hostile' : 'friendly'].add(offset.setY(offset.y + view.height + PIN_RISE), colour);
  }

  private figuresOf(figure: Figure): InstancedMesh {
    const known = this.herds.get(figure);
    if (known) return known.figures;
    const figures = createFigures(figure);
    const shadows = createShadows(figures);
    this.herds.set(figure, { figures, shadows });
    this.object.add(figures, shadows);
    return figures;
  }
}

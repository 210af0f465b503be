import type { Effect, Point } from '@mobwise/protocol';
import { BoxGeometry, Color, InstancedMesh, Matrix4, MeshBasicMaterial, Vector3 } from 'three';
import type { BlockEdit } from '../terrain/meshing/worker';
import type { VisibleRange } from './visible-range';

const CAPACITY = 2048;
/** In blocks a second squared. */
const GRAVITY = 14;
const ARROW_SPEED = 32;
/** A slower frame counts as this long, in seconds, so that an effect lasts for a few frames on any machine. */
const SLOWEST_FRAME = 0.15;

/** A small cube that shrinks away. Units are blocks and seconds. */
interface Particle {
  readonly position: Vector3;
  readonly velocity: Vector3;
  readonly colour: Color;
  readonly size: number;
  readonly gravity: number;
  readonly lifetime: number;
  age: number;
}

interface Burst extends Pick<Particle, 'size' | 'gravity' | 'lifetime'> {
  readonly count: number;
  readonly speed: number;
}

const SMOKE: Burst = { count: 8, speed: 1.2, size: 0.3, gravity: -2, lifetime: 1.2 };
const RUBBLE: Burst = { count: 10, speed: 3, size: 0.25, gravity: GRAVITY, lifetime: 0.7 };
const DUST: Burst = { count: 6, speed: 2, size: 0.2, gravity: 0, lifetime: 0.5 };

const matrix = new Matrix4();
const offset = new Vector3();

/** What happens in an instant: shots, blasts, deaths, and blocks that are dug or placed. */
export class Effects {
  readonly object = new InstancedMesh(new BoxGeometry(), new MeshBasicMaterial(), CAPACITY);
  private particles: Particle[] = [];

  constructor(private readonly range: VisibleRange) {
    this.object.setColorAt(0, new Color());
    Object.assign(this.object, { count: 0, frustumCulled: false });
  }

  play(effect: Effect): void {
    if (effect.kind === 'death') this.burst(effect.at, 0xf2f2f2, SMOKE);
    if (effect.kind === 'shot') this.shoot(effect.from, effect.at);
    if (effect.kind !== 'explosion') return;
    const blast = { count: 24, speed: effect.radius * 1.5, size: 0.9, gravity: 0, lifetime: 0.7 };
    for (const colour of [0xffffff, 0xffa23a]) this.burst(effect.at, colour, blast);
  }

  scatter(edits: readonly BlockEdit[]): void {
    for (const { x, y, z, colour, isDug } of edits) {
      this.burst({ x: x + 0.5, y: y + 0.5, z: z + 0.5 }, isDug ? colour : 0xffffff, isDug ? RUBBLE : DUST);
    }
  }

  /** Says whether anything looks different. */
  advance(elapsed: number): boolean {
    const { object } = this;
    if (this.particles.length === 0 && object.count === 0) return false;
    const seconds = Math.min(elapsed, SLOWEST_FRAME);
    object.position.copy(this.range.centre);
    for (const particle of this.particles) particle.age += seconds;
    this.particles = this.particles.filter(({ age, lifetime }) => age < lifetime);
    this.particles.forEach(({ position, velocity, colour, size, gravity, age, lifetime }, index) => {
      velocity.y -= gravity * seconds;
      position.addScaledVector(velocity, seconds);
      const side = size * (1 - (age / lifetime) ** 3);
      object.setMatrixAt(
        index,
        matrix.makeScale(side, side, side).setPosition(offset.subVectors(position, object.position)),
      );
      object.setColorAt(index, colour);
    });
    object.count = this.particles.length;
    object.instanceMatrix.needsUpdate = true;
    object.instanceColor!.needsUpdate = true;
    return true;
  }

  private burst(at: Point, colour: number, { count, speed, ...motion }: Burst): void {
    for (let made = 0; made < count; made++) {
      const velocity = new Vector3().randomDirection().multiplyScalar(speed * (0.5 + Math.random() / 2));
      const position = new Vector3().copy(at).addScaledVector(velocity, 0.15);
      this.add({
        position,
        velocity: velocity.setY(Math.abs(velocity.y)),
        colour: new Color(colour),
        age: 0,
        ...motion,
      });
    }
  }

  /** An arrow is a short row of cubes. */
  private shoot(from: Point, to: Point): void {
    const way = new Vector3().subVectors(to, from);
    const lifetime = way.length() / ARROW_SPEED + SLOWEST_FRAME;
    for (let cube = 0; cube < 6; cube++) {
      const position = way
        .clone()
        .setLength(-cube * 0.15)
        .add(from);
      const velocity = way.clone().divideScalar(lifetime);
      this.add({ position, velocity, colour: new Color(0xfff1c2), size: 0.16, gravity: 0, lifetime, age: 0 });
    }
  }

  private add(particle: Particle): void {
    if (this.particles.length < CAPACITY && this.range.includes(particle.position)) this.particles.push(particle);
  }
}

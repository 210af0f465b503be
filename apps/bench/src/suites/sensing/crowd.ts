import type { Mover } from '@mobwise/cortex-runtime';
import type { Level } from '@mobwise/cortex-sensing';
import type { Guard } from '@mobwise/demo-server';
import { EntityIndex, type Point, VoxelWorld } from '@mobwise/world-core';
import { seededRandom } from '../../random';

const DISTRICT_GUARDS = 500;
const DISTRICT_INTRUDERS = 5;
/** In blocks. A guard in the middle has about fifty others within sensing range. */
const SIDE = 90;
/** Far enough that no district senses the next. */
const DISTRICT_SPACING = 128;
const GROUND = 64;
const WALL_SPACING = 12;
const BOX = { width: 0.6, height: 1.95 };
/** In blocks a tick. */
const SPEED = 0.2;

/** A mob that is its own mover and glides in straight lines, so that no time goes on routes or physics. */
export class Glider implements Guard, Mover {
  readonly position: { x: number; y: number; z: number };
  readonly velocity = { x: 0, y: 0, z: 0 };
  readonly box: Guard['box'] = BOX;
  readonly alive = true;
  readonly targetUnreachable = false;
  active = false;
  state = 'IDLE';
  private ticksLeft = 0;

  constructor(
    readonly id: number,
    readonly type: string,
    readonly level: Level,
    readonly posts: readonly Point[],
  ) {
    this.position = { x: posts[0]!.x, y: GROUND, z: posts[0]!.z };
  }

  moveTo({ x, z }: Point): void {
    const { position, velocity } = this;
    this.ticksLeft = Math.floor(Math.hypot(x - position.x, z - position.z) / SPEED) + 1;
    velocity.x = (x - position.x) / this.ticksLeft;
    velocity.z = (z - position.z) / this.ticksLeft;
    this.active = true;
  }

  cancel(): void {
    this.active = false;
    this.state = 'CANCELLED';
  }

  replayLeg(): boolean {
    return false;
  }

  strike(): void {}

  glide(): void {
    if (!this.active) return;
    this.position.x += this.velocity.x;
    this.position.z += this.velocity.z;
    if (--this.ticksLeft > 0) return;
    this.active = false;
    this.state = 'COMPLETED';
  }
}

/**
 * Guards among walls, in copies of one district. Every copy has the same guards and intruders, so the work that each
 * agent has to do is the same at any size, and what remains is the cost of size itself.
 */
export class Crowd {
  readonly level: { world: VoxelWorld; tick: number; entities: EntityIndex } = {
    world: new VoxelWorld(),
    tick: 0,
    entities: new EntityIndex(),
  };
  readonly guards: Glider[] = [];
  private readonly intruders: Glider[] = [];

  constructor(size: number, seed: number, hasIntruders: boolean) {
    for (let district = 0; district < size / DISTRICT_GUARDS; district++) {
      const west = district * DISTRICT_SPACING;
      const random = seededRandom(seed);
      this.build(west);
      for (let n = 0; n < DISTRICT_GUARDS; n++) this.guards.push(this.spawn('guard', west, random));
      for (let n = 0; hasIntruders && n < DISTRICT_INTRUDERS; n++)
        this.intruders.push(this.spawn('intruder', west, random));
    }
  }

  /** Everything in a tick but the senses and brains. */
  move(): void {
    const { level } = this;
    level.tick++;
    for (const intruder of this.intruders) {
      if (!intruder.active) intruder.moveTo(intruder.posts[level.tick % intruder.posts.length]!);
      intruder.glide();
      level.entities.update(intruder);
    }
    for (const guard of this.guards) guard.glide();
  }

  private build(west: number): void {
    const { world } = this.level;
    world.fill({ x: west, y: GROUND - 1, z: 0 }, { x: west + SIDE, y: GROUND - 1, z: SIDE }, 'stone');
    for (let x = west; x < west + SIDE; x += WALL_SPACING) {
      for (let z = 0; z < SIDE; z += WALL_SPACING) {
        world.fill({ x, y: GROUND, z }, { x: x + 5, y: GROUND + 3, z: z + 5 }, 'bricks');
      }
    }
  }

  private spawn(type: string, west: number, random: () => number): Glider {
    const [x, z] = [random() * SIDE, random() * SIDE];
    const near = (value: number): number => Math.min(Math.max(value + random() * 32 - 16, 0.5), SIDE - 0.5);
    const post = (): Point => ({ x: west + near(x), y: GROUND, z: near(z) });
    const mob = new Glider(this.level.entities.size, type, this.level, [post(), post(), post()]);
    this.level.entities.add(mob);
    return mob;
  }
}

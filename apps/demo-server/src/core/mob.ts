import { Body } from '@mobwise/mob-physics';
import type { ControllerOptions, NavigationController } from '@mobwise/nav-system';
import type { Activity, Inspection } from '@mobwise/protocol';
import { type BoundingBox, boxCollides, type Entity, type Point } from '@mobwise/world-core';
import type { Instance } from './instance';
import type { MobType } from './mob-type';

/** Long enough for the way round a walled-off street. */
export const ROUTE_LIMITS = { maxPathLength: 192 } as const;
/** Slower than this, in blocks a tick, a mob keeps facing the way it was. */
const TURNING_SPEED = 0.02;
/** How far below the world a mob falls before it is put back, in blocks. */
const VOID_DEPTH = 16;

export interface MobOptions {
  /** What sensors and clients see. Default: the name of its kind. */
  readonly type?: string;
  readonly name: string;
  readonly kind: MobType;
  readonly position: Point;
  /** Laid over what the kind gives. */
  readonly controller?: ControllerOptions;
}

/** An entity with legs: a body, a controller that steers it, and a mind, which is the subclass's to supply. */
export abstract class Mob implements Entity {
  readonly id: number;
  readonly type: string;
  readonly name: string;
  readonly body: Body;
  readonly controller: NavigationController;
  readonly box: BoundingBox;
  /** The body's own, so they are live. */
  readonly position: Point;
  readonly velocity: Point;
  /** Sensors take no notice of an entity for which this is false. */
  alive = true;

  protected readonly spawnPoint: Point;
  // The way it last moved, on the level. Not of unit length.
  private headingX = 0.5;
  private headingZ = 0.5;
  // The block that it was over when the index last heard of it.
  private filedX: number | undefined = undefined;
  private filedZ: number | undefined = undefined;

  constructor(
    readonly level: Instance,
    { kind, type = kind.name, name, position, controller }: MobOptions,
  ) {
    const { box, mode, profile, capabilities } = kind.traversal;
    const { stepHeight, jumpHeight } = capabilities;
    this.id = level.nextId();
    this.type = type;
    this.name = name;
    this.body = new Body({ world: level.world, position, box, mode, speed: kind.speed, stepHeight, jumpHeight });
    this.controller = level.navigation.controller(this.body, {
      profile,
      capabilities,
      limits: ROUTE_LIMITS,
      ...controller,
    });
    this.box = this.body.box;
    this.position = this.body.position;
    this.velocity = this.body.velocity;
    this.spawnPoint = position;
  }

  get yaw(): number {
    return Math.atan2(-this.headingX, this.headingZ);
  }

  abstract get activity(): Activity;

  /** Its mind, laid open for the page. */
  abstract inspect(): Inspection;

  /**
   * Ticks the mobs from `first` up to `end`. The order matters: decide where to go, turn that into a push, and only
   * then move. They take each step together, because in a short loop their waits for memory overlap.
   */
  static tickTogether(mobs: readonly Mob[], first: number, end: number): void {
    for (let i = first; i < end; i++) if (mobs[i]!.body.alive) mobs[i]!.think();
    for (let i = first; i < end; i++) if (mobs[i]!.body.alive) mobs[i]!.steer();
    for (let i = first; i < end; i++) if (mobs[i]!.body.alive) mobs[i]!.body.tick();
    for (let i = first; i < end; i++) if (mobs[i]!.body.alive) mobs[i]!.settle();
  }

  /** Raises it out of any blocks that it is in. */
  liftClear(): void {
    const { world, position, box } = this.body;
    const top = world.minY + world.height + 1;
    while (position.y < top && boxCollides(world, position, box)) position.y = Math.floor(position.y) + 1;
  }

  close(): void {
    this.alive = false;
    this.body.alive = false;
    this.controller.close();
  }

  protected abstract think(): void;

  protected steer(): void {
    this.controller.tick();
  }

  private settle(): void {
    const { position, velocity } = this.body;
    if (Math.abs(velocity.x) + Math.abs(velocity.z) > TURNING_SPEED) {
      this.headingX = velocity.x;
      this.headingZ = velocity.z;
    }
    if (position.y < this.level.world.minY - VOID_DEPTH) this.respawn();
    this.refile();
  }

  /** The index files by whole blocks across, so it need not hear of a move within one. */
  private refile(): void {
    const x = Math.floor(this.position.x) | 0;
    const z = Math.floor(this.position.z) | 0;
    if (x === this.filedX && z === this.filedZ) return;
    this.filedX = x;
    this.filedZ = z;
    this.level.entities.update(this);
  }

  protected respawn(): void {
    const { x, y, z } = this.spawnPoint;
    Object.assign(this.body.position, { x, y, z });
    this.liftClear();
    this.body.velocity.y = 0;
    this.controller.cancel();
  }
}

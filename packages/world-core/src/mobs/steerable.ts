import type { Point } from '../geometry/point';
import { DOUBLE_ZERO } from '../numbers/double-zero';
import type { VoxelWorld } from '../voxel-world';
import type { DigOrder, EditAnswer, PlaceOrder } from './edit-orders';
import type { MobSpec } from './mob-spec';

/** A mob's controls. A controller writes them each tick, the host's physics reads them, and they hold until changed. */
export class Steering {
  /** Where to push, in world axes. A length of 1 is full effort, like a key held down; a longer push does no more. */
  x: number = DOUBLE_ZERO;
  /**
   * For a body that is flying, swimming freely or clinging. With `jump`, a value between 0 and 1 jumps only that share
   * of the full height. A host with keys alone may ignore it.
   */
  y: number = DOUBLE_ZERO;
  z: number = DOUBLE_ZERO;
  /** Jumps from the ground, rises in a fluid and climbs a ladder. */
  jump = false;
  /** Pushes 1.3 times as hard, and lengthens a jump. */
  sprint = false;
  /** Pushes 0.3 times as hard, holds on to a ladder and drops through scaffolding. */
  sneak = false;
  /** Holds on to a ladder, or as a wall-climber to whatever is in reach, and moves up or down it by `y`. */
  cling = false;

  constructor() {
    // Hosts see a plain 0.
    this.release();
  }

  /** Lets go of everything. */
  release(): void {
    this.x = 0;
    this.y = 0;
    this.z = 0;
    this.jump = false;
    this.sprint = false;
    this.sneak = false;
    this.cling = false;
  }
}

/** What a controller needs of the entity that it drives. It reads these afresh each tick, and writes only `steering`. */
export interface Steerable extends MobSpec {
  readonly world: VoxelWorld;
  /** The centre of the box's bottom face. */
  readonly position: Point;
  /** In blocks a tick, as the game keeps it: after the last tick's friction and gravity. */
  readonly velocity: Point;
  readonly onGround: boolean;
  readonly steering: Steering;
  /** Ticks of breath left, of 300. For an entity without it, the controller keeps its own count. */
  readonly air?: number | undefined;
  /** Once this is false, the controller closes itself. */
  readonly alive?: boolean;
  /**
   * Asks the host to open or shut the door, gate or trapdoor in a cell. The answer is the change to the world, which
   * may come late or never; returning false refuses at once. An entity without this method opens nothing.
   */
  setDoor?(cell: Point, open: boolean): boolean | undefined;
  /** Asks the host, once, to start digging a block. An entity without this method digs nothing. */
  dig?(cell: Point, order: DigOrder): EditAnswer;
  /** Asks the host to put a block in a cell that the body is clear of. An entity without this method places nothing. */
  place?(cell: Point, order: PlaceOrder): EditAnswer;
  /** Is asked each tick before `place`, for a host that must first take a block in hand. The mob waits until true. */
  readyToPlace?(cell: Point, order: PlaceOrder): boolean;
  /** How many blocks it has to place. Without this, the controller counts down from `terraform.place.count`. */
  readonly blocksLeft?: number | undefined;
  /** While this is true, the time that the host has to open a door or make an edit does not run out. */
  readonly isHostLagging?: boolean | undefined;
}

import { TRAITS_OF_STATE, Trait } from '../blocks/traits';
import { DOUBLE_ZERO } from '../numbers/double-zero';
import { LAVA_FLOOR_HEIGHT } from '../queries/colliders';
import type { BlockReader } from '../storage/block-reader';
import { BoxQuery } from './box-query';
import {
  AIR_INERTIA,
  DRIFT_ACCELERATION,
  GROUND_TRACTION,
  LAVA_INERTIA,
  NEGLIGIBLE_SPEED,
  WALKING_SPEED,
  WATER_INERTIA,
} from './motion';
import { CEILING_GRIP_REACH, isClimbable, WALL_GRIP_REACH } from './movement';
import type { Steerable } from './steerable';
import { SLIPPERINESS, SURFACE_OF_STATE } from './surfaces';
import { EYE_LEVEL, waterNinthsAt } from './water';

/** A fluid holds a body only once it is this far up its side, or half way up a short one. */
const WADING_DEPTH = 0.401;
/** The floor that decides friction is the block this far under the feet, so ice is felt through a slab. */
const FLOOR_DEPTH = 0.500001;
/** A body jumps from water this deep as it does from dry ground. */
const JUMPING_DEPTH = 0.4;
const SKIN = 0.001;
/** Lava must reach this far in from a body's sides. */
const LAVA_SKIN = 0.1;
/** Of a body that flies, swims freely or clings. */
const FREE_INERTIA = 0.7;
/** Lets a climber keep its hold between two places that each have one, as round an outside corner. */
const GRIP_SLACK = 0.5;

const region = new BoxQuery();

/** Whether a wall or a ceiling is within a climber's reach. The top of a wall counts from a block above it. */
function hasGrip(blocks: BlockReader, mob: Steerable): boolean {
  region.enclose(mob);
  region.widen(WALL_GRIP_REACH + GRIP_SLACK);
  region.minY -= 1 + GRIP_SLACK;
  region.maxY += CEILING_GRIP_REACH + GRIP_SLACK;
  return region.isObstructed(blocks);
}

/**
 * What a body is in and on, and so how it answers a push. Physics and the controller read it alike, which is why the
 * controller's predictions hold. Results are left in fields, because a returned double would be allocated.
 */
export class Footing {
  inWater = false;
  inLava = false;
  /** Whether it stands in water so shallow that it can jump. */
  inShallows = false;
  onLadder = false;
  /** Whether it moves along all three axes with no gravity: a flyer, a swimmer in water, or a climber that clings. */
  free = false;
  /** The speed that a full push adds in one tick. */
  acceleration: number = DOUBLE_ZERO;
  /** The same in the air, wherever the body is now. */
  airAcceleration: number = DOUBLE_ZERO;
  /** A slower speed along x or z counts as none. */
  negligibleSpeed: number = DOUBLE_ZERO;
  /** The share of its horizontal speed that is left after a tick. */
  inertia: number = DOUBLE_ZERO;

  // The cells that were searched for water, inclusive.
  minX = 0;
  minY = 0;
  minZ = 0;
  maxX = 0;
  maxY = 0;
  maxZ = 0;

  read(blocks: BlockReader, mob: Steerable): void {
    const { position } = mob;
    const x = Math.floor(position.x) | 0;
    const y = Math.floor(position.y) | 0;
    const z = Math.floor(position.z) | 0;
    this.readFluids(blocks, mob);
    this.onLadder = isClimbable(blocks, x, y, z);
    this.free = false;

    // The game scales a mob's every push by its attribute. A body that is faster than a player also drifts faster.
    this.airAcceleration = DRIFT_ACCELERATION;
    this.negligibleSpeed = NEGLIGIBLE_SPEED;
    if (mob.speedAttribute !== undefined) {
      this.airAcceleration *= mob.speedAttribute;
      // Unscaled, this would cancel a mob's whole push on every tick of a diagonal swim.
      this.negligibleSpeed *= mob.speedAttribute;
    } else if (mob.speed > WALKING_SPEED) this.airAcceleration *= mob.speed / WALKING_SPEED;
    if (this.isFree(blocks, mob)) {
      this.free = true;
      this.inertia = FREE_INERTIA;
      this.acceleration = mob.speed * (1 - FREE_INERTIA);
    } else if (this.inWater || this.inLava) {
      this.inertia = this.inWater ? WATER_INERTIA : LAVA_INERTIA;
      this.acceleration = this.airAcceleration;
    } else if (mob.onGround) {
      const floor = blocks.stateAt(x, Math.floor(position.y - FLOOR_DEPTH) | 0, z);
      const inertia = SLIPPERINESS[SURFACE_OF_STATE[floor]!]! * AIR_INERTIA;
      this.inertia = inertia;
      this.acceleration = ((mob.speed / WALKING_SPEED) * GROUND_TRACTION) / (inertia * inertia * inertia);
    } else {
      this.inertia = AIR_INERTIA;
      this.acceleration = this.airAcceleration;
    }
  }

  private isFree(blocks: BlockReader, mob: Steerable): boolean {
    switch (mob.mode) {
      case 'GROUND':
        return false;
      case 'FLYING':
        return true;
      case 'WALL_CLIMBER':
        return mob.steering.cling && hasGrip(blocks, mob);
      default:
        return this.inWater;
    }
  }

  private readFluids(blocks: BlockReader, mob: Steerable): void {
    const { position, box } = mob;
    const reach = box.width / 2 - SKIN;
    const depth = Math.min(WADING_DEPTH, box.height / 2);
    this.minX = Math.floor(position.x - reach) | 0;
    this.maxX = Math.floor(position.x + reach) | 0;
    this.minZ = Math.floor(position.z - reach) | 0;
    this.maxZ = Math.floor(position.z + reach) | 0;
    this.minY = Math.floor(position.y + depth) | 0;
    this.maxY = Math.max(this.minY, Math.floor(position.y + box.height - depth) | 0);
    // Lava takes hold a hair sooner than water.
    const lavaY = Math.floor(position.y + depth - SKIN) | 0;
    const core = Math.max(0, box.width / 2 - LAVA_SKIN);
    this.inWater = false;
    this.inLava = false;
    this.inShallows = false;
    const cells = this.maxY - lavaY + 1;
    const span = Math.max(this.maxX - this.minX, this.maxZ - this.minZ) + 1;
    if (cells <= 16 && blocks.isPlain(this.minX, lavaY, this.minZ, cells, span)) return;
    for (let x = this.minX; x <= this.maxX; x++) {
      for (let z = this.minZ; z <= this.maxZ; z++) {
        let traits = 0;
        for (let y = this.minY; y <= this.maxY; y++) traits |= TRAITS_OF_STATE[blocks.stateAt(x, y, z)]!;
        if (lavaY < this.minY) traits |= TRAITS_OF_STATE[blocks.stateAt(x, lavaY, z)]! & Trait.LAVA;
        if (traits & Trait.WATER) this.inWater = true;
        if (traits & Trait.LAVA) {
          this.inLava ||= Math.max(Math.abs(x + 0.5 - position.x), Math.abs(z + 0.5 - position.z)) <= core + 0.5;
        }
      }
    }
    // A swimmer by nature, or a body whose eyes are lower than the depth that is jumped from, swims in any water.
    const wades = (mob.mode === 'GROUND' || mob.mode === 'WALL_CLIMBER') && box.height * EYE_LEVEL >= JUMPING_DEPTH;
    if (this.inWater && wades) this.soundWater(blocks, mob);
    if (this.inLava && mob.walksOnLava) this.inLava = this.isUnderLava(blocks, mob);
  }

  /** Flowing water fills only part of its cell, so the feet may be just under its surface, or over it. */
  private soundWater(blocks: BlockReader, { position, onGround }: Steerable): void {
    let depth = 0;
    for (let x = this.minX; x <= this.maxX; x++) {
      for (let z = this.minZ; z <= this.maxZ; z++) {
        for (let y = this.minY; y <= this.maxY; y++) {
          const ninths = waterNinthsAt(blocks, x, y, z);
          if (ninths > 0) depth = Math.max(depth, y + ninths / 9 - position.y);
          if (depth > JUMPING_DEPTH) return;
        }
      }
    }
    this.inWater = depth > 0;
    this.inShallows = this.inWater && onGround;
  }

  /** Whether a strider is below the height at which lava holds it up. */
  private isUnderLava(blocks: BlockReader, { position }: Steerable): boolean {
    const y = Math.floor(position.y + LAVA_FLOOR_HEIGHT + SKIN) | 0;
    return (blocks.traitsAt(Math.floor(position.x) | 0, y, Math.floor(position.z) | 0) & Trait.LAVA) !== 0;
  }
}

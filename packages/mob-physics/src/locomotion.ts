import {
  type BlockReader,
  FALL_INERTIA,
  Footing,
  GRAVITY,
  isClimbable,
  jumpSpeedFor,
  LADDER_SPEED_LIMIT,
  NEGLIGIBLE_SPEED,
  SNEAK_FACTOR,
  SPRINT_FACTOR,
  SPRINT_JUMP_BOOST,
  Surface,
  Trait,
  Vector,
} from '@mobwise/world-core/internal';
import { ACTIVE_TRAITS, applyBlockEffects } from './block-effects';
import { Collision } from './collision';
import { canClimbOut, surfaceUnder, touchesWater } from './contacts';
import { applyCurrent } from './currents';
import type { MovingBox } from './moving-box';

// Speeds are in blocks a tick.
/** Bounds the blocks that one tick reads, whatever a host writes to `velocity`. */
const MAX_SPEED = 10;
const WATER_GRAVITY = GRAVITY / 16;
const LAVA_GRAVITY = GRAVITY / 4;
const SWIM_UP_ACCELERATION = 0.04;
const CLIMB_OUT_SPEED = 0.3;
const LADDER_CLIMB_SPEED = 0.2;
/** What gravity leaves of that. */
const LADDER_RISE = (LADDER_CLIMB_SPEED - GRAVITY) * FALL_INERTIA;
/** Ticks between the jumps of a body that holds `jump` down. */
const JUMP_COOLDOWN = 10;
/** What soul sand, honey and slime leave of a body's speed each tick, and honey of its jump. */
const STICKY_FACTOR = 0.4;
/** Slime slows a body that bounces less than this, and leaves it a little more speed for a higher bounce. */
const SLIME_WALKING_BOUNCE = 0.1;
const SLIME_BOUNCE_SHARE = 0.2;
/** What lifts a strider that is under lava. */
const LAVA_BUOYANCY = 0.05;

// Shared by every body: one tick is over before the next begins.
const footing = new Footing();
const collision = new Collision();
const before = new Vector();

/** One tick of motion, in the game's order: currents, the jump, the push, the move, and then drag and gravity. */
export function travel(blocks: BlockReader, body: MovingBox): void {
  footing.read(blocks, body);
  body.inWater = footing.inWater;
  body.inLava = footing.inLava;
  if (footing.inWater && !footing.free) applyCurrent(blocks, footing, body.velocity);
  limitVelocity(body);

  if (!body.steering.jump) body.jumpCooldown = 0;
  else if (!footing.free) jump(blocks, body);
  push(body);
  if (footing.free) moveFreely(blocks, body);
  else if (footing.inWater || footing.inLava) moveInFluid(blocks, body);
  else moveInAir(blocks, body);
}

function limitVelocity(body: MovingBox): void {
  const { velocity } = body;
  const { x, y, z } = velocity;
  const least = footing.negligibleSpeed;
  velocity.x = Math.abs(x) < least ? 0 : Math.max(-MAX_SPEED, Math.min(x, MAX_SPEED));
  velocity.y = Math.abs(y) < NEGLIGIBLE_SPEED ? 0 : Math.max(-MAX_SPEED, Math.min(y, MAX_SPEED));
  velocity.z = Math.abs(z) < least ? 0 : Math.max(-MAX_SPEED, Math.min(z, MAX_SPEED));
}

function jump(blocks: BlockReader, body: MovingBox): void {
  const { velocity, steering } = body;
  if (body.jumpCooldown > 0) body.jumpCooldown--;
  if ((footing.inWater || footing.inLava) && !(footing.inShallows && body.jumpSpeed > 0)) {
    velocity.y += SWIM_UP_ACCELERATION;
  } else if (body.onGround && body.jumpCooldown === 0 && body.jumpSpeed > 0) {
    const isShort = steering.y > 0 && steering.y < 1 && !steering.cling;
    const speed = isShort ? jumpSpeedFor(steering.y * body.jumpHeight) : body.jumpSpeed;
    velocity.y = speed * (surfaceUnder(blocks, body) === Surface.HONEY ? STICKY_FACTOR : 1);
    body.jumpCooldown = JUMP_COOLDOWN;
    const effort = Math.sqrt(steering.x * steering.x + steering.z * steering.z);
    if (steering.sprint && effort > 0) {
      velocity.x += (steering.x / effort) * SPRINT_JUMP_BOOST;
      velocity.z += (steering.z / effort) * SPRINT_JUMP_BOOST;
    }
  }
}

function push(body: MovingBox): void {
  const { velocity, steering } = body;
  const up = footing.free ? steering.y : 0;
  const effort = Math.sqrt(steering.x * steering.x + up * up + steering.z * steering.z);
  let gain = footing.acceleration / Math.max(effort, 1);
  if (steering.sprint && (footing.free || !(footing.inWater || footing.inLava))) gain *= SPRINT_FACTOR;
  if (steering.sneak) gain *= SNEAK_FACTOR;
  velocity.x += steering.x * gain;
  velocity.y += up * gain;
  velocity.z += steering.z * gain;
}

function moveFreely(blocks: BlockReader, body: MovingBox): void {
  const { velocity } = body;
  move(blocks, body);
  velocity.x *= footing.inertia;
  velocity.y *= footing.inertia;
  velocity.z *= footing.inertia;
  if (footing.inWater && body.steering.jump) climbOutAtBank(blocks, body);
}

function moveInFluid(blocks: BlockReader, body: MovingBox): void {
  const { velocity } = body;
  move(blocks, body);
  velocity.x *= footing.inertia;
  velocity.y = velocity.y * footing.inertia - (footing.inWater ? WATER_GRAVITY : LAVA_GRAVITY);
  velocity.z *= footing.inertia;
  if (footing.inLava && body.walksOnLava) velocity.y += LAVA_BUOYANCY;
  climbOutAtBank(blocks, body);
}

function climbOutAtBank(blocks: BlockReader, body: MovingBox): void {
  if ((collision.blockedX || collision.blockedZ) && canClimbOut(blocks, body, before)) {
    body.velocity.y = CLIMB_OUT_SPEED;
  }
}

function moveInAir(blocks: BlockReader, body: MovingBox): void {
  const { position, velocity, steering } = body;
  if (footing.onLadder) holdLadder(blocks, body);
  move(blocks, body);
  if (
    (steering.jump || collision.blockedX || collision.blockedZ) &&
    isClimbable(blocks, Math.floor(position.x) | 0, Math.floor(position.y) | 0, Math.floor(position.z) | 0)
  ) {
    velocity.y = LADDER_CLIMB_SPEED;
  }
  velocity.x *= footing.inertia;
  velocity.y = (velocity.y - GRAVITY) * FALL_INERTIA;
  velocity.z *= footing.inertia;
}

function holdLadder(blocks: BlockReader, body: MovingBox): void {
  const { position, velocity, steering } = body;
  const feet = blocks.traitsAt(Math.floor(position.x) | 0, Math.floor(position.y) | 0, Math.floor(position.z) | 0);
  const holds = steering.sneak && (feet & Trait.PLATFORM) === 0;
  velocity.x = Math.max(-LADDER_SPEED_LIMIT, Math.min(velocity.x, LADDER_SPEED_LIMIT));
  if (steering.cling) velocity.y = Math.min(steering.y * LADDER_SPEED_LIMIT, LADDER_RISE);
  velocity.y = Math.max(velocity.y, holds ? 0 : -LADDER_SPEED_LIMIT);
  velocity.z = Math.max(-LADDER_SPEED_LIMIT, Math.min(velocity.z, LADDER_SPEED_LIMIT));
}

/** Moves by the velocity, and lets the blocks that were met act on it. */
function move(blocks: BlockReader, body: MovingBox): void {
  const { velocity, snare } = body;
  const { wanted } = collision;
  before.y = body.position.y;
  wanted.x = velocity.x;
  wanted.y = velocity.y;
  wanted.z = velocity.z;
  if (snare !== undefined) {
    wanted.x *= snare.sideways;
    wanted.y *= snare.vertical;
    wanted.z *= snare.sideways;
    velocity.x = velocity.y = velocity.z = 0;
  }
  collision.moveBody(blocks, body);
  body.onGround = collision.blockedY && wanted.y < 0;
  const isSplashing =
    (collision.traits & Trait.WATER) !== 0 && body.position.y < before.y && touchesWater(blocks, body);
  // A fast fall can pass through shallow water and reach the bed within one tick.
  if (isSplashing && body.onGround) body.inWater = true;
  if (snare !== undefined || footing.free || footing.inWater || footing.onLadder || isSplashing) body.fallDistance = 0;
  else if (footing.inLava) body.fallDistance /= 2;
  else body.fallDistance += Math.max(0, before.y - body.position.y);

  const surface = footing.free ? Surface.PLAIN : surfaceUnder(blocks, body);
  const bounces = surface === Surface.SLIME && body.onGround && !body.steering.sneak;
  if (collision.blockedX) velocity.x = 0;
  if (collision.blockedZ) velocity.z = 0;
  if (collision.blockedY) velocity.y = bounces ? -velocity.y : 0;
  body.snare = collision.traits & ACTIVE_TRAITS ? applyBlockEffects(blocks, body, footing.free) : undefined;
  let kept = surface === Surface.SOUL_SAND || surface === Surface.HONEY ? STICKY_FACTOR : 1;
  if (bounces && velocity.y < SLIME_WALKING_BOUNCE) kept = STICKY_FACTOR + velocity.y * SLIME_BOUNCE_SHARE;
  velocity.x *= kept;
  velocity.z *= kept;
}

import { DEFAULT_JUMP_HEIGHT } from './movement';

// The game's laws of motion, which physics applies and a controller predicts. Units are blocks and ticks.
// An inertia is the share of its speed that a body keeps from one tick to the next.

export const GRAVITY = 0.08;
export const FALL_INERTIA: number = Math.fround(0.98);
export const AIR_INERTIA = 0.91;
export const WATER_INERTIA = 0.8;
export const LAVA_INERTIA = 0.5;
/** The game scales every control by this. */
const FULL_PUSH = 0.98;
/** What a walking player gains in a tick with nothing to push against, in air or in a fluid. */
export const DRIFT_ACCELERATION: number = 0.02 * FULL_PUSH;
/** What a walking player gains in a tick on the ground, times the cube of the floor's inertia. */
export const GROUND_TRACTION: number = 0.1 * 0.1627714 * FULL_PUSH;

/** On most floors. */
export const PLAIN_INERTIA: number = 0.6 * AIR_INERTIA;
/** A walking player's top speed: about 0.216. */
export const WALKING_SPEED: number = GROUND_TRACTION / PLAIN_INERTIA ** 3 / (1 - PLAIN_INERTIA);

const PLAYER_SPEED_ATTRIBUTE = 0.1;

/** A mob's top speed on level ground. Its attribute, of at most 1, scales both its acceleration and its push. */
export function speedOfAttribute(attribute: number): number {
  return (attribute / PLAYER_SPEED_ATTRIBUTE) * attribute * WALKING_SPEED;
}

/** A slower speed along any axis counts as none. */
export const NEGLIGIBLE_SPEED = 0.003;
/** The most that a body on a ladder moves sideways or down. */
export const LADDER_SPEED_LIMIT = 0.15;

export const SPRINT_FACTOR = 1.3;
export const SNEAK_FACTOR = 0.3;
/** The speed that a sprinting jump adds along the push. */
export const SPRINT_JUMP_BOOST = 0.2;
/** The longest run-up to a jump that is worked out, in ticks. */
export const MAX_RUN_UP = 100;

const VANILLA_JUMP_SPEED = Math.fround(0.42);

function peakOf(launchSpeed: number): number {
  let height = 0;
  for (let speed = launchSpeed; speed > 0; speed = (speed - GRAVITY) * FALL_INERTIA) height += speed;
  return height;
}

/** The upward speed of a jump that just clears a height. */
export function jumpSpeedFor(height: number): number {
  if (height === DEFAULT_JUMP_HEIGHT) return VANILLA_JUMP_SPEED;
  if (height === 0) return 0;
  // Physics drops a last rise of under 0.003, so the peak needs more than that to spare.
  const peak = height + 0.005;
  let [low, high] = [0, peak];
  while (high - low > 1e-9) {
    const middle = (low + high) / 2;
    if (peakOf(middle) < peak) low = middle;
    else high = middle;
  }
  return high;
}

/** The rise and fall of a jump. It is one object, because doubles passed to a call that is not inlined are allocated. */
export interface JumpArc {
  /** The upward speed now. */
  readonly riseSpeed: number;
  /** How far above the feet the landing is. */
  readonly rise: number;
  /** How far the body can rise before a roof stops it. */
  readonly headroom: number;
}

/** How many ticks pass before the feet drop below the landing. 0 if they never get above it. */
export function ticksInAir({ riseSpeed, rise, headroom }: JumpArc): number {
  let height = 0;
  let speed = riseSpeed;
  let ticks = 0;
  for (; speed > 0 || height + speed >= rise; ticks++) {
    const isStopped = height + speed > headroom;
    height = isStopped ? headroom : height + speed;
    speed = ((isStopped ? 0 : speed) - GRAVITY) * FALL_INERTIA;
  }
  return height >= rise ? ticks : 0;
}

import { Trait } from '@mobwise/world-core/internal';
import { type MoveContext, SAME_HEIGHT } from '../move-context';
import { isUnderSurface, steerAfloat } from './afloat';
import { steerFreely } from './free';
import { steerOnFoot } from './on-foot';
import { steerOnLadder } from './on-ladder';

/**
 * How a mob's controls work where it is. A move says what to do, and the gait says how: a step up is a hop on land, a
 * paddle in water and a climb on a ladder.
 */
export type Gait = 'ON_FOOT' | 'AFLOAT' | 'ON_LADDER' | 'FREE';

export function gaitOf({ motor: { footing }, mob, segment }: MoveContext): Gait {
  if (footing.free) return 'FREE';
  if (footing.inWater || footing.inLava) return 'AFLOAT';
  // A mob that walks through a ladder's cell has no need of the ladder.
  return footing.onLadder && (!mob.onGround || segment.to.y - mob.position.y > SAME_HEIGHT) ? 'ON_LADDER' : 'ON_FOOT';
}

/** Sets every control but the push itself, so that a move can adjust them and `motor.aim` before it pushes. */
export function workControls(context: MoveContext, gait: Gait, expectsLedge: boolean): void {
  if (gait === 'ON_FOOT') steerOnFoot(context, expectsLedge);
  else if (gait === 'AFLOAT') steerAfloat(context, expectsLedge);
  else if (gait === 'ON_LADDER') steerOnLadder(context, expectsLedge);
  else steerFreely(context, expectsLedge);
}

/** Brings the mob to rest at `motor.aim`. It keeps to its ladder, and keeps its head out of water if it `floats`. */
export function holdPosition(context: MoveContext, floats: boolean): void {
  const { motor, mob } = context;
  const { footing, aim } = motor;
  const { position, steering } = mob;
  if (footing.free) {
    motor.push();
    return;
  }
  if (footing.inWater || footing.inLava) {
    steering.jump = floats && isUnderSurface(context);
  } else if (footing.onLadder && !mob.onGround) {
    steering.cling = true;
    // Sneaking is how keys hold a ladder. It would slow a mob's feeble push in the air to nothing.
    steering.sneak = mob.speedAttribute === undefined && (context.traitsAbove(0) & Trait.PLATFORM) === 0;
  }
  // In mid-air a mob with nowhere to go lets itself be carried, so knock-back runs its course.
  if (motor.supported || aim.x !== position.x || aim.z !== position.z) motor.pushAcross();
}

import { BANK_HEIGHT, FLOAT_HEIGHT, Trait } from '@mobwise/world-core/internal';
import { type MoveContext, SAME_HEIGHT } from '../move-context';
import { HOP_PATIENCE } from './on-foot';

/** How far a floating mob bobs up and down, in blocks. */
export const BOB = 0.1;
/** Ticks for which a swimmer's vertical speed carries on. */
const FLUID_GLIDE = 3;
const FLUID = Trait.WATER | Trait.LAVA;

/** Works the controls of a mob that sinks in water or lava unless it paddles. It keeps to the height of `motor.aim`. */
export function steerAfloat(context: MoveContext, expectsLedge: boolean): void {
  const { motor, segment, mob, stepProbe, blockedTicks } = context;
  const { position, velocity, steering, box } = mob;
  let level = motor.aim.y;
  if (expectsLedge || blockedTicks >= HOP_PATIENCE) {
    stepProbe.find();
    if (stepProbe.top <= Math.max(segment.from.y, segment.to.y) + BANK_HEIGHT) level = Math.max(level, stepProbe.top);
  }
  // Only a push against the bank lifts a swimmer out. Until then it skims, as breaking the surface ends in a plunge.
  const surface = Math.floor(position.y + SAME_HEIGHT) + 1 - Math.min(1 - FLOAT_HEIGHT, box.height / 2 + BOB);
  const skims = level > surface && segment.run > 0 && blockedTicks === 0 && (context.traitsAbove(1) & FLUID) === 0;
  // A diver sinks so slowly that it cannot afford to rise past its node.
  const levelsOff = skims || (context.isDiving && !segment.continuesVertically && segment.nextY < level + 0.5);
  const glide = (levelsOff ? velocity.y : Math.min(0, velocity.y)) * FLUID_GLIDE;
  steering.jump = position.y + glide < (skims ? surface : level) - SAME_HEIGHT;
  if (level < position.y - SAME_HEIGHT) context.dropThroughScaffolding();
}

/** Whether a mob that is resting in a fluid must paddle to keep its head out. */
export function isUnderSurface(context: MoveContext): boolean {
  const { position, velocity, onGround, box } = context.mob;
  if (context.traitsAbove(1) & FLUID) return true;
  const depth = position.y - Math.floor(position.y + SAME_HEIGHT);
  const wades = onGround && box.height > 1 && context.motor.footing.inWater;
  return !wades && depth + Math.min(0, velocity.y * FLUID_GLIDE) < FLOAT_HEIGHT - BOB;
}

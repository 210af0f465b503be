import { Trait } from '@mobwise/world-core/internal';
import { gaitOf, workControls } from '../gaits';
import { BOB } from '../gaits/afloat';
import type { MoveContext } from '../move-context';
import { MAX_OVERRUN } from '../path-segment';
import { hasArrived } from './arrival';
import { defineMove, type Move } from './move';

/** A mob that is still falling towards the water is not yet level with a node in it. */
function isLevel({ mob, segment, motor }: MoveContext): boolean {
  const above = mob.position.y - segment.to.y;
  return above > -0.5 && above < (motor.supported ? 0.5 : 0);
}

/** A bubble column shoots a mob past its nodes, several in a tick. */
function isLiftedPast({ mob, segment: { to, distance }, motor }: MoveContext): boolean {
  if (mob.position.y < to.y || distance > 0.5 || motor.footing.free) return false;
  return (
    (motor.blocks.traitsAt(Math.floor(to.x) | 0, Math.floor(to.y) | 0, Math.floor(to.z) | 0) & Trait.BUBBLES_UP) !== 0
  );
}

/** Whether a swimmer is in the air after a leap, with a level stretch to come. It need not stop to level out. */
function isDivingBackIn({ mob, motor, segment, nextStart }: MoveContext): boolean {
  if (mob.mode !== 'WATER' || motor.footing.inWater || nextStart === undefined || segment.isTight) return false;
  return segment.from.y > segment.to.y && segment.nextY === segment.to.y;
}

/** Whether a swimmer has come to the foot of a sill at the surface. Its push against that must lift it at first touch. */
function isUnderSill(context: MoveContext): boolean {
  const { mob, segment } = context;
  if (mob.mode !== 'WATER' || segment.from.y !== segment.to.y || mob.position.y >= Math.floor(segment.to.y))
    return false;
  return (context.traitsAbove(1) & Trait.WATER) === 0;
}

/** Through water or lava: along the surface, under it on a breath, or freely for a mob that is at home there. */
export const swim: Move = defineMove({
  isDone: (context, cutsCorner) => hasArrived(context, cutsCorner, isLevel) || isLiftedPast(context),
  allowsShortcut: (footing) => footing.inWater || footing.free,
  isFlight: ({ mode }) => mode === 'WATER' || mode === 'AMPHIBIOUS',

  steer(context) {
    const { motor, mob } = context;
    const gait = gaitOf(context);
    // A floating mob aims a little under its node, so that it bobs below a roof that the node only just clears.
    // A diver aims a little over, since its node is level with the floor of any passage beside it.
    if (gait === 'AFLOAT') motor.aim.y += context.isDiving ? BOB / 2 : -BOB;
    if (isDivingBackIn(context)) context.segment.coast = MAX_OVERRUN;
    workControls(context, gait, false);
    // A free swimmer rises by `steering.y`, and jumps only to get over something.
    if (gait === 'FREE' && context.blockedTicks === 0 && !isUnderSill(context)) mob.steering.jump = false;
    motor.push();
  },
});

import { Trait } from '@mobwise/world-core/internal';
import { gaitOf, workControls } from '../gaits';
import { BOB } from '../gaits/afloat';
import type { MoveContext } from '../move-context';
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
    workControls(context, gait, false);
    // A free swimmer rises by `steering.y`, and jumps only to get over something.
    if (gait === 'FREE' && context.blockedTicks === 0) mob.steering.jump = false;
    motor.push();
  },
});

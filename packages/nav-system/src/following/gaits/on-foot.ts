import { BoxQuery, Vector } from '@mobwise/world-core/internal';
import { type MoveContext, SAME_HEIGHT } from '../move-context';

/** Ticks against an obstacle after which a mob tries a hop that its route did not call for. */
export const HOP_PATIENCE = 3;

/** How far ahead a short mob looks for a ledge that it would pass under, and how finely. In blocks. */
const OVERHANG_LOOKAHEAD = 0.5;
const OVERHANG_STEP = 0.05;
/** How near to a low opening a mob goes before it hops in on a diagonal, in blocks. */
const TIGHT_TAKEOFF = 0.1;

const region = new BoxQuery();
const probe = new Vector();

/** Works the controls of a mob that is on the ground or in the air. */
export function steerOnFoot(context: MoveContext, expectsLedge: boolean): void {
  const { motor, segment, mob } = context;
  const rise = segment.to.y - mob.position.y;
  motor.brakesInAir = rise < -mob.stepHeight;
  if (mob.onGround && (expectsLedge || rise > mob.stepHeight || context.blockedTicks >= HOP_PATIENCE)) hop(context);
  if (rise > mob.box.height && segment.run > 0) riseBeforeOverhang(context);
  if (rise < -SAME_HEIGHT) context.dropThroughScaffolding();
}

/** A mob that is shorter than its ledge could slip in under it, as under an azalea. It stops at the edge and hops there. */
function riseBeforeOverhang({ motor, segment, mob, stepProbe }: MoveContext): void {
  const { position, box } = mob;
  stepProbe.find();
  const furthest = Math.min(OVERHANG_LOOKAHEAD, stepProbe.distance - SAME_HEIGHT, segment.ahead);
  for (let ahead = 0; ahead < furthest; ahead += OVERHANG_STEP) {
    probe.x = position.x + segment.directionX * ahead;
    probe.z = position.z + segment.directionZ * ahead;
    region.encloseAt(probe, box);
    region.minY = position.y + box.height;
    region.maxY = segment.to.y;
    if (!region.isObstructed(motor.blocks)) continue;
    if (ahead === 0) return;
    motor.aim.x = probe.x - segment.directionX * OVERHANG_STEP;
    motor.aim.z = probe.z - segment.directionZ * OVERHANG_STEP;
    mob.steering.jump = mob.onGround && ahead <= 2 * OVERHANG_STEP;
    return;
  }
}

/** Jumps if there is a ledge just ahead, or if the mob is below its node and has made no headway for a while. */
function hop({ mob, segment, stepProbe, blockedTicks, hasBackedOff }: MoveContext): void {
  const { position, steering } = mob;
  const isBelowNode = segment.to.y - position.y > SAME_HEIGHT;
  stepProbe.find();
  steering.jump = stepProbe.callsForHop() || (isBelowNode && (hasBackedOff || blockedTicks >= 2 * HOP_PATIENCE));
  // A full hop at a low opening would glance off its lintel, which on a diagonal throws the mob to one side.
  const isDelicate = stepProbe.isTight && segment.directionX * segment.directionZ !== 0;
  if (isDelicate && stepProbe.distance > TIGHT_TAKEOFF) steering.jump = false;
  if (!steering.jump) return;
  // A sprinting jump lunges, which would carry the mob over a narrow ledge.
  steering.sprint = false;
  // After one full hop has missed a low opening, the mob jumps no higher than the opening.
  if (isDelicate || (stepProbe.isTight && blockedTicks > HOP_PATIENCE)) {
    steering.y = Math.min((stepProbe.top - position.y) / mob.jumpHeight, 1);
  }
}

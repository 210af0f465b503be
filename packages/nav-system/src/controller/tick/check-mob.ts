import type { Point } from '@mobwise/world-core';
import { WORLD_LIMIT } from '@mobwise/world-core/internal';
import { isActive } from '../navigation-state';
import type { NavigationStateMachine } from '../navigation-state-machine';

/** Ticks that a host has to put right a position or velocity that is no number, before the navigation fails. */
const GRACE_TICKS = 20;

/** NaN fails this test too. */
function isInRange({ x, y, z }: Point): boolean {
  return Math.abs(x) + Math.abs(y) + Math.abs(z) <= 3 * WORLD_LIMIT;
}

/**
 * Notices what the host has done to its mob since the last tick. Returns false if the mob's position or velocity is no
 * number. Nothing may then be worked out from them, or the fault would spread to what mobs share.
 */
export function checkMob(machine: NavigationStateMachine): boolean {
  const { mob } = machine;
  if (!isInRange(mob.position) || !isInRange(mob.velocity)) {
    mob.steering.release();
    if (++machine.invalidTicks > GRACE_TICKS && isActive(machine.state)) {
      machine.end('INVALID_REQUEST', "start must be in the world, but the entity's position or velocity is not finite");
    }
    return false;
  }
  if (machine.invalidTicks > 0) {
    machine.invalidTicks = 0;
    machine.stalls.reset();
  }
  if (mob.box !== machine.box) noticeNewBox(machine);
  return true;
}

function noticeNewBox(machine: NavigationStateMachine): void {
  const { width, height } = machine.box;
  machine.box = machine.mob.box;
  if (machine.box.width === width && machine.box.height === height) return;
  machine.member.resize();
  machine.reconsider();
}

import type { CrowdMember } from '../traffic/crowd';
import type { Drive } from './drive';
import type { Leg } from './leg';
import type { OpenWay } from './open-way';

/** Ticks between looks round, for a mob that had nobody near at the last one. */
const ALONE_INTERVAL = 4;
/** Ticks that a mob waits behind another before it pushes past, and ticks for which it then does. */
const PATIENCE = 80;
const SHOVE_TICKS = 20;
/** Sidestepping speed at its greatest, as a share of the speed ahead. */
const SIDESTEP = 0.7;
/** How far aside the ground must be open for a sidestep, in blocks. */
const SIDE_ROOM = 0.35;
/** A mob slower than this share of its pace is waiting, not stalled. */
const WAITING_SHARE = 0.5;

/**
 * How a mob behaves in a crowd. Where there is open ground it steps aside, and where there is none it queues. Bodies
 * do not collide, so a mob that has waited long enough can always push through, and no jam lasts.
 */
export class Courtesy {
  isCrowded = false;
  private untilLook = 0;
  /** Ticks spent waiting; negative while pushing through. */
  private waited = 0;

  constructor(
    private readonly member: CrowdMember,
    private readonly drive: Drive,
    private readonly leg: Leg,
    private readonly openWay: OpenWay,
  ) {}

  /** Adjusts the drive's speeds for a tick on a route. True if the mob is held up by others. */
  makeWay(mayLeaveLine: boolean): boolean {
    const { member, drive, leg, openWay } = this;
    const { position } = drive.mob;
    const moves = leg.run > 0 && leg.distance > 0;
    member.headingX = moves ? (leg.to.x - position.x) / leg.distance : 0;
    member.headingZ = moves ? (leg.to.z - position.z) / leg.distance : 0;
    member.legLeft = leg.distance;
    member.travelling = true;
    if (this.waited < 0) this.waited++;
    if (!this.look() || !drive.supported || leg.movement === 'JUMP') return false;

    if (mayLeaveLine && member.sidePressure !== 0 && leg.distance > 0.7) {
      const side = Math.sign(member.sidePressure) * SIDE_ROOM;
      openWay.from.copy(position);
      openWay.from.x -= member.headingZ * side;
      openWay.from.z += member.headingX * side;
      openWay.to.copy(leg.to);
      if (openWay.isClear()) {
        drive.sideSpeed = drive.topSpeed * SIDESTEP * Math.max(-1, Math.min(member.sidePressure, 1));
      }
    }
    if (this.waited < 0) return false;
    drive.topSpeed *= member.headway;
    const waits = member.headway < WAITING_SHARE;
    // A queue that inches forward tries its patience less than one that stands still.
    this.waited = waits ? this.waited + (member.headway < 0.05 ? 1 : 0.25) : 0;
    if (this.waited > PATIENCE) this.waited = -SHOVE_TICKS;
    return waits;
  }

  /** Moves the aim of a mob at rest away from any other that overlaps it. */
  standAside(mayMove: boolean): void {
    const { member, drive, openWay } = this;
    member.headingX = member.headingZ = 0;
    member.travelling = false;
    this.waited = 0;
    if (!mayMove || !this.look() || !drive.supported) return;
    const pressure = Math.sqrt(member.pressureX * member.pressureX + member.pressureZ * member.pressureZ);
    if (pressure < 0.02) return;
    openWay.from.copy(drive.aim);
    openWay.to.copy(drive.aim);
    openWay.to.x += (member.pressureX / pressure) * SIDE_ROOM;
    openWay.to.z += (member.pressureZ / pressure) * SIDE_ROOM;
    if (!openWay.isClear()) return;
    drive.aim.copy(openWay.to);
    drive.topSpeed *= Math.min(0.15 + pressure, 0.5);
  }

  private look(): boolean {
    if (!this.isCrowded && --this.untilLook > 0) return false;
    this.untilLook = ALONE_INTERVAL;
    this.isCrowded = this.member.feelNeighbours();
    if (!this.isCrowded) this.waited = 0;
    return this.isCrowded;
  }
}

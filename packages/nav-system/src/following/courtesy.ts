import { DOUBLE_ZERO } from '@mobwise/world-core/internal';
import type { CrowdMember } from '../traffic/crowd-member';
import type { Drive } from './drive';
import type { Leg } from './leg';
import type { OpenWay } from './open-way';

/** Ticks between looks round: for a mob that met somebody at the last one, and for a mob that did not. */
const CROWDED_INTERVAL = 2;
const ALONE_INTERVAL = 3;
/** Ticks for which a mob that was jostled may stay off its line. */
const JOSTLED_TICKS = 10;
/** Ticks that a mob stands behind another before it pushes past, and ticks for which it then does. */
const PATIENCE = 80;
const SHOVE_TICKS = 20;
/** Sidestepping speed at its greatest, as a share of the speed ahead. */
const SIDESTEP = 0.7;
/** How far aside the ground must be open for a sidestep, in blocks. */
const SIDE_ROOM = 0.35;
/** A mob held under this share of its pace is waiting, not stalled. */
const WAITING_SHARE = 0.5;
/** Less overlap than this share of a width is not worth a step. */
const LEAST_PRESSURE = 0.02;

/**
 * How a mob behaves in a crowd. Where there is open ground it steps aside, and where there is none it queues. Bodies
 * do not collide, so a mob that has waited long enough can always push through, and no jam lasts.
 */
export class Courtesy {
  private untilLook = 0;
  private jostled = 0;
  /** Ticks spent waiting; negative while pushing through. */
  private waited = DOUBLE_ZERO;
  // What was decided at the last look, as shares of the mob's speed.
  private headway = DOUBLE_ZERO;
  private sidestep = DOUBLE_ZERO;

  constructor(
    private readonly member: CrowdMember,
    private readonly drive: Drive,
    private readonly leg: Leg,
    private readonly openWay: OpenWay,
  ) {}

  get isCrowded(): boolean {
    return this.jostled > 0;
  }

  /** Adjusts the drive's speeds for a tick on a route. True if the mob is held up by others. */
  makeWay(mayLeaveLine: boolean): boolean {
    const { drive, leg } = this;
    this.member.update(leg);
    if (--this.untilLook <= 0) this.lookAhead(mayLeaveLine);
    if (this.jostled === 0) return false;
    this.jostled--;
    if (!drive.supported || leg.movement === 'JUMP') return false;
    if (leg.distance > 0.7) drive.sideSpeed = drive.topSpeed * this.sidestep;
    if (this.waited < 0) {
      this.waited = Math.min(0, this.waited + 1);
      return false;
    }
    drive.topSpeed *= this.headway;
    const waits = this.headway < WAITING_SHARE;
    // A queue that inches forward tries its patience less than one that stands still.
    this.waited = waits ? this.waited + (this.headway < 0.05 ? 1 : 0.25) : 0;
    if (this.waited > PATIENCE) this.waited = -SHOVE_TICKS;
    return waits;
  }

  /** Moves the aim of a mob at rest away from any other that overlaps it. */
  standAside(mayMove: boolean): void {
    const { drive, openWay } = this;
    this.member.update(undefined);
    this.waited = this.jostled = 0;
    if (!mayMove || --this.untilLook > 0) return;
    this.untilLook = 2 * ALONE_INTERVAL;
    const feeling = drive.supported ? this.member.feelNeighbours() : undefined;
    if (feeling === undefined) return;
    const { pressureX, pressureZ } = feeling;
    const pressure = Math.sqrt(pressureX * pressureX + pressureZ * pressureZ);
    if (pressure < LEAST_PRESSURE) return;
    openWay.from.copy(drive.aim);
    openWay.to.copy(drive.aim);
    openWay.to.x += (pressureX / pressure) * SIDE_ROOM;
    openWay.to.z += (pressureZ / pressure) * SIDE_ROOM;
    if (!openWay.isClear()) return;
    this.untilLook = CROWDED_INTERVAL;
    drive.aim.copy(openWay.to);
    drive.topSpeed *= Math.min(0.25 + pressure, 0.5);
  }

  private lookAhead(mayLeaveLine: boolean): void {
    const { drive, leg, openWay } = this;
    const feeling = this.member.feelNeighbours();
    this.untilLook = feeling === undefined ? ALONE_INTERVAL : CROWDED_INTERVAL;
    this.headway = feeling === undefined ? 1 : feeling.headway;
    this.sidestep = 0;
    if (feeling === undefined) return;
    this.jostled = JOSTLED_TICKS;
    const side = Math.max(-1, Math.min(feeling.sidePressure, 1));
    if (!mayLeaveLine || Math.abs(side) < 0.1 || leg.distance <= 0.7 || !drive.supported) return;
    const { position } = drive.mob;
    const room = (Math.sign(side) * SIDE_ROOM) / leg.distance;
    openWay.from.copy(position);
    openWay.from.x -= (leg.to.z - position.z) * room;
    openWay.from.z += (leg.to.x - position.x) * room;
    openWay.to.copy(leg.to);
    if (openWay.isClear()) this.sidestep = side * SIDESTEP;
  }
}

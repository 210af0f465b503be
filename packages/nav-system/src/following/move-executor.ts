import type { PathNode } from '@mobwise/nav-core';
import { BoxQuery, HARMLESS_FALL, Trait } from '@mobwise/world-core/internal';
import { holdPosition } from './gaits';
import { BOB } from './gaits/afloat';
import { standOffLadder } from './gaits/on-ladder';
import { MoveContext } from './move-context';
import { MOVES } from './moves';
import type { Move } from './moves/move';
import { aimOntoLedge } from './narrow-ledges';
import { EXACT_REACH, SWEEP } from './path-segment';
import { HAZARDS } from './shortcut-test';
import { landsOnSlime } from './slime';

/** Ticks without moving after which a mob backs off, and the most ticks that it spends backing off. */
const WEDGED_TICKS = 8;
const BACK_OFF_TICKS = 30;
/** A mob that is further than this from its segment, in blocks, has been thrown off it. */
const STRAY_DISTANCE = 1.5;
/** How far below its segment a falling mob may be, in blocks, before it has missed it. */
const STRAY_FALL = 4;

const region = new BoxQuery();

/** Takes a mob along one segment by that segment's move. It handles what all moves share, such as getting wedged. */
export class MoveExecutor extends MoveContext {
  move: Move = MOVES.WALK;
  /** The move after this one. Undefined at the end of the route. */
  nextMove: Move | undefined = undefined;
  private stillTicks = 0;
  /** Ticks left for going back to the start of the segment. */
  private backOffTicks = 0;

  /** Whether the move and the one after it let a mob sprint. */
  get maySprint(): boolean {
    const { segment } = this;
    // Keys give a bot one speed, so it sprints only where it need not stop.
    if (this.nextMove?.sprintsBefore === false) return false;
    return segment.overrun > 0 || (this.move.sprints && (segment.continues || segment.distance > 1));
  }

  /** Whether the mob is simply under way on a move that allows a cruise. */
  get isSteady(): boolean {
    return this.move.isSteady && this.backOffTicks === 0;
  }

  /** Points the segment at a node, and shapes its corner. With `exact` a flyer keeps to the route's cells. */
  aimAt(node: PathNode, next: PathNode | undefined, exact: boolean): void {
    const { segment, mob } = this;
    const nextMove = next && MOVES[next.movement];
    this.move = MOVES[node.movement];
    this.nextMove = nextMove;
    this.nextStart = nextMove?.startsFrom;
    segment.begin(mob.box, node, next);
    nextMove?.approach(segment);
    if (segment.run === 0 && segment.from.y !== segment.to.y && !this.motor.footing.free) standOffLadder(this);
    if (nextMove !== undefined) {
      // A mob that overshot a drop could land on the crops or the stalagmite that its route avoids.
      const drops = segment.from.y - segment.to.y > HARMLESS_FALL;
      if ((drops || !segment.continues) && this.isCornerBy(drops ? HAZARDS | Trait.FARMLAND : HAZARDS))
        segment.forbidCutting();
      if (!exact && this.move.isFlight(mob) && nextMove.isFlight(mob) && this.isCornerOpen()) segment.allowSweeping();
    }
    if (mob.mode !== 'FLYING' && mob.mode !== 'WATER') aimOntoLedge(this);
    segment.locate(mob.position);
  }

  /** Forgets what went wrong on the segment that has just been completed. */
  finishSegment(): void {
    this.backOffTicks = 0;
    this.hasBackedOff = false;
  }

  /** Steers for one tick. `isHeldUp` says that the mob is slow because of others, and so is not wedged. */
  advance(isHeldUp: boolean): void {
    const { motor, segment } = this;
    if (this.backsOff(isHeldUp)) return;
    const blocked = motor.blockedX || motor.blockedZ;
    // The mob has gone by the node without completing the segment, and must come back.
    if (segment.ahead < 0 && motor.supported) segment.overrun = 0;
    const overrun = blocked ? 0 : segment.overrun;
    this.blockedTicks = blocked ? this.blockedTicks + 1 : 0;
    motor.aim.x = segment.to.x + segment.directionX * overrun;
    motor.aim.y = segment.to.y;
    motor.aim.z = segment.to.z + segment.directionZ * overrun;
    this.move.steer(this);
    if (landsOnSlime(this)) this.mob.steering.sneak = true;
  }

  /** Steers for one tick towards rest at `motor.aim`. */
  hold(floats: boolean): void {
    this.blockedTicks = this.backOffTicks = 0;
    holdPosition(this, floats);
  }

  /** Whether the mob has left its segment. `isLoose` allows twice the distance to the side. */
  hasStrayed(isLoose: boolean): boolean {
    const { segment, mob, motor } = this;
    const { footing } = motor;
    const below = Math.min(segment.from.y, segment.to.y) - mob.position.y;
    if (!motor.supported) return below > STRAY_FALL;
    if (segment.aside > (isLoose ? 2 : 1) * STRAY_DISTANCE) return true;
    if (segment.ahead < -STRAY_DISTANCE || segment.ahead > segment.run + STRAY_DISTANCE) return true;
    if (mob.position.y - Math.max(segment.from.y, segment.to.y) > STRAY_DISTANCE) return true;
    if (footing.free || footing.onLadder) return below > STRAY_DISTANCE;
    if (footing.inWater || footing.inLava) return below > this.move.maxPlunge;
    return below > Math.max(0.6, mob.stepHeight) + 0.05;
  }

  /** A mob that is wedged, as under the ledge that it meant to climb, goes back to the start of its segment, once. */
  private backsOff(isHeldUp: boolean): boolean {
    const { motor, segment } = this;
    const { from } = segment;
    const { position, steering, onGround } = this.mob;
    this.stillTicks = motor.isStill && !isHeldUp ? this.stillTicks + 1 : 0;
    if (this.stillTicks === WEDGED_TICKS && !this.hasBackedOff && segment.run > 0 && segment.run < 2) {
      this.backOffTicks = BACK_OFF_TICKS;
      this.hasBackedOff = true;
    }
    if (this.backOffTicks === 0) return false;
    const away = Math.abs(from.x - position.x) + Math.abs(from.z - position.z);
    const isBack = away < EXACT_REACH && position.y > from.y - 2 * BOB;
    this.backOffTicks = isBack ? 0 : this.backOffTicks - 1;
    motor.aim.copy(from);
    steering.jump = !onGround && position.y < from.y;
    motor.push();
    return true;
  }

  private isCornerBy(traits: number): boolean {
    region.encloseAt(this.segment.to, this.mob.box);
    region.widen(1);
    region.minY -= 1;
    // A mob that steps down passes its node with its head still high.
    region.maxY += Math.max(this.segment.from.y - this.segment.to.y, 0);
    return (region.traits(this.motor.blocks) & traits) !== 0;
  }

  /** Whether nothing but the mob's own element, air or water, lies within a sweep of the corner. */
  private isCornerOpen(): boolean {
    const { blocks, mob } = this.motor;
    region.encloseAt(this.segment.to, mob.box);
    region.widen(SWEEP);
    region.minY -= SWEEP;
    region.maxY += SWEEP;
    return (region.traits(blocks) & ~(mob.mode === 'FLYING' ? 0 : Trait.WATER)) === 0 && !region.isObstructed(blocks);
  }
}

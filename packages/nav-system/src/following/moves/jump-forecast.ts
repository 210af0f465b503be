import {
  AIR_INERTIA,
  BoxQuery,
  CONTACT,
  DOUBLE_ZERO,
  type JumpArc,
  jumpSpeedFor,
  MAX_RUN_UP,
  SPRINT_FACTOR,
  SPRINT_JUMP_BOOST,
  ticksInAir,
} from '@mobwise/world-core/internal';
import type { MoveContext } from '../move-context';

const region = new BoxQuery();

/**
 * Works out where a jump along the present segment would come down. Call `survey` first. Distances are in blocks
 * ahead of the mob's centre, and results are left in fields, because a returned double would be allocated.
 */
export class JumpForecast implements JumpArc {
  riseSpeed: number = DOUBLE_ZERO;
  rise: number = DOUBLE_ZERO;
  headroom: number = DOUBLE_ZERO;
  /** False while a roof lies ahead that the mob is not yet under, since a jump would hit its side. */
  mayJumpHere = true;
  /** How far the jump last worked out carries the mob, and how far beyond the edge of the landing that is. */
  range: number = DOUBLE_ZERO;
  margin: number = DOUBLE_ZERO;

  /** How far the mob can go before it has no floor, and before it is over the landing. */
  private toEdge = DOUBLE_ZERO;
  private toLanding = DOUBLE_ZERO;
  /** The speed along the segment, as the run-up goes on. */
  private speed = DOUBLE_ZERO;

  /** Finds both edges of the gap, and the lowest roof over it. */
  survey({ motor, segment, mob }: MoveContext): void {
    const { position, box } = mob;
    const { from, to, directionX, directionZ } = segment;
    region.enclose(mob);
    region.include(to, box);
    region.minY = Math.min(from.y, to.y) - 0.01;
    region.maxY = from.y + box.height + mob.jumpHeight + 0.01;
    region.gather(motor.blocks, Math.floor(Math.max(from.y, to.y) + CONTACT) | 0);
    this.rise = to.y - position.y;
    this.headroom = Number.POSITIVE_INFINITY;
    this.toEdge = segment.ahead - segment.run;
    this.toLanding = segment.ahead;
    let toRoof = 0;
    const { boxes, length } = region.colliders;
    for (let at = 0; at < length; at += 6) {
      if (!region.overlapsShape(at)) continue;
      const first = (boxes[at]! - position.x) * directionX + (boxes[at + 2]! - position.z) * directionZ;
      const second = (boxes[at + 3]! - position.x) * directionX + (boxes[at + 5]! - position.z) * directionZ;
      const enter = Math.min(first, second) - box.width / 2;
      const exit = Math.max(first, second) + box.width / 2;
      const room = boxes[at + 1]! - box.height - position.y;
      if (boxes[at + 4] === from.y && enter < segment.ahead - segment.run) this.toEdge = Math.max(this.toEdge, exit);
      if (boxes[at + 4] === to.y && exit > segment.ahead) this.toLanding = Math.min(this.toLanding, enter);
      if (room < -CONTACT || room > this.headroom || boxes[at + 4]! <= to.y) continue;
      toRoof = room < this.headroom ? enter : Math.min(toRoof, enter);
      this.headroom = room;
    }
    this.mayJumpHere = toRoof <= 0;
  }

  /** The game moves a body down before it moves it along, so it may still jump on the tick after it leaves a floor. */
  hasFloor({ motor, mob }: MoveContext): boolean {
    region.enclose(mob);
    region.maxY = region.minY;
    region.minY -= 0.01;
    region.gather(motor.blocks, Math.floor(mob.position.y + CONTACT) | 0);
    return region.overlapsAnyShape();
  }

  /** Whether the mob would slide to a stop short of the edge. */
  canStop(context: MoveContext): boolean {
    this.readSpeed(context);
    return this.speed / (1 - context.motor.footing.inertia) < this.toEdge;
  }

  /** Sets `range` for a walking jump from where the mob is. */
  jumpNow(context: MoveContext): void {
    this.readSpeed(context);
    this.range = 0;
    this.fly(context, false);
  }

  /** Whether the mob gets across if it runs to the edge and jumps there. Sets `range` and `margin`. */
  clearsAfterRunUp(context: MoveContext, sprints: boolean): boolean {
    const { acceleration, inertia } = context.motor.footing;
    this.readSpeed(context);
    this.range = 0;
    for (let tick = 0; this.range < this.toEdge && tick < MAX_RUN_UP; tick++) {
      this.speed += sprints ? acceleration * SPRINT_FACTOR : acceleration;
      this.range += this.speed;
      this.speed *= inertia;
    }
    this.fly(context, sprints);
    this.margin = this.range - this.toLanding;
    return this.margin > 0;
  }

  /** The ticks for which a mob that is in the air stays above the landing. */
  ticksLeft({ mob }: MoveContext): number {
    this.riseSpeed = mob.velocity.y;
    return ticksInAir(this);
  }

  private readSpeed({ motor, segment }: MoveContext): void {
    this.speed = motor.velocityX * segment.directionX + motor.velocityZ * segment.directionZ;
  }

  /** Adds to `range` a jump that starts at `speed`. Its first tick is still on the ground. */
  private fly({ motor: { footing }, mob }: MoveContext, sprints: boolean): void {
    const effort = sprints ? SPRINT_FACTOR : 1;
    let speed = this.speed + footing.acceleration * effort + (sprints ? SPRINT_JUMP_BOOST : 0);
    this.riseSpeed = jumpSpeedFor(mob.jumpHeight);
    for (let tick = 0, ticks = ticksInAir(this); tick < ticks; tick++) {
      this.range += speed;
      speed = speed * (tick === 0 ? footing.inertia : AIR_INERTIA) + footing.airAcceleration * effort;
    }
  }
}

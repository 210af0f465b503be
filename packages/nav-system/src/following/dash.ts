import type { GroundCapabilities, PathNode } from '@mobwise/nav-core';
import { hasEdits } from '@mobwise/nav-core/internal';
import { DEFAULT_JUMP_HEIGHT, SPRINT_FACTOR, WALKING_SPEED } from '@mobwise/world-core/internal';
import type { MoveExecutor } from './move-executor';
import { MOVES } from './moves';
import { SlopeTest } from './slope-test';

/** The most nodes that one dash skips, and the ticks between looks for a longer one. */
const LOOKAHEAD = 10;
const LOOK_INTERVAL = 3;
/** The most that one dash climbs or descends, in blocks. A fall of this much does no harm. */
const MAX_SLOPE = 3;
/** The longest dash, in blocks. A route that strays further from its nodes would not be watched for edits. */
const MAX_LENGTH = 12;
/** The largest box for which `SlopeTest` leaves room. */
const MAX_WIDTH = 0.7;
const MAX_HEIGHT = 2;

// These distances are in blocks, for a mob at a player's speed.
/** A sprinting jump from this far before a ledge is a block high when it gets there. */
const LEDGE_NEAREST = 0.9;
const LEDGE_FURTHEST = 1.5;
/** How far a sprinting jump carries a mob, with room to turn after it: up a block, on the level, and down a block. */
const LEAP_UP = 2.6;
const LEAP_LEVEL = 3.8;
const LEAP_DOWN = 4.8;
/** A mob begins to brake this far from its node, unless it has yet to run off a ledge. */
const BRAKING = 1.2;

/** In blocks a tick: more than any mob reaches. */
const FLAT_OUT = 10;
/** The most that a mob may be sliding to the side when it jumps, in blocks a tick. */
const MAX_SLIDE = 0.03;

interface RouteAhead {
  readonly nodes: readonly PathNode[];
  /** The node that the mob is heading for. */
  readonly index: number;
}

/**
 * A shortcut for a mob at full sprint. It runs straight up or down a gentle slope, where it would otherwise slow down for
 * each step, and it takes ledges with a sprinting jump.
 */
export class Dash {
  /** The follower's number for the latest segment that was a dash. */
  segment = -1;
  private ticksToLook = 0;
  private readonly slopeTest: SlopeTest;

  constructor(private readonly context: MoveExecutor) {
    this.slopeTest = new SlopeTest(context.motor);
  }

  /** Call on each tick. Returns the furthest node from `first` on that the mob can dash to, or -1. */
  lookAhead({ nodes, index }: RouteAhead, first: number, capabilities: GroundCapabilities): number {
    const { mob, motor, move } = this.context;
    const { box, position } = mob;
    const { footing } = motor;
    if (--this.ticksToLook > 0 || !mob.onGround || footing.inWater || footing.free) return -1;
    this.ticksToLook = LOOK_INTERVAL;
    const isRunner =
      box.width <= MAX_WIDTH && box.height <= MAX_HEIGHT && capabilities.jumpHeight >= DEFAULT_JUMP_HEIGHT;
    if (!isRunner || !move.canStopNow(this.context) || hasEdits(nodes[index]!)) return -1;
    let last = index;
    while (last + 1 < Math.min(nodes.length, index + LOOKAHEAD) && !hasEdits(nodes[last + 1]!)) last++;
    for (; last >= first; last--) {
      const node = nodes[last]!;
      const rise = Math.round(node.y - position.y);
      if (rise > MAX_SLOPE || -rise > Math.min(MAX_SLOPE, capabilities.maxFall)) continue;
      if (Math.hypot(node.x - position.x, node.z - position.z) > MAX_LENGTH) continue;
      if (MOVES[node.movement].allowsShortcut(footing) && this.slopeTest.isClear(node)) return last;
    }
    return -1;
  }

  /** Steers for one tick. With `jumpsOnTheLevel` the mob also jumps where there is no ledge, for speed alone. */
  advance(jumpsOnTheLevel: boolean): void {
    const { mob, motor, segment } = this.context;
    // A sprinting jump is faster than a sprint, and the motor would otherwise brake it.
    const brakesFrom = mob.onGround && mob.position.y > segment.to.y + mob.stepHeight ? LEAP_UP : BRAKING;
    if (segment.ahead > brakesFrom * this.scale && !motor.blockedX && !motor.blockedZ) motor.leastSpeed = FLAT_OUT;
    this.context.advance(false);
    this.jumpIfQuicker(jumpsOnTheLevel);
  }

  /** How many times as far as a player the mob goes in a jump, or 1 if that is less. */
  private get scale(): number {
    return Math.max(this.context.mob.speed / WALKING_SPEED, 1);
  }

  private jumpIfQuicker(onTheLevel: boolean): void {
    const { mob, motor, segment, stepProbe } = this.context;
    const { steering, speed } = mob;
    if (!mob.onGround || !steering.sprint) return;
    const slide = Math.abs(motor.velocityX * segment.directionZ - motor.velocityZ * segment.directionX);
    const pace = (motor.velocityX * segment.directionX + motor.velocityZ * segment.directionZ) / speed;
    // The velocity is what friction has left, which on plain ground is about half of the mob's speed.
    if (slide > MAX_SLIDE || pace < SPRINT_FACTOR / 3) return;
    const { scale } = this;
    const ahead = segment.ahead / scale;
    const rise = Math.round(segment.to.y - mob.position.y);
    // A move that is below its node has just probed for the ledge.
    const ledge = rise > 0 ? stepProbe.distance / scale : Number.POSITIVE_INFINITY;
    if (ledge <= LEDGE_FURTHEST) steering.jump ||= ledge >= LEDGE_NEAREST && ahead >= LEAP_UP;
    else if (onTheLevel && rise >= -1) steering.jump = Math.min(ahead, ledge) >= (rise < 0 ? LEAP_DOWN : LEAP_LEVEL);
  }
}

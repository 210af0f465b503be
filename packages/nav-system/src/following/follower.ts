import type { Movement, PathNode } from '@mobwise/nav-core';
import type { Point, Steerable } from '@mobwise/world-core';
import { DOUBLE_ZERO, NO_PLATFORMS, Region, SPRINT_FACTOR, Trait } from '@mobwise/world-core/internal';
import type { Settings } from '../controller/options';
import type { CrowdMember } from '../traffic/crowd-member';
import { Courtesy } from './courtesy';
import { DoorHand } from './door-hand';
import { Drive } from './drive';
import { Gait } from './gait';
import { EXACT_REACH, Leg, readNode, SWEEP } from './leg';
import { HAZARDS, OpenWay } from './open-way';

/** What became of a tick of following. */
export type Progress = 'MOVING' | 'WAITING' | 'ENDED' | 'OFF_ROUTE' | 'DOOR_REFUSED';

/** The most nodes that one shortcut skips. */
const LOOKAHEAD = 8;
/** Further than this from its leg, in blocks, a mob has been thrown off it. */
const STRAY_DISTANCE = 1.5;
/** The height within which a mob that nothing solid holds up is level with a node. */
const LOOSE_LEVEL = 0.3;
/** How far from a ladder's face a climber keeps, so that it clears the top rung and is not sent back up by a touch. */
const LADDER_ROOM = 0.1;
/** Ticks near a node after which a mob that cannot get exactly on to it has got there. */
const LINGER_TICKS = 6;

const NO_ROUTE: readonly PathNode[] = Object.freeze([]);

const region = new Region();

function isDelicate({ movement, next }: Leg): boolean {
  return movement === 'FALL' || movement === 'CLIMB' || next === 'CLIMB';
}

function isFlight(movement: Movement, { mode }: Steerable): boolean {
  return (
    movement === 'FLY' || movement === 'BREACH' || (movement === 'SWIM' && (mode === 'WATER' || mode === 'AMPHIBIOUS'))
  );
}

/** Takes a mob along a list of nodes, leg by leg. It knows nothing of goals or searches. */
export class Follower {
  readonly drive: Drive;
  readonly leg: Leg = new Leg();
  readonly doors: DoorHand;
  readonly openWay: OpenWay;
  nodes: readonly PathNode[] = NO_ROUTE;
  /** The node that the present leg ends at. */
  index = 0;
  /** Whether the present leg skips nodes. */
  onShortcut = false;
  /** Whether the route's cells must be kept to, because something other than the blocks chose them. */
  exact = false;
  pace: number = DOUBLE_ZERO;
  legsBegun = 0;

  private readonly gait: Gait;
  private readonly courtesy: Courtesy | undefined;
  private readonly floats: boolean;
  /** Whether a wall-climber holds on. It outlasts the route, so that one which stops on a wall stays there. */
  private clinging = false;
  /** Whether the route was dropped in a leap or a fall, which the mob finishes. */
  private landing = false;
  private lingered = 0;

  constructor(
    private readonly mob: Steerable,
    private readonly settings: Settings,
    private readonly member: CrowdMember,
  ) {
    this.drive = new Drive(mob);
    this.gait = new Gait(this.drive, this.leg);
    this.openWay = new OpenWay(this.drive);
    this.doors = new DoorHand(mob, this.drive.blocks, settings.capabilities, settings.closeDoors);
    this.courtesy = settings.keepApart ? new Courtesy(member, this.drive, this.leg, this.openWay) : undefined;
    this.floats = settings.profile.floats;
    this.pace = 1;
  }

  get hasRoute(): boolean {
    return this.index < this.nodes.length;
  }

  /** Whether it is too late to leave the present leg: the mob is in the air, or about to leap. */
  get isCommitted(): boolean {
    const { leg } = this;
    // One that its host has frozen, as in a chunk that is not loaded, is going nowhere.
    if ((!this.hasRoute && !this.landing) || this.drive.isStill) return false;
    return (
      !this.drive.supported ||
      (leg.movement === 'JUMP' && leg.ahead < leg.run - 0.2 && leg.ahead > leg.run / 2 && this.mob.onGround)
    );
  }

  /** Begins a tick. */
  sense(): void {
    const { drive, mob } = this;
    drive.sense(this.clinging);
    drive.topSpeed = mob.speed * this.pace;
    if (this.doors.hasDoorsToShut) this.shutDoors();
  }

  /** Heads for `nodes[index]`, along the line from `from`, or else from where the mob is. */
  take(nodes: readonly PathNode[], index: number, from?: PathNode): void {
    this.nodes = nodes;
    this.index = index;
    this.beginLeg(from);
  }

  /** Changes the route beyond the present leg. `nodes[index]` must be where that leg ends. */
  extend(nodes: readonly PathNode[], index: number): void {
    this.nodes = nodes;
    this.index = index;
    this.shapeLeg();
  }

  drop(): void {
    this.landing = this.isCommitted;
    this.nodes = NO_ROUTE;
    this.index = 0;
  }

  /** Steers for one tick along the route. */
  advance(): Progress {
    const { leg, drive, mob } = this;
    leg.locate(mob.position);
    while (this.isLegDone()) {
      this.gait.finishLeg();
      if (++this.index === this.nodes.length) return 'ENDED';
      this.beginLeg(this.nodes[this.index - 1]!);
    }
    if (this.hasStrayed()) return 'OFF_ROUTE';
    if (leg.movement === 'FALL' && leg.distance < 0.1) this.setClinging(false);
    // To a wall-climber a ladder is one more wall.
    else if (mob.mode === 'WALL_CLIMBER' && drive.footing.onLadder) this.setClinging(true);
    const { openings } = this.doors;
    const passage = this.doors.open();
    // An open hatch is one more thing to keep clear of.
    if (this.doors.openings !== openings && leg.run === 0) this.extend(this.nodes, this.index);
    if (passage === 'REFUSED') return 'DOOR_REFUSED';
    if (passage === 'WAITING' && drive.supported) {
      drive.aim.copy(this.onShortcut ? mob.position : leg.from);
      this.gait.hold(this.floats);
      return 'WAITING';
    }
    // Keys give a bot one speed, so it sprints only where it need not stop.
    mob.steering.sprint = this.pace > 1 && (leg.continues || leg.distance > 1) && !isDelicate(leg);
    drive.topSpeed = mob.speed * Math.min(this.pace, mob.steering.sprint ? SPRINT_FACTOR : 1);
    const yields = this.courtesy?.makeWay(!this.exact) === true;
    this.gait.advance(yields);
    return yields ? 'WAITING' : 'MOVING';
  }

  /** Steers for one tick with no route. */
  rest(): void {
    const { drive, mob } = this;
    if (this.landing) {
      this.leg.locate(mob.position);
      this.landing = this.isCommitted;
    }
    if (this.landing) {
      this.gait.advance(false);
      return;
    }
    drive.aim.copy(mob.position);
    if (mob.onGround) this.clinging = false;
    this.courtesy?.standAside(!this.settings.exact);
    this.gait.hold(this.floats);
  }

  private shutDoors(): void {
    const isBusy = (cell: Point): boolean => this.member.othersAreAt(cell);
    this.doors.shutBehind(this.hasRoute ? this.leg : undefined, this.nodes[this.index + 1], isBusy);
  }

  private beginLeg(from: PathNode | undefined): void {
    const { mob, drive } = this;
    this.legsBegun = (this.legsBegun + 1) & 0xffff;
    this.lingered = 0;
    this.landing = false;
    this.setClinging(this.settings.mode === 'WALL_CLIMBER' && this.needsGrip());
    this.onShortcut = !this.exact && drive.supported && this.takeShortcut();
    if (this.onShortcut || from === undefined) this.leg.from.copy(mob.position);
    else readNode(this.leg.from, from);
    this.shapeLeg();
  }

  private shapeLeg(): void {
    const { leg, mob, drive } = this;
    const next = this.nodes[this.index + 1];
    leg.begin(mob, this.nodes[this.index]!, next);
    if (leg.run === 0 && leg.from.y !== leg.to.y && !drive.footing.free) this.standOffLadder();
    if (next !== undefined && !leg.continues) {
      region.encloseAt(leg.to, mob.box);
      region.widen(1);
      region.minY -= 1;
      if (region.traits(drive.blocks) & HAZARDS) leg.forbidCutting();
    }
    if (next !== undefined && !this.exact && isFlight(leg.movement, mob) && isFlight(next.movement, mob)) {
      region.encloseAt(leg.to, mob.box);
      region.widen(SWEEP);
      region.minY -= SWEEP;
      region.maxY += SWEEP;
      const isOpen = (region.traits(drive.blocks) & ~(mob.mode === 'FLYING' ? 0 : Trait.WATER)) === 0;
      if (isOpen && !region.isObstructed(drive.blocks)) leg.allowSweeping();
    }
    leg.locate(mob.position);
    this.doors.lookAlong(leg, next);
  }

  /** A climber steps off a wall still holding on. */
  private needsGrip(): boolean {
    return this.nodes[this.index]!.movement === 'CLIMB' || (this.clinging && this.leg.movement === 'CLIMB');
  }

  private setClinging(clinging: boolean): void {
    const { drive, mob } = this;
    if (clinging === this.clinging) return;
    this.clinging = mob.steering.cling = clinging;
    drive.footing.read(drive.blocks, mob);
  }

  /** Moves `index` on to the furthest node of the same kind that the mob can go straight to. */
  private takeShortcut(): boolean {
    const { nodes, index, openWay } = this;
    const { movement } = nodes[index]!;
    if (movement !== 'WALK' && movement !== 'SWIM' && movement !== 'FLY') return false;
    if ((movement === 'WALK') === (this.drive.footing.inWater || this.drive.footing.free)) return false;
    let skip = 0;
    while (skip < LOOKAHEAD && index + skip + 1 < nodes.length && nodes[index + skip + 1]!.movement === movement)
      skip++;
    openWay.from.copy(this.mob.position);
    for (; skip > 0; skip >>= 1) {
      readNode(openWay.to, nodes[index + skip]!);
      if (openWay.isClear()) break;
    }
    this.index += skip;
    return skip > 0;
  }

  private standOffLadder(): void {
    const { leg, mob, drive } = this;
    region.encloseAt(leg.to, mob.box);
    region.maxY += Math.max(0, leg.from.y - leg.to.y);
    region.widen(LADDER_ROOM);
    region.gather(drive.blocks, NO_PLATFORMS);
    const { boxes, length } = region.colliders;
    let [east, west, south, north] = [0, 0, 0, 0];
    for (let at = 0; at < length; at += 6) {
      if (!region.overlapsShape(at)) continue;
      const slack = LADDER_ROOM + 1e-6;
      if (boxes[at + 3]! - region.minX <= slack) east = Math.max(east, boxes[at + 3]! - region.minX);
      else if (region.maxX - boxes[at]! <= slack) west = Math.max(west, region.maxX - boxes[at]!);
      else if (boxes[at + 5]! - region.minZ <= slack) south = Math.max(south, boxes[at + 5]! - region.minZ);
      else if (region.maxZ - boxes[at + 2]! <= slack) north = Math.max(north, region.maxZ - boxes[at + 2]!);
    }
    // Only part of the way, since there may be a wall just beyond the room that was looked at.
    leg.to.x += (east - west) / (east > 0 && west > 0 ? 2 : 1.5);
    leg.to.z += (south - north) / (south > 0 && north > 0 ? 2 : 1.5);
  }

  private isLegDone(): boolean {
    const { leg } = this;
    if (this.drive.footing.free) return leg.isFlownBy(this.mob.position) || this.canCutAcross();
    let { reach } = leg;
    if (leg.distance < 0.3 && ++this.lingered > LINGER_TICKS) reach = Math.max(reach, 0.15);
    const near =
      leg.distance <= reach ||
      (leg.ahead <= reach && leg.aside <= Math.max(reach, leg.continues ? 0.2 : 2 * EXACT_REACH));
    const passed = leg.next !== undefined && (leg.continues || leg.ahead > -reach - leg.overrun - 0.1);
    return (leg.distance <= reach || (near && passed) || this.canCutAcross()) && this.isLevelWithNode();
  }

  /** A mob that a crowd has moved off its line need not go back to it. */
  private canCutAcross(): boolean {
    const { leg, openWay } = this;
    if (leg.ahead > 1 || leg.next !== leg.movement || this.exact || !this.courtesy?.isCrowded) return false;
    openWay.from.copy(this.mob.position);
    readNode(openWay.to, this.nodes[this.index + 1]!);
    return openWay.isClear();
  }

  private isLevelWithNode(): boolean {
    const { leg, mob } = this;
    const { footing } = this.drive;
    const above = mob.position.y - leg.to.y;
    if (leg.continuesVertically && above * (leg.to.y - leg.from.y) > 0) return this.drive.supported;
    if (leg.movement === 'BREACH') return Math.abs(above) < 0.6;
    if (mob.onGround) {
      // Carried past the node, it may have come down on the next one's floor.
      if (leg.ahead < 0 && leg.continues && Math.abs(mob.position.y - leg.nextY) < 0.01) return true;
      return Math.abs(above) < 0.01 || (Math.abs(above) <= mob.stepHeight && (above > 0 || leg.distance < 0.1));
    }
    if (leg.next === 'JUMP') return false;
    if (leg.movement === 'SWIM') return above > -0.5 && above < (this.drive.supported ? 0.5 : 0);
    if (footing.onLadder || footing.inWater || footing.inLava) return Math.abs(above) <= LOOSE_LEVEL;
    // In the air: at the head of a ladder, or coming down a low step.
    if (leg.movement === 'CLIMB') return Math.abs(above) <= LOOSE_LEVEL;
    return leg.next === 'WALK' && above >= 0 && above <= 0.6 && mob.velocity.y <= 0 && leg.movement !== 'JUMP';
  }

  private hasStrayed(): boolean {
    const { leg, mob, drive } = this;
    const { footing } = drive;
    const below = Math.min(leg.from.y, leg.to.y) - mob.position.y;
    if (!drive.supported) return below > 4;
    const stray = this.courtesy?.isCrowded || this.onShortcut ? 2 * STRAY_DISTANCE : STRAY_DISTANCE;
    if (leg.aside > stray || leg.ahead < -STRAY_DISTANCE || leg.ahead > leg.run + STRAY_DISTANCE) return true;
    if (mob.position.y - Math.max(leg.from.y, leg.to.y) > STRAY_DISTANCE) return true;
    if (footing.free || footing.onLadder) return below > STRAY_DISTANCE;
    // A plunge takes a swimmer deep, and it comes up again by itself.
    if (footing.inWater || footing.inLava) return below > (leg.movement === 'JUMP' ? 0.3 : 6);
    return below > Math.max(0.6, mob.stepHeight) + 0.05;
  }
}

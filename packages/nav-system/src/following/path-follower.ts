import type { PathNode } from '@mobwise/nav-core';
import { hasEdits } from '@mobwise/nav-core/internal';
import type { Point, Steerable } from '@mobwise/world-core';
import { DOUBLE_ZERO, SPRINT_FACTOR } from '@mobwise/world-core/internal';
import type { CrowdMember } from '../crowd/crowd-member';
import { LocalAvoidance } from '../crowd/local-avoidance';
import type { ControllerSettings } from '../settings';
import { Breath } from './breath';
import { Cruise, MAX_CRUISE } from './cruise';
import { Dash } from './dash';
import type { EditListener, Refusal } from './interactions/interaction';
import { Interactions } from './interactions/interactions';
import { Motor } from './motor';
import { MoveExecutor } from './move-executor';
import { MOVES } from './moves';
import { PathSegment, readNode } from './path-segment';
import { ShortcutTest } from './shortcut-test';
import { Surfacing } from './surfacing';

/** What became of one tick of following. WAITING means that a door, an edit, a crowd or its breath holds the mob up. */
export type Progress = 'MOVING' | 'WAITING' | 'ENDED' | 'OFF_ROUTE' | 'OUTDATED' | Refusal;

/** The most nodes that one shortcut skips. */
const LOOKAHEAD = 8;
const NO_ROUTE: readonly PathNode[] = Object.freeze([]);

/** Takes a mob along a list of nodes, segment by segment. It knows nothing of goals or searches. */
export class PathFollower {
  readonly cruise: Cruise = new Cruise();
  readonly motor: Motor;
  readonly segment: PathSegment = new PathSegment();
  readonly interactions: Interactions;
  readonly shortcutTest: ShortcutTest;
  readonly breath: Breath;
  nodes: readonly PathNode[] = NO_ROUTE;
  /** The node that the present segment ends at. */
  index = 0;
  /** Whether the present segment skips nodes. */
  onShortcut = false;
  /** Whether the mob must keep to the route's cells, because something other than the blocks chose them. */
  exact = false;
  /** The share of the mob's speed to travel at. */
  pace: number = DOUBLE_ZERO;
  /** Counts segments, modulo 65,536, so that others can tell when a new one has begun. */
  segmentsBegun = 0;

  private readonly executor: MoveExecutor;
  /** Made when the mob first sprints. */
  private dash: Dash | undefined = undefined;
  private avoidance: LocalAvoidance | undefined = undefined;
  /** Exists only while a diver is in water with no route. */
  private surfacing: Surfacing | undefined = undefined;
  /** Whether the route was dropped in a leap or a fall, which the mob still has to finish. */
  private isLanding = false;
  private isShortOfBreath = false;
  /** False once the mob has the breath for the present segment, so that it does not turn back as it goes under. */
  private mayNeedBreath = false;

  constructor(
    private readonly mob: Steerable,
    public settings: ControllerSettings,
    private readonly member: CrowdMember,
    events: EditListener,
  ) {
    this.motor = new Motor(mob);
    this.executor = new MoveExecutor(this.motor, this.segment);
    this.shortcutTest = new ShortcutTest(this.motor);
    this.interactions = new Interactions({
      motor: this.motor,
      events,
      isOccupied: (cell) => member.othersAreAt(cell),
      holdAt: (point) => this.holdAt(point),
      route: this,
    });
    this.breath = new Breath(this.motor);
    this.pace = 1;
    this.configure(settings);
  }

  get hasRoute(): boolean {
    return this.index < this.nodes.length;
  }

  /** False while it is too late to leave the segment: the mob is in the air, about to leap, or out over an edge. */
  get canStopNow(): boolean {
    const { editor } = this.interactions;
    if (editor?.canStopNow === false) return false;
    // A mob that its host has frozen, as in a chunk that is not loaded, is going nowhere.
    if ((!this.hasRoute && !this.isLanding) || this.motor.isStill) return true;
    return this.executor.move.canStopNow(this.executor);
  }

  configure(settings: ControllerSettings): void {
    this.settings = settings;
    if (settings.keepApart) {
      this.avoidance ??= new LocalAvoidance(this.member, this.motor, this.shortcutTest);
    } else {
      this.avoidance = undefined;
      this.member.hide();
    }
    this.interactions.configure(settings);
    if (this.hasRoute) this.reviewSegment();
  }

  /** Begins a tick. */
  sense(): void {
    const { motor, interactions } = this;
    motor.sense();
    this.isShortOfBreath = (motor.footing.inWater || this.isShortOfBreath) && this.breath.update();
    motor.topSpeed = this.mob.speed * this.pace;
    if (!interactions.isIdle) interactions.tidyUp(this.hasRoute ? this.segment : undefined, this.nodeAfterNext);
  }

  /** Heads for `nodes[index]`, along the line from `from`, or else from where the mob is. */
  take(nodes: readonly PathNode[], index: number, from?: PathNode): void {
    this.nodes = nodes;
    this.index = index;
    this.beginSegment(from);
  }

  /** Replaces the route with a straight line to the node, if the way there is clear. Returns whether it did. */
  goStraightTo(node: PathNode): boolean {
    const { shortcutTest } = this;
    const { x, y, z } = this.mob.position;
    shortcutTest.from.copy(this.mob.position);
    readNode(shortcutTest.to, node);
    if (!shortcutTest.isClear()) return false;
    this.nodes = [{ x, y, z, movement: node.movement }, node];
    this.index = 1;
    this.exact = false;
    this.beginSegment(undefined, true);
    return true;
  }

  /** Changes the route beyond the present segment. `nodes[index]` must be where that segment ends. */
  extend(nodes: readonly PathNode[], index: number): void {
    this.nodes = nodes;
    this.index = index;
    this.shapeSegment();
  }

  /** Forgets the route. A mob that cannot stop yet finishes its move in `rest`. */
  drop(): void {
    const { editor } = this.interactions;
    // A mob whose next node has not been dug or built must not go on towards it.
    this.isLanding = !editor?.isBusy && !this.canStopNow;
    this.nodes = NO_ROUTE;
    this.index = 0;
    editor?.abandon();
  }

  /** Looks again at what stands across the present segment, as after a door has moved. */
  reviewSegment(): void {
    // A climber must also keep clear of a hatch that has just swung open beside its ladder.
    if (this.segment.run === 0) this.shapeSegment();
    else this.interactions.prepare(this.segment, this.nodeAfterNext);
  }

  /** Steers for one tick along the route. */
  advance(): Progress {
    const { segment, motor, mob, executor, avoidance } = this;
    segment.locate(mob.position);
    while (!this.interactions.editor?.isBusy && executor.move.isDone(executor, this.canCutCorner())) {
      executor.finishSegment();
      if (++this.index === this.nodes.length) return 'ENDED';
      this.beginSegment(this.nodes[this.index - 1]!);
    }
    if (executor.hasStrayed(this.onShortcut || avoidance?.isCrowded === true)) return 'OFF_ROUTE';
    // A wall-climber treats a ladder as a wall.
    if (mob.mode === 'WALL_CLIMBER' && motor.footing.onLadder) motor.setClinging(true);

    const passage = this.interactions.work();
    if (typeof passage === 'object' || passage === 'OUTDATED') return passage;
    if (passage === 'STEERED') return 'WAITING';
    if ((passage === 'WAITING' || this.waitsForBreath()) && motor.supported) {
      this.holdAt(this.onShortcut ? mob.position : segment.from);
      return 'WAITING';
    }
    if (this.pace === SPRINT_FACTOR && !this.exact) this.lookForDash();
    mob.steering.sprint = this.pace > 1 && executor.maySprint;
    motor.topSpeed = mob.speed * Math.min(this.pace, mob.steering.sprint ? SPRINT_FACTOR : 1);
    const isLastStretch = this.index === this.nodes.length - 1;
    const crowding = avoidance?.giveWay(segment, executor.move.givesWay, !this.exact, isLastStretch) ?? 'FREE';
    if (crowding === 'PUSHED') {
      executor.hold(this.settings.profile.floats);
      return 'WAITING';
    }
    const isHeldUp = crowding === 'HELD_UP';
    if (this.dash?.segment === this.segmentsBegun && !isHeldUp) this.dash.advance(this.settings.sprintJump);
    else executor.advance(isHeldUp);
    if (this.isShortOfBreath && this.settings.profile.floats && !motor.footing.free && this.breath.mustLiftHead)
      mob.steering.jump = true;
    return isHeldUp ? 'WAITING' : 'MOVING';
  }

  /** Call it after a tick on which the mob was MOVING, if nothing else needs the next few ticks. */
  tryCruising(): void {
    const { cruise, avoidance, executor } = this;
    if (!executor.isSteady || !this.interactions.isIdle || this.isShortOfBreath || this.pace === SPRINT_FACTOR) return;
    // A cruise drifts a little off the line, and an exact route may graze a cell that the mob must keep out of.
    if (this.exact) return;
    cruise.begin(this.motor, this.segment, Math.min(MAX_CRUISE, avoidance?.quietTicks ?? MAX_CRUISE));
    avoidance?.skip(cruise.ticksLeft);
  }

  /** Steers for one tick with no route. */
  rest(): void {
    const { motor, mob, executor, settings } = this;
    if (this.interactions.editor?.recover()) return;
    if (this.isLanding) {
      this.segment.locate(mob.position);
      this.isLanding = !this.canStopNow;
    }
    if (this.isLanding) {
      executor.advance(false);
      return;
    }
    const mayDrown = settings.stayAfloat && settings.capabilities.dive && motor.footing.inWater && !motor.footing.free;
    this.surfacing = mayDrown ? (this.surfacing ?? new Surfacing(motor)) : undefined;
    if (this.surfacing?.steer(settings)) return;
    motor.aim.copy(mob.position);
    if (mob.onGround) motor.clinging = false;
    this.avoidance?.standAside(!settings.exact);
    executor.hold(settings.stayAfloat);
  }

  private holdAt({ x, y, z }: Point): void {
    const { aim } = this.motor;
    aim.x = x;
    aim.y = y;
    aim.z = z;
    this.executor.hold(this.settings.profile.floats);
  }

  /** The node after the one that the mob is heading for. Undefined if the mob must stop first, to dig or to place. */
  private get nodeAfterNext(): PathNode | undefined {
    const next = this.index + 1 < this.nodes.length ? this.nodes[this.index + 1] : undefined;
    return next !== undefined && hasEdits(next) ? undefined : next;
  }

  private waitsForBreath(): boolean {
    this.mayNeedBreath &&=
      !this.motor.footing.free && this.breath.mustRefill(this.nodes, this.index, this.settings.limits, this.pace);
    return this.mayNeedBreath;
  }

  private lookForDash(): void {
    this.dash ??= new Dash(this.executor);
    // A shortcut that the mob is on already may serve as a dash too.
    const first = this.onShortcut && this.dash.segment !== this.segmentsBegun ? this.index : this.index + 1;
    const index = this.dash.lookAhead(this, first, this.settings.capabilities);
    if (index < first) return;
    this.index = index;
    this.beginSegment(undefined, true);
    this.dash.segment = this.segmentsBegun;
  }

  private beginSegment(from: PathNode | undefined, isShortcut = false): void {
    const { mob, motor, executor } = this;
    this.segmentsBegun = (this.segmentsBegun + 1) & 0xffff;
    this.isLanding = false;
    this.surfacing = undefined;
    this.mayNeedBreath = this.breath.spent > 0 && this.settings.profile.floats;
    executor.lingerTicks = 0;
    // A wall-climber still holds on while it steps off its wall.
    const needsGrip = MOVES[this.nodes[this.index]!.movement].needsGrip || (motor.clinging && executor.move.needsGrip);
    motor.setClinging(this.settings.mode === 'WALL_CLIMBER' && needsGrip);
    this.onShortcut = isShortcut || (!this.exact && motor.supported && this.takeShortcut());
    if (this.onShortcut || from === undefined) this.segment.from.copy(mob.position);
    else readNode(this.segment.from, from);
    this.shapeSegment();
  }

  private shapeSegment(): void {
    const next = this.nodeAfterNext;
    this.executor.aimAt(this.nodes[this.index]!, next, this.exact);
    this.interactions.prepare(this.segment, next);
  }

  /** Moves `index` on to the furthest node of the same kind that the mob can go straight to. */
  private takeShortcut(): boolean {
    const { nodes, index, shortcutTest } = this;
    const { movement } = nodes[index]!;
    if (!MOVES[movement].allowsShortcut(this.motor.footing) || hasEdits(nodes[index]!)) return false;
    const most = Math.min(LOOKAHEAD, nodes.length - 1 - index);
    let skip = 0;
    while (skip < most && nodes[index + skip + 1]!.movement === movement && !hasEdits(nodes[index + skip + 1]!)) skip++;
    shortcutTest.from.copy(this.mob.position);
    for (; skip > 0; skip >>= 1) {
      readNode(shortcutTest.to, nodes[index + skip]!);
      if (shortcutTest.isClear()) break;
    }
    this.index += skip;
    return skip > 0;
  }

  /** Whether a mob that a crowd has moved off its line can go straight on to the next node but one. */
  private canCutCorner(): boolean {
    const { shortcutTest, executor } = this;
    if (this.segment.ahead > 1 || executor.nextMove !== executor.move) return false;
    if (this.exact || this.avoidance?.isCrowded !== true) return false;
    shortcutTest.from.copy(this.mob.position);
    readNode(shortcutTest.to, this.nodeAfterNext!);
    return shortcutTest.isClear();
  }
}

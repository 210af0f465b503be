import type { Agent } from '@mobwise/cortex-sensing';
import type { Point } from '@mobwise/world-core';
import { requireFinite, requireFunction, requireTicks, storeOf, Trait } from '@mobwise/world-core/internal';
import { type Action, type ActionEnd, type ActionOptions, ActionOutcome } from '../core/action';
import { BehaviourKeys } from '../core/behaviour-keys';
import type { Control } from '../core/controls';
import type { Mind } from '../core/mind';
import { isWithin } from '../core/whereabouts';
import { nameOfCell } from '../core/words';
import { lookAt, lookAway } from './gaze';

export interface BreakDoorOptions<A extends Agent = Agent> extends ActionOptions {
  /** Removes the door, given the cell under `DOOR`. */
  readonly breakDoor: (agent: A, cell: Point) => void;
  /** Called at each blow, with how far gone the door is from 0 to 1. Return false to give the door up. */
  readonly onBlow?: (agent: A, cell: Point, progress: number) => unknown;
  /** Called when the agent leaves a door that it has struck and not broken. */
  readonly onAbandon?: (agent: A, cell: Point) => void;
  /** Default 240, as in the game. The mover must be willing to wait for longer than this. */
  readonly breakTicks?: number;
}

interface Breaking {
  readonly cell: Point;
  readonly middle: Point;
  /** The age at which it began, or would have begun if it had never been interrupted. */
  readonly beganAt: number;
  blowAt: number;
  isBroken: boolean;
}

const BLOW_TICKS = 20;
/** In blocks from the middle of the door, beyond the agent's own width. */
const DOOR_RANGE = 2.5;
const DOORS = Trait.DOOR | Trait.GATE | Trait.TRAPDOOR;

/**
 * Beats on the door under `BehaviourKeys.DOOR` until it breaks. Give the agent a mover that plans through doors, and
 * set that key where the mover asks for one to be opened. It claims only LOOK, so the walk waits and then goes on.
 * Priority 14.
 */
export class BreakDoorAction<A extends Agent = Agent> implements Action<A, Breaking> {
  readonly name: string;
  readonly priority: number;
  readonly claims: readonly Control[];
  private readonly options: BreakDoorOptions<A>;
  private readonly breakTicks: number;

  constructor(options: BreakDoorOptions<A>) {
    this.name = options.name ?? 'break door';
    this.priority = requireFinite('priority', options.priority ?? 14);
    this.claims = options.claims ?? ['LOOK'];
    requireFunction('breakDoor', options.breakDoor);
    if (options.onBlow !== undefined) requireFunction('onBlow', options.onBlow);
    if (options.onAbandon !== undefined) requireFunction('onAbandon', options.onAbandon);
    this.options = { ...options };
    this.breakTicks = requireTicks('breakTicks', options.breakTicks ?? 240);
  }

  canStart({ blackboard }: Mind<A>): boolean {
    return blackboard.has(BehaviourKeys.DOOR);
  }

  start({ blackboard, age }: Mind<A>): Breaking {
    const door = blackboard.get(BehaviourKeys.DOOR)!;
    const cell = { x: Math.floor(door.x), y: Math.floor(door.y), z: Math.floor(door.z) };
    const middle = { x: cell.x + 0.5, y: cell.y + 0.5, z: cell.z + 0.5 };
    lookAt(blackboard, { ...middle, y: cell.y + 1 });
    const beganAt = age - (blackboard.get(BehaviourKeys.DOOR_TICKS) ?? 0);
    return { cell, middle, beganAt, blowAt: age, isBroken: false };
  }

  tick({ agent, blackboard, age }: Mind<A>, breaking: Breaking): ActionOutcome {
    const { cell, middle } = breaking;
    const traits = storeOf(agent.level.world).traitsAt(cell.x, cell.y, cell.z);
    // Somebody else has opened or broken it.
    if ((traits & DOORS) === 0 || traits & Trait.OPEN) return ActionOutcome.SUCCESS;
    if (traits & Trait.IRON) return ActionOutcome.failed('BLOCKED');
    if (!isWithin(agent.position, middle, DOOR_RANGE + agent.box.width)) return ActionOutcome.failed('PRECONDITION');

    const ticks = age - breaking.beganAt;
    blackboard.set(BehaviourKeys.DOOR_TICKS, ticks);
    if (ticks >= this.breakTicks) {
      breaking.isBroken = true;
      this.options.breakDoor(agent, cell);
      return ActionOutcome.SUCCESS;
    }
    if (age < breaking.blowAt) return ActionOutcome.RUNNING;
    breaking.blowAt = age + BLOW_TICKS;
    const isRefused = this.options.onBlow?.(agent, cell, ticks / this.breakTicks) === false;
    return isRefused ? ActionOutcome.failed('BLOCKED') : ActionOutcome.RUNNING;
  }

  /** The mover asks for a door only once, so an interrupted agent keeps the key and takes the door up again. */
  stop({ agent, blackboard }: Mind<A>, { cell, isBroken }: Breaking, end: ActionEnd): void {
    lookAway(blackboard);
    if (!isBroken && blackboard.has(BehaviourKeys.DOOR_TICKS)) this.options.onAbandon?.(agent, cell);
    if (end === 'INTERRUPTED') return;
    blackboard.remove(BehaviourKeys.DOOR);
    blackboard.remove(BehaviourKeys.DOOR_TICKS);
  }

  describe(_mind: Mind<A>, { cell }: Breaking): string {
    return `breaking down the door at ${nameOfCell(cell)}`;
  }
}

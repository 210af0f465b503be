import type { BoundingBox } from '@mobwise/world-core';
import {
  type BlockReader,
  blockOfState,
  digTimeOf,
  propertyOf,
  TRAITS_OF_STATE,
  Trait,
} from '@mobwise/world-core/internal';
import { STEP_X, STEP_Z } from '../moves/move';
import type { DigOptions } from '../request/terraform';
import { Role, rolesOfStates } from './block-roles';
import { costOfTicks, DIG_OVERHEAD_TICKS } from './prices';
import { Protection } from './protection';

/** Where the mob is as it digs, as bits. 0 is on the ground with its head in the air. */
export const AIRBORNE = 1;
export const UNDERWATER = 2;

const NEVER = Number.POSITIVE_INFINITY;
const CACHE_SLOTS = 128;
/** The game's names for the directions of `STEP_X` and `STEP_Z`. */
const COMPASS = ['east', 'south', 'west', 'north'];

/** Decides whether a cell may be dug, and what that costs. */
export class DigRules {
  readonly protection: Protection;
  readonly costFactor: number;
  readonly allowsFlow: boolean;
  /** Whether a dig has been refused because the chunk beside it is not loaded. */
  metUnloaded = false;

  private readonly roles = rolesOfStates();
  /** The traits that must not be in a dug cell, over it or beside it. */
  private readonly floods: number;
  /** A cache of `ticksAt`, by stored state and stance. */
  private readonly cacheKeys = new Int32Array(CACHE_SLOTS).fill(-1);
  private readonly cachedTicks = new Float64Array(CACHE_SLOTS);

  /** @param blocks The world with the edits so far, and `original` the same without them. */
  constructor(
    private readonly blocks: BlockReader,
    original: BlockReader,
    box: BoundingBox,
    private readonly options: DigOptions,
  ) {
    this.protection = new Protection(original, box, options);
    this.costFactor = options.costFactor ?? 1;
    this.allowsFlow = options.allowFlow ?? false;
    this.floods = Trait.LAVA | Trait.UNLOADED | (this.allowsFlow ? 0 : Trait.WATER);
  }

  /** The time to dig a cell and go on, going by its block alone. `Infinity` if that block is never dug. */
  ticksAt(x: number, y: number, z: number, stance: number): number {
    const stored = this.blocks.storedStateAt(x, y, z);
    const key = (stored << 2) | stance;
    const slot = Math.imul(key, 0x9e3779b1) >>> 25;
    if (this.cacheKeys[slot] !== key) {
      this.cacheKeys[slot] = key;
      this.cachedTicks[slot] = this.ticksOf(this.blocks.stateAt(x, y, z), this.blocks.nameOf(stored), stance);
    }
    return this.cachedTicks[slot]!;
  }

  /** Whether this cell is never dug, for its block, its protection, a fluid beside it or the sand on it. */
  isFixed(x: number, y: number, z: number): boolean {
    let around = this.blocks.traitsAt(x, y + 1, z);
    for (let side = 0; side < 4; side++) around |= this.blocks.traitsAt(x + STEP_X[side]!, y, z + STEP_Z[side]!);
    if (around & this.floods & ~Trait.UNLOADED) return true;
    const isUnderSand = (this.roles[this.blocks.stateAt(x, y + 1, z)]! & Role.FALLS) !== 0;
    if (isUnderSand && this.isFixed(x, y + 1, z)) return true;
    return this.ticksAt(x, y, z, 0) === NEVER || this.protection.costAt(x, y, z) === NEVER;
  }

  /**
   * What a cell's place and surroundings add to its price. `Infinity` if it is protected or unsafe to dig.
   * @param isOpenAbove The cell over it will have been dug first.
   */
  surchargeAt(x: number, y: number, z: number, stance: number, isOpenAbove: boolean): number {
    const { blocks, roles } = this;
    for (let side = 0; side < 4; side++) {
      if (!this.isSafeBeside(x + STEP_X[side]!, y, z + STEP_Z[side]!, side)) return NEVER;
    }
    const below = blocks.stateAt(x, y - 1, z);
    if (roles[below]! & (Role.FALLS | Role.ATTACHED) && this.isDisturbed(below, x, y - 1, z)) return NEVER;
    const above = isOpenAbove ? 0 : this.costOfCover(x, y + 1, z, stance);
    return above === NEVER ? NEVER : above + this.protection.costAt(x, y, z);
  }

  private ticksOf(state: number, name: string, stance: number): number {
    const { options } = this;
    const melts = (this.roles[state]! & Role.MELTS) !== 0 && !this.allowsFlow;
    if (melts || TRAITS_OF_STATE[state]! & this.floods || this.protection.coversBlock(name)) return NEVER;
    const where = { airborne: (stance & AIRBORNE) !== 0, underwater: (stance & UNDERWATER) !== 0 };
    const { ticks, harvests } = digTimeOf(blockOfState(state), options, where, options.harvestOnly);
    if (ticks === NEVER || (options.harvestOnly && !harvests)) return NEVER;
    return ticks + DIG_OVERHEAD_TICKS;
  }

  /** Looks at the neighbour at x, y, z, which lies on that `side` of the cell to be dug. */
  private isSafeBeside(x: number, y: number, z: number, side: number): boolean {
    const state = this.blocks.stateAt(x, y, z);
    const traits = TRAITS_OF_STATE[state]!;
    if (traits & Trait.UNLOADED) this.metUnloaded = true;
    if (traits & this.floods) return false;
    // A ladder or a vine that hangs on the cell may be what holds the mob, or its way back.
    const hangsOnCell =
      (traits & Trait.CLIMBABLE) !== 0 &&
      (propertyOf(state, 'facing') === COMPASS[side] || propertyOf(state, COMPASS[side ^ 2]!) === 'true');
    if (hangsOnCell) return false;
    return (this.roles[state]! & (Role.FALLS | Role.ATTACHED)) === 0 || !this.isDisturbed(state, x, y, z);
  }

  /** Whether a dig next to this block would make it fall, or make it drop off though it is protected. */
  private isDisturbed(state: number, x: number, y: number, z: number): boolean {
    const { blocks, protection } = this;
    if (this.roles[state]! & Role.FALLS) return !this.options.allowFallingBlocks && isFloating(blocks, x, y, z);
    return protection.coversBlock(blocks.nameOf(blocks.storedStateAt(x, y, z))) || protection.costAt(x, y, z) === NEVER;
  }

  /** The cost of what lies on a dug cell, from `y` up: nothing, or digging the sand that falls, or `Infinity`. */
  private costOfCover(x: number, y: number, z: number, stance: number): number {
    const state = this.blocks.stateAt(x, y, z);
    const role = this.roles[state]!;
    if (TRAITS_OF_STATE[state]! & this.floods) return NEVER;
    if ((role & Role.FALLS) === 0) return role & Role.ATTACHED && this.isDisturbed(state, x, y, z) ? NEVER : 0;
    if (!this.options.allowFallingBlocks) return NEVER;
    const ticks = this.ticksAt(x, y, z, stance);
    return ticks === NEVER ? NEVER : costOfTicks(ticks) * this.costFactor + this.surchargeAt(x, y, z, stance, false);
  }
}

/** Whether the cell holds sand or the like over nothing. Worlds are generated so, and any edit beside it brings it down. */
export function isFloating(blocks: BlockReader, x: number, y: number, z: number): boolean {
  const falls = (rolesOfStates()[blocks.stateAt(x, y, z)]! & Role.FALLS) !== 0;
  return falls && (blocks.traitsAt(x, y - 1, z) & Trait.SHAPE) === 0;
}

import { AIR, type BlockReader, DOUBLE_ZERO, TRAITS_OF_STATE, Trait } from '@mobwise/world-core/internal';
import { STEP_X, STEP_Z } from '../moves/move';
import type { Terraform } from '../request/terraform';
import type { AgentType } from '../space/agent-type';
import { Role, rolesOfStates } from './block-roles';
import { DigRules, isFloating } from './dig-rules';
import { type EditedWorld, PLACED } from './edited-world';
import { costOfTicks, DIG_OVERHEAD_TICKS, PLACE_TICKS } from './prices';
import { Protection } from './protection';

const NEVER = Number.POSITIVE_INFINITY;
/** The most cells that one move digs: those of the largest box, with a layer to spare. */
const MAX_DIGS = 48;

/**
 * The edits of the one move that is being tried: some digs, and then at most one placement. They are priced as they
 * are added. The slower checks wait for `verify`, since most moves lose to a cheaper way before that.
 */
export class EditList {
  readonly digging: DigRules | undefined;
  /** The least that any one edit costs. */
  readonly leastCost: number;
  /** What the reluctance to begin editing is multiplied by. */
  readonly costFactor: number;
  /** The mob's `AIRBORNE` and `UNDERWATER` bits. */
  stance = 0;
  /** The price of the edits by their blocks alone, and what `verify` found that their places add to it. */
  cost: number = DOUBLE_ZERO;
  surcharge: number = DOUBLE_ZERO;
  digTicks: number = DOUBLE_ZERO;
  digCount = 0;
  places = false;

  private readonly placing: Protection | undefined;
  private readonly placePrice: number;
  private readonly roles = rolesOfStates();
  /** Three numbers for each dug cell, and then for the placed one. */
  private readonly cells = new Int32Array((MAX_DIGS + 1) * 3);

  constructor(
    private readonly world: EditedWorld,
    original: BlockReader,
    agent: AgentType,
    { dig, place }: Terraform,
  ) {
    this.digging = dig == null ? undefined : new DigRules(world.asReader, original, agent, dig);
    this.placing = place == null ? undefined : new Protection(original, agent, place);
    const digFactor = this.digging?.costFactor ?? NEVER;
    const placeFactor = place == null ? NEVER : (place.costFactor ?? 1);
    this.placePrice = costOfTicks(PLACE_TICKS) * placeFactor;
    this.leastCost = Math.min(this.placePrice, costOfTicks(DIG_OVERHEAD_TICKS) * digFactor);
    this.costFactor = Math.min(placeFactor, digFactor);
  }

  begin(): void {
    this.cost = 0;
    this.digTicks = 0;
    this.digCount = 0;
    this.places = false;
  }

  /** Whether a body can pass through the cell as it is. */
  isOpen(x: number, y: number, z: number): boolean {
    return this.isOpenState(this.world.stateAt(x, y, z));
  }

  /** Digs the cell unless it is open. False if it can never be dug. */
  clear(x: number, y: number, z: number): boolean {
    const state = this.world.stateAt(x, y, z);
    return this.isOpenState(state) || this.dig(x, y, z, state);
  }

  /** Places a block in the cell, after digging whatever would not give way to it. */
  fill(x: number, y: number, z: number): boolean {
    const state = this.world.stateAt(x, y, z);
    const givesWay = (this.roles[state]! & Role.REPLACEABLE) !== 0;
    if (this.placing === undefined || y < this.world.minY || !(givesWay || this.dig(x, y, z, state))) return false;
    this.store(this.digCount, x, y, z);
    this.places = true;
    this.cost += this.placePrice;
    return true;
  }

  /** Whether every edit is safe and allowed. It sets `surcharge`. */
  verify(): boolean {
    const { cells } = this;
    const end = this.digCount * 3;
    this.surcharge = 0;
    for (let at = 0; at < end && this.surcharge < NEVER; at += 3) {
      const x = cells[at]!;
      const y = cells[at + 1]!;
      const z = cells[at + 2]!;
      const isOpenAbove = at > 0 && cells[at - 3] === x && cells[at - 2] === y + 1 && cells[at - 1] === z;
      this.surcharge += this.digging!.surchargeAt(x, y, z, this.stance, isOpenAbove);
    }
    if (this.places && this.surcharge < NEVER)
      this.surcharge += this.placeSurcharge(cells[end]!, cells[end + 1]!, cells[end + 2]!);
    return this.surcharge < NEVER;
  }

  /** Records the edits in the world after `previous`, and returns the last. */
  commit(previous: number): number {
    const { cells, digCount, world } = this;
    let last = previous;
    for (let i = 0; i < digCount + (this.places ? 1 : 0); i++)
      last = world.append(last, cells[3 * i]!, cells[3 * i + 1]!, cells[3 * i + 2]!, i < digCount ? AIR : PLACED);
    return last;
  }

  private isOpenState(state: number): boolean {
    if (this.roles[state]! & Role.PASSABLE) return true;
    return TRAITS_OF_STATE[state] === Trait.WATER && this.digging?.allowsFlow === true;
  }

  private dig(x: number, y: number, z: number, state: number): boolean {
    // A route never digs what it has built.
    if (this.digging === undefined || (state === PLACED && this.world.isPlaced(x, y, z))) return false;
    const ticks = this.digging.ticksAt(x, y, z, this.stance);
    if (ticks === NEVER) return false;
    this.digTicks += ticks;
    this.cost += costOfTicks(ticks) * this.digging.costFactor;
    this.store(this.digCount++, x, y, z);
    return true;
  }

  private placeSurcharge(x: number, y: number, z: number): number {
    const blocks = this.world.asReader;
    if (isFloating(blocks, x, y - 1, z)) return NEVER;
    for (let side = 0; side < 4; side++) if (isFloating(blocks, x + STEP_X[side]!, y, z + STEP_Z[side]!)) return NEVER;
    return this.placing!.costAt(x, y, z);
  }

  private store(index: number, x: number, y: number, z: number): void {
    this.cells[3 * index] = x;
    this.cells[3 * index + 1] = y;
    this.cells[3 * index + 2] = z;
  }
}

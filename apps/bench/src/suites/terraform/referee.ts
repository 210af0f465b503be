import { createRequire } from 'node:module';
import type { Body } from '@mobwise/mob-physics';
import { type DigOrder, type PlaceOrder, type Point, raycast, type SeededRandom } from '@mobwise/world-core';
import { cellOf, cellsBetween, keyOf, plus, type Site, UP } from './site';

const require = createRequire(import.meta.url);
/** Digging times are prismarine-block's, from the last version whose tool tables are sound if it has the block. */
const RULE_BOOKS = ['1.20.2', '1.21.11'].map((version) => {
  const registry = require('prismarine-registry')(version);
  return { registry, Block: require('prismarine-block')(registry) };
});

const REACH = 4.5;
const EYE_HEIGHT = 1.62;
const SAFE_FALL = 3;
const FULL_BREATH = 300;
const FALLS = /^((red_|suspicious_)?sand|(suspicious_)?gravel|.*concrete_powder)$/;
const SPARED = /chest|barrel|furnace|_bed$|^bedrock$/;
const HURTS = /^(lava|fire|soul_fire|cactus|sweet_berry_bush|powder_snow)$/;
const SIDES: readonly Point[] = [
  { x: 1, y: 0, z: 0 },
  { x: -1, y: 0, z: 0 },
  { x: 0, y: 0, z: 1 },
  { x: 0, y: 0, z: -1 },
];

export interface House {
  /** Ticks from the end of an edit until the world shows it. */
  readonly latency: number;
  /** The share of cells in which edits are refused. Half of those are refused without a word. */
  readonly refusalRate: number;
  /** Nothing is refused within two blocks of this point, so that the trip stays possible. */
  readonly goal: Point;
}

interface PendingEdit {
  readonly cell: Point;
  readonly state: string;
  /** Ticks of work left, and then of latency. */
  work: number;
  delay: number;
  readonly signal: AbortSignal;
}

/**
 * Plays the server for one player. It shares no rule with the planner or the controller: it knows blocks by name, and
 * notes the first thing that the game would have refused or punished.
 */
export class Referee {
  fault: string | undefined;
  edits = 0;
  refusals = 0;
  body!: Body;
  private pending: PendingEdit[] = [];
  private readonly verdicts = new Map<string, 'allow' | 'refuse' | 'ignore'>();
  private peak = Number.NEGATIVE_INFINITY;
  private ticksUnderWater = 0;

  constructor(
    private readonly site: Site,
    private readonly random: SeededRandom,
    private readonly house: House,
    private blocksLeft: number,
  ) {}

  readonly onDig = (cell: Point, { aim, face, tool, signal }: DigOrder): boolean => {
    if (!this.canClick(cell, aim, face)) return this.foul('dug what it could not see or reach', cell);
    if (SPARED.test(this.site.nameAt(cell))) return this.foul(`dug ${this.site.nameAt(cell)}`, cell);
    return this.accept({ cell, state: 'air', work: this.digTicks(cell, tool), delay: this.house.latency, signal });
  };

  readonly onPlace = (cell: Point, { against, aim, face, signal }: PlaceOrder): boolean => {
    const { site } = this;
    if (this.pending.some((edit) => keyOf(edit.cell) === keyOf(cell))) return true;
    const isAgainst = keyOf(plus(against, face)) === keyOf(cell) && site.isSolid(against);
    if (!isAgainst || !this.canClick(against, aim, face)) return this.foul('clicked a face out of sight', cell);
    if (site.isSolid(cell) || this.bodyCells().some((each) => keyOf(each) === keyOf(cell)))
      return this.foul('placed a block where there was no room', cell);
    if (this.blocksLeft === 0) return this.foul('placed a block that it did not have', cell);
    return this.accept({ cell, state: 'cobblestone', work: 0, delay: this.house.latency, signal });
  };

  /** Call after the body has moved. */
  tick(): void {
    this.pending = this.pending.filter((edit) => this.progress(edit));
    const { site, body } = this;
    const { position, onGround } = body;
    const eyes = cellOf(this.eyes);
    const hurt = this.bodyCells().find((cell) => HURTS.test(site.nameAt(cell)));
    if (hurt !== undefined) this.foul(`touched ${site.nameAt(hurt)}`, hurt);
    if (site.isSolid(eyes) && raycast(site.world, this.eyes, plus(this.eyes, UP, 0.01))) this.foul('suffocated', eyes);
    this.ticksUnderWater = site.fluidAt(eyes) ? this.ticksUnderWater + 1 : 0;
    if (this.ticksUnderWater > FULL_BREATH) this.foul('drowned', eyes);

    const isCaught = site.fluidAt(cellOf(position)) !== undefined || /ladder|vine/.test(site.nameAt(cellOf(position)));
    if (onGround && !isCaught && this.peak - position.y > SAFE_FALL + 1e-3) this.foul('was hurt by a fall', position);
    this.peak = onGround || isCaught ? position.y : Math.max(this.peak, position.y);
  }

  private get eyes(): Point {
    return plus(this.body.position, UP, EYE_HEIGHT);
  }

  private accept(edit: PendingEdit): boolean {
    const { cell } = edit;
    const { goal, refusalRate } = this.house;
    if (!this.verdicts.has(keyOf(cell))) {
      const isByGoal = Math.hypot(cell.x + 0.5 - goal.x, cell.y - goal.y, cell.z + 0.5 - goal.z) <= 2;
      const isRefused = !isByGoal && this.random.chance(refusalRate);
      this.verdicts.set(keyOf(cell), isRefused ? this.random.pick(['refuse', 'ignore'] as const) : 'allow');
      if (isRefused) this.refusals++;
    }
    const verdict = this.verdicts.get(keyOf(cell));
    if (verdict === 'allow') this.pending.push(edit);
    if (verdict === 'allow' && edit.state !== 'air') this.blocksLeft--;
    return verdict !== 'refuse';
  }

  /** Returns whether the edit is still under way. A dig is lost if it is given up before the work is done. */
  private progress(edit: PendingEdit): boolean {
    if (edit.work > 0) return edit.work-- > 0 && !edit.signal.aborted;
    if (edit.delay-- > 0) return true;
    this.edits++;
    this.site.set(
      edit.cell,
      edit.state === 'air' && /^(frosted_)?ice$/.test(this.site.nameAt(edit.cell)) ? 'water' : edit.state,
    );
    this.update(edit.cell);
    return false;
  }

  /** What the game does round a block that has changed: fluids flow into it, and loose blocks fall. */
  private update(cell: Point): void {
    const { site } = this;
    const fluid = [UP, ...SIDES].map((side) => site.fluidAt(plus(cell, side))).find(Boolean);
    if (fluid !== undefined && !site.isSolid(cell)) {
      site.set(cell, fluid);
      this.foul(`let ${fluid} in`, cell);
    }
    for (const loose of [UP, ...SIDES, plus(UP, UP, -2)].map((side) => plus(cell, side))) {
      let landing = loose;
      while (FALLS.test(site.nameAt(loose)) && landing.y > site.world.minY && !site.isSolid(plus(landing, UP, -1)))
        landing = plus(landing, UP, -1);
      if (landing === loose) continue;
      this.foul(`brought ${site.nameAt(loose)} down`, loose);
      site.set(landing, site.nameAt(loose));
      site.set(loose, 'air');
    }
  }

  private canClick(block: Point, aim: Point, face: Point): boolean {
    const { eyes } = this;
    const toEyes = plus(eyes, aim, -1);
    const isInside = keyOf(cellOf(eyes)) === keyOf(block);
    const isOnBlock =
      keyOf(cellOf(plus(aim, face, -0.01))) === keyOf(block) || /fence|wall/.test(this.site.nameAt(block));
    const isFacing = toEyes.x * face.x + toEyes.y * face.y + toEyes.z * face.z > 0;
    const isClear = raycast(this.site.world, eyes, plus(aim, face, 0.001)) === undefined;
    return isInside || (isOnBlock && isFacing && isClear && Math.hypot(toEyes.x, toEyes.y, toEyes.z) <= REACH);
  }

  private digTicks(cell: Point, tool: DigOrder['tool']): number {
    const name = this.site.nameAt(cell);
    const book = RULE_BOOKS.find(({ registry }) => registry.blocksByName[name] !== undefined);
    const { registry, Block } = book ?? RULE_BOOKS[0]!;
    const block = Block.fromStateId(registry.blocksByName[book ? name : 'stone'].defaultState, 0);
    const { name: item, efficiency: lvl } = typeof tool === 'object' ? tool : { name: tool, efficiency: 0 };
    const isUnderWater = this.site.fluidAt(cellOf(this.eyes)) === 'water';
    const enchantments = lvl ? [{ name: 'efficiency', lvl }] : [];
    const held = item === undefined ? null : registry.itemsByName[item].id;
    return Math.ceil(block.digTime(held, false, isUnderWater, !this.body.onGround, enchantments, {}) / 50);
  }

  private bodyCells(): Point[] {
    const { position, box } = this.body;
    const half = box.width / 2 - 1e-3;
    const [low, high] = [
      { x: -half, y: 1e-3, z: -half },
      { x: half, y: box.height - 1e-3, z: half },
    ];
    return [...cellsBetween(cellOf(plus(position, low)), cellOf(plus(position, high)))];
  }

  private foul(what: string, where: Point): false {
    this.fault ??= `${what} at ${keyOf(cellOf(where))}`;
    return false;
  }
}

import type { Item } from '@mobwise/mineflayer/internal';
import type { Bot } from 'mineflayer';
import { Vec3 } from 'vec3';
import type { XYZCoordinates } from '../move';
import { blockIdsWhere, heightOf, idsOf, interactableBlocks, passableEntities } from './default-sets';

export type Block = NonNullable<ReturnType<Bot['blockAt']>>;

/** A block, with what the sets of a `Movements` say about it. */
export interface SafeBlock extends Block {
  /** Whether a bot may be in it. */
  safe: boolean;
  /** Whether a bot may stand on it. */
  physical: boolean;
  liquid: boolean;
  /** The y of its top. */
  height: number;
  replaceable: boolean;
  climbable: boolean;
  canFall: boolean;
  openable: boolean;
}

/** Gives a block's extra cost, in steps. */
export type ExclusionArea = (block: SafeBlock) => number;

/** A cost of this much forbids. */
export const FORBIDDEN = 100;
const ABOVE_AND_BESIDE = [
  [0, 1, 0],
  [1, 0, 0],
  [-1, 0, 0],
  [0, 0, 1],
  [0, 0, -1],
] as const;

function sum(areas: readonly ExclusionArea[], block: Block): number {
  return areas.reduce((total, area) => total + area(block as SafeBlock), 0);
}

/** What a bot may do on its way. It is live: a change counts from the next tick. Sets of numbers hold block ids. */
export class Movements {
  canDig = true;
  /** Doors, gates and trapdoors, but not iron ones. */
  canOpenDoors = true;
  dontCreateFlow = true;
  dontMineUnderFallingBlock = true;
  allow1by1towers = true;
  allowParkour = true;
  allowSprinting = true;
  allowEntityDetection = true;
  /** Has no effect: a bot always cuts across open ground. */
  allowFreeMotion = false;
  infiniteLiquidDropdownDistance = true;
  /** Measured to the block that the bot lands on, so 4 is a fall of 3. */
  maxDropDown = 4;

  /** These two multiply the prices of digging and placing. 100 or more forbids. */
  digCost = 1;
  placeCost = 1;
  /** These two are added to a step through water, or through an entity. */
  liquidCost = 1;
  entityCost = 1;

  blocksCantBreak: Set<number>;
  blocksToAvoid: Set<number>;
  liquids: Set<number>;
  gravityBlocks: Set<number>;
  climbables: Set<number>;
  replaceables: Set<number>;
  fences: Set<number>;
  carpets: Set<number>;
  openable: Set<number>;
  emptyBlocks: Set<number>;
  entitiesToAvoid: Set<string> = new Set();
  passableEntities: Set<string>;
  interactableBlocks: Set<string>;
  /** The ids of the items that it places, best first. The spelling is mineflayer-pathfinder's. */
  scafoldingBlocks: number[];

  /** Each is asked about the blocks that the bot would be in, dig, or fill. A sum of 100 forbids. */
  exclusionAreasStep: ExclusionArea[] = [];
  exclusionAreasBreak: ExclusionArea[] = [];
  exclusionAreasPlace: ExclusionArea[] = [];
  /** By `"x,y,z"`: how many entities are in the cell. One of `entitiesToAvoid` counts as 100. */
  entityIntersections: Record<string, number> = {};

  constructor(
    public bot: Bot,
    _registry?: unknown,
  ) {
    const registry = bot?.registry;
    if (registry === undefined)
      throw new TypeError('Movements needs a bot that knows its game version, as after "spawn"');
    const named = (...names: string[]): Set<number> => new Set(idsOf(registry.blocksByName, ...names));
    const ofHeight = (test: (height: number) => boolean): Set<number> =>
      blockIdsWhere(registry, (block) => test(heightOf(registry, block)));
    this.blocksCantBreak = blockIdsWhere(registry, ({ name, diggable }) => !diggable || name === 'chest');
    this.blocksToAvoid = named('fire', 'cobweb', 'web', 'lava');
    this.liquids = named('water', 'lava');
    this.gravityBlocks = named('sand', 'gravel');
    this.climbables = named('ladder');
    this.replaceables = named('air', 'cave_air', 'void_air', 'water', 'lava');
    this.fences = ofHeight((height) => height > 1);
    this.carpets = ofHeight((height) => height > 0 && height < 0.1);
    this.emptyBlocks = ofHeight((height) => height === 0);
    this.openable = blockIdsWhere(registry, ({ name }) => /^(?!iron_).*(door|gate)$/.test(name));
    this.passableEntities = passableEntities(registry);
    this.interactableBlocks = interactableBlocks(registry);
    this.scafoldingBlocks = idsOf(registry.itemsByName, 'dirt', 'cobblestone');
  }

  exclusionStep(block: Block): number {
    return sum(this.exclusionAreasStep, block);
  }

  exclusionBreak(block: Block): number {
    return sum(this.exclusionAreasBreak, block);
  }

  exclusionPlace(block: Block): number {
    return sum(this.exclusionAreasPlace, block);
  }

  countScaffoldingItems(): number {
    const stacks = this.bot.inventory.items().filter(({ type }) => this.scafoldingBlocks.includes(type));
    return stacks.reduce((total, { count }) => total + count, 0);
  }

  getScaffoldingItem(): Item | null {
    const items = this.bot.inventory.items();
    return this.scafoldingBlocks.flatMap((id) => items.filter(({ type }) => type === id))[0] ?? null;
  }

  clearCollisionIndex(): void {
    this.entityIntersections = {};
  }

  /** Adds every entity that is in the way to `entityIntersections`. */
  updateCollisionIndex(): void {
    const { bot, entityIntersections: index } = this;
    for (const entity of Object.values(bot.entities)) {
      const { name = '', position, width, height } = entity;
      const weight = this.entitiesToAvoid.has(name) ? FORBIDDEN : this.passableEntities.has(name) ? 0 : 1;
      if (entity === bot.entity || weight === 0) continue;
      const low = position.offset(-width / 2, 0, -width / 2).floor();
      const high = position.offset(width / 2, height, width / 2);
      for (let x = low.x; x < high.x; x++) {
        for (let y = low.y; y < high.y; y++) {
          for (let z = low.z; z < high.z; z++) index[`${x},${y},${z}`] = (index[`${x},${y},${z}`] ?? 0) + weight;
        }
      }
    }
  }

  getNumEntitiesAt(pos: XYZCoordinates | null | undefined, dx: number, dy: number, dz: number): number {
    if (!this.allowEntityDetection || !pos) return 0;
    return this.entityIntersections[`${pos.x + dx},${pos.y + dy},${pos.z + dz}`] ?? 0;
  }

  /** In an unloaded chunk the result has only the fields that `SafeBlock` adds, and they are all false. */
  getBlock(pos: XYZCoordinates, dx: number, dy: number, dz: number): SafeBlock {
    const cell = new Vec3(pos.x + dx, pos.y + dy, pos.z + dz);
    const block = this.bot.blockAt(cell, false);
    const isIn = (set: Set<number>): boolean => block !== null && set.has(block.type);
    const physical = block?.boundingBox === 'block' && !isIn(this.fences);
    return Object.assign(block ?? ({} as Block), {
      safe:
        (block?.boundingBox === 'empty' || isIn(this.climbables) || isIn(this.carpets)) && !isIn(this.blocksToAvoid),
      physical,
      liquid: isIn(this.liquids),
      height: cell.y + Math.max(0, ...(block?.shapes ?? []).map((box) => box[4])),
      replaceable: isIn(this.replaceables) && !physical,
      climbable: isIn(this.climbables),
      canFall: isIn(this.gravityBlocks),
      openable: isIn(this.openable),
    });
  }

  /** Whether these settings let the bot dig the block. */
  safeToBreak(block: Block): boolean {
    const { position, type } = block;
    if (!this.canDig || !type || this.blocksCantBreak.has(type)) return false;
    const floods =
      this.dontCreateFlow && ABOVE_AND_BESIDE.some(([dx, dy, dz]) => this.getBlock(position, dx, dy, dz).liquid);
    const undermines =
      this.dontMineUnderFallingBlock &&
      (this.getBlock(position, 0, 1, 0).canFall || this.getNumEntitiesAt(position, 0, 1, 0) > 0);
    return !floods && !undermines && this.exclusionBreak(block) < FORBIDDEN;
  }
}

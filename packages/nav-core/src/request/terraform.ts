import type { BoundingBox, Digger, NavigationMode } from '@mobwise/world-core';
import {
  booleanFault,
  countFault,
  diggerFault,
  FALLS,
  type Fault,
  listFault,
  mustBe,
  numberFault,
  settingsFault,
  TRAITS_OF_STATE,
  Trait,
  vanillaBlock,
} from '@mobwise/world-core/internal';
import { areaFault, type BlockArea, type CostFunction } from '../influences/influences';
import type { CustomCostOptions } from '../influences/user-code';
import { blockNameFault } from '../profiles/profile';

/** How a route may change the world. Either part may be left out. */
export interface Terraform {
  readonly dig?: DigOptions | undefined;
  readonly place?: PlaceOptions | undefined;
}

/** What one kind of edit costs, beyond the time that it takes. */
export interface EditCosts extends CustomCostOptions {
  /** Multiplies the price of each edit. Default 1. */
  readonly costFactor?: number | undefined;
  /** What editing a cell adds to the route's cost, in blocks walked, or `Infinity` to forbid it. */
  readonly cost?: CostFunction | undefined;
}

export interface DigOptions extends Digger, EditCosts {
  /** Blocks that are never dug, by name or by area. */
  readonly protect?: readonly (string | BlockArea)[] | undefined;
  /** Whether containers, beds, spawners and infested blocks are protected too. Default true. */
  readonly protectDefaults?: boolean | undefined;
  /** Digs only the blocks that its tools make drop. Default false. */
  readonly harvestOnly?: boolean | undefined;
  /** Digs next to water and under it, but still never next to lava. Default false. */
  readonly allowFlow?: boolean | undefined;
  /** Digs under sand and gravel, and then digs whatever falls. Default false. */
  readonly allowFallingBlocks?: boolean | undefined;
}

export interface PlaceOptions extends EditCosts {
  /** The most blocks that the route may use. May be `Infinity`. */
  readonly count: number;
  /** A full block that does not fall. If it is left out, the host chooses. */
  readonly block?: string | undefined;
  /** Whether the mob may jump and place a block under itself. Default true. */
  readonly towers?: boolean | undefined;
  /** Areas in which nothing is placed. */
  readonly protect?: readonly BlockArea[] | undefined;
}

/** A larger body could not reach all the cells that it has to clear. */
const MAX_BOX: BoundingBox = { width: 3, height: 4 };

const keysOf = <Options>(...keys: (keyof Options)[]): object => Object.fromEntries(keys.map((key) => [key, true]));
const COST_KEYS = ['costFactor', 'cost', 'moduleUrl', 'exportName', 'data'] as const;
const DIG_SWITCHES = ['protectDefaults', 'harvestOnly', 'allowFlow', 'allowFallingBlocks'] as const;
const DIGGER_KEYS = ['tools', 'haste', 'miningFatigue', 'aquaAffinity'] as const;
const DIG_KEYS = keysOf<DigOptions>(...COST_KEYS, ...DIG_SWITCHES, ...DIGGER_KEYS, 'protect');
const PLACE_KEYS = keysOf<PlaceOptions>(...COST_KEYS, 'count', 'block', 'towers', 'protect');
const PARTS = keysOf<Terraform>('dig', 'place');

function costsFault(field: string, { costFactor = 1, cost }: EditCosts): Fault {
  if (cost !== undefined && typeof cost !== 'function') return mustBe(`${field}.cost`, 'a function', cost);
  return numberFault(`${field}.costFactor`, costFactor, 0, Number.MAX_VALUE);
}

function protectedFault(field: string, item: string | BlockArea): Fault {
  return typeof item === 'object' ? areaFault(field, item) : blockNameFault(field, item);
}

export function digFault(field: string, dig: DigOptions): Fault {
  return (
    settingsFault(field, dig, DIG_KEYS) ??
    diggerFault(field, dig) ??
    listFault(`${field}.protect`, dig.protect ?? [], protectedFault) ??
    DIG_SWITCHES.map((name) => booleanFault(`${field}.${name}`, dig[name] ?? false)).find(Boolean) ??
    costsFault(field, dig)
  );
}

/** A modded block is taken on trust. */
function buildingBlockFault(field: string, name: string): Fault {
  const block = vanillaBlock(name);
  if (block === undefined) return undefined;
  const isSound = TRAITS_OF_STATE[block.defaultState] === (Trait.SHAPE | Trait.CUBE) && !FALLS.test(block.name);
  return isSound ? undefined : mustBe(field, 'a full, harmless block that does not fall', name);
}

function placeFault(field: string, place: PlaceOptions): Fault {
  const { count, block = 'cobblestone', towers = true, protect = [] } = place;
  return (
    settingsFault(field, place, PLACE_KEYS) ??
    countFault(`${field}.count`, count, 0) ??
    blockNameFault(`${field}.block`, block) ??
    buildingBlockFault(`${field}.block`, block) ??
    booleanFault(`${field}.towers`, towers) ??
    listFault(`${field}.protect`, protect, areaFault) ??
    costsFault(field, place)
  );
}

/** Whether a request with these settings may edit anything. */
export function editsWorld(terraform: Terraform | undefined): terraform is Terraform {
  return terraform != null && (terraform.dig != null || terraform.place != null);
}

/** The parts that are there. */
export function editOptionsOf(terraform: Terraform | undefined): EditCosts[] {
  return [terraform?.dig, terraform?.place].filter((options) => options != null);
}

export function mapEditOptions(
  { dig, place }: Terraform,
  change: <Options extends EditCosts>(options: Options) => Options,
): Terraform {
  return { dig: dig && change(dig), place: place && change(place) };
}

/** The box and the mode must be valid. */
export function terraformFault(terraform: Terraform, box: BoundingBox, mode: NavigationMode = 'GROUND'): Fault {
  const fault = settingsFault('terraform', terraform, PARTS);
  if (fault !== undefined || !editsWorld(terraform)) return fault;
  if (mode === 'FLYING' || mode === 'WATER') return `terraform needs a mob that walks, and mode is ${mode}`;
  if (box.width > MAX_BOX.width || box.height > MAX_BOX.height)
    return `terraform needs a box at most ${MAX_BOX.width} wide and ${MAX_BOX.height} high`;
  const { dig, place } = terraform;
  return (
    (dig == null ? undefined : digFault('terraform.dig', dig)) ??
    (place == null ? undefined : placeFault('terraform.place', place))
  );
}

import { booleanFault, countFault, describe, type Fault, listFault, mustBe, settingsFault } from '../checks/faults';
import { nearestName } from '../checks/nearest-name';

/** An item's name, such as `'iron_pickaxe'`, alone or with its level of the Efficiency enchantment. */
export type Tool = string | { readonly name: string; readonly efficiency?: number | undefined };

/** What a mob digs with. */
export interface Digger {
  /** It takes the fastest of these for each block. Without any, it digs with bare hands. */
  readonly tools?: readonly Tool[] | undefined;
  /** The levels of these two effects. Default 0. */
  readonly haste?: number | undefined;
  readonly miningFatigue?: number | undefined;
  /** Whether it digs as fast with its head under water as out of it. */
  readonly aquaAffinity?: boolean | undefined;
}

export interface ToolType {
  readonly kind: string;
  /** How many times as fast as a hand it is, on the blocks that its kind is made for. */
  readonly speed: number;
  /** From 1 for wood to 4 for diamond. */
  readonly tier: number;
}

const GRADES = {
  wooden: { speed: 2, tier: 1 },
  golden: { speed: 12, tier: 1 },
  stone: { speed: 4, tier: 2 },
  copper: { speed: 5, tier: 2 },
  iron: { speed: 6, tier: 3 },
  diamond: { speed: 8, tier: 4 },
  netherite: { speed: 9, tier: 4 },
};

const TOOL_TYPES = new Map<string, ToolType>([['shears', { kind: 'shears', speed: 1, tier: 1 }]]);
for (const kind of ['pickaxe', 'axe', 'shovel', 'hoe', 'sword']) {
  for (const [grade, figures] of Object.entries(GRADES)) TOOL_TYPES.set(`${grade}_${kind}`, { kind, ...figures });
}

/** The highest level of an enchantment or an effect. */
const MAX_LEVEL = 255;
const TOOL_FIELDS = { name: true, efficiency: true };

const withoutNamespace = (name: string): string => name.replace(/^minecraft:/, '');

/** Whether the item is a pickaxe, an axe, a shovel, a hoe, a sword or shears. */
export function isToolName(name: string): boolean {
  return TOOL_TYPES.has(withoutNamespace(name));
}

/** The tool must be valid. */
export function toolTypeOf(tool: Tool): ToolType {
  return TOOL_TYPES.get(withoutNamespace(typeof tool === 'string' ? tool : tool.name))!;
}

function toolNameFault(field: string, name: unknown): Fault {
  if (typeof name !== 'string') return mustBe(field, "a tool's name", name);
  if (isToolName(name)) return undefined;
  const nearest = nearestName(withoutNamespace(name), TOOL_TYPES.keys());
  return `${field} names no tool: ${describe(name)}; did you mean "${nearest}"?`;
}

function toolFault(field: string, tool: Tool): Fault {
  if (typeof tool !== 'object' || tool === null) return toolNameFault(field, tool);
  return (
    toolNameFault(`${field}.name`, tool.name) ??
    settingsFault(field, tool, TOOL_FIELDS) ??
    countFault(`${field}.efficiency`, tool.efficiency ?? 0, 0, MAX_LEVEL)
  );
}

export function diggerFault(field: string, digger: Digger): Fault {
  return (
    listFault(`${field}.tools`, digger.tools ?? [], toolFault) ??
    countFault(`${field}.haste`, digger.haste ?? 0, 0, MAX_LEVEL) ??
    countFault(`${field}.miningFatigue`, digger.miningFatigue ?? 0, 0, MAX_LEVEL) ??
    booleanFault(`${field}.aquaAffinity`, digger.aquaAffinity ?? false)
  );
}

import table from './blocks.generated.json';

/** A block's properties, as a save spells them. */
export type BlockProperties = Readonly<Record<string, string>>;

interface Property {
  readonly name: string;
  readonly values: readonly string[];
  /** How far apart the ids of two states lie that differ by one step of this property alone. */
  readonly stride: number;
}

/** One block of the game. Its states have consecutive ids, equal to the game's own. */
export interface VanillaBlock {
  /** Without the namespace. */
  readonly name: string;
  readonly firstState: number;
  readonly stateCount: number;
  readonly defaultState: number;
  readonly properties: readonly Property[];
  /** The shape of each state in order, or one shape for all of them. */
  readonly shapes: readonly number[];
  /** Light given off and light absorbed, 0-15, in the default state. */
  readonly emitsLight: number;
  readonly filtersLight: number;
}

type Row = [
  name: string,
  defaultOffset: number,
  properties: number[],
  shapeList: number,
  emits: number,
  filters: number,
];

function readBlocks(): VanillaBlock[] {
  let firstState = 0;
  return (table.blocks as Row[]).map(([name, defaultOffset, propertyIds, shapeList, emitsLight, filtersLight]) => {
    const properties: Property[] = [];
    let stateCount = 1;
    for (const id of propertyIds.toReversed()) {
      const [property, ...values] = table.properties[id]!;
      properties.unshift({ name: property!, values, stride: stateCount });
      stateCount *= values.length;
    }
    const shapes = table.shapeLists[shapeList]!;
    const defaultState = firstState + defaultOffset;
    const block = { name, firstState, stateCount, defaultState, properties, shapes, emitsLight, filtersLight };
    firstState += stateCount;
    return block;
  });
}

export const VANILLA_BLOCKS: readonly VanillaBlock[] = readBlocks();
export const VANILLA_STATE_COUNT: number = VANILLA_BLOCKS.reduce((sum, block) => sum + block.stateCount, 0);

export const AIR = 0;
/** What a reader sees where no chunk is loaded: a solid cube that is no block. */
export const UNLOADED: number = VANILLA_STATE_COUNT;

const byName = new Map(VANILLA_BLOCKS.map((block) => [block.name, block]));
const blockIndexOfState = new Uint16Array(VANILLA_STATE_COUNT + 1);
VANILLA_BLOCKS.forEach((block, index) => {
  blockIndexOfState.fill(index, block.firstState, block.firstState + block.stateCount);
});

/** `name` may carry the `minecraft:` namespace. */
export function vanillaBlock(name: string): VanillaBlock | undefined {
  return byName.get(name.startsWith('minecraft:') ? name.slice('minecraft:'.length) : name);
}

/** The block of a vanilla state. `UNLOADED` answers as air. */
export function blockOfState(state: number): VanillaBlock {
  return VANILLA_BLOCKS[blockIndexOfState[state]!]!;
}

function valueIndex(block: VanillaBlock, property: Property, state: number): number {
  return Math.floor((state - block.firstState) / property.stride) % property.values.length;
}

export function propertyOf(state: number, name: string): string | undefined {
  const block = blockOfState(state);
  const property = block.properties.find((candidate) => candidate.name === name);
  return property?.values[valueIndex(block, property, state)];
}

export function propertiesOf(state: number): BlockProperties {
  const block = blockOfState(state);
  return Object.fromEntries(block.properties.map((each) => [each.name, each.values[valueIndex(block, each, state)]!]));
}

/** The state with some properties changed. Names and values that its block lacks are ignored. */
export function withProperties(state: number, changes: BlockProperties): number {
  const block = blockOfState(state);
  let changed = state;
  for (const property of block.properties) {
    const index = property.values.indexOf(changes[property.name]!);
    if (index >= 0) changed += (index - valueIndex(block, property, state)) * property.stride;
  }
  return changed;
}

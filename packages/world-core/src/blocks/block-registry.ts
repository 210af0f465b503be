import { nearestName } from '../checks/nearest-name';
import { guessStandIn, NEWER_BLOCKS } from './stand-ins';
import { formatState, type ParsedState, parseState } from './state-text';
import {
  type BlockProperties,
  blockOfState,
  propertiesOf,
  UNLOADED,
  VANILLA_BLOCKS,
  type VanillaBlock,
  vanillaBlock,
  withProperties,
} from './vanilla-blocks';

/** Ids from here up belong to one world, and name the states that the game's table lacks. */
export const FIRST_CUSTOM_STATE: number = UNLOADED + 1;
/** Sections store 16 bits a state, and keep 0xffff to mark a free palette slot. */
const LAST_STATE = 0xfffe;

/** A modded or unknown state. */
export interface CustomState {
  readonly name: string;
  readonly text: string;
  /** The vanilla state whose shape and traits it has. */
  readonly actsLike: number;
}

const vanillaTexts = new Map<number, string>();

export function vanillaText(state: number): string {
  let text = vanillaTexts.get(state);
  if (text === undefined) {
    text = formatState(`minecraft:${blockOfState(state).name}`, propertiesOf(state));
    vanillaTexts.set(state, text);
  }
  return text;
}

function checkProperties(block: VanillaBlock, properties: BlockProperties): void {
  for (const [key, value] of Object.entries(properties)) {
    const values = block.properties.find((property) => property.name === key)?.values;
    if (!values) {
      const known = block.properties.map((property) => property.name).join(', ') || 'none';
      throw new RangeError(`${block.name} has no property "${key}" (it has: ${known})`);
    }
    if (!values.includes(value)) {
      throw new RangeError(`${block.name}[${key}] cannot be "${value}" (it can be: ${values.join(', ')})`);
    }
  }
}

function standInState(standIn: ParsedState, ownProperties: BlockProperties): number {
  return withProperties(vanillaBlock(standIn.name)!.defaultState, { ...ownProperties, ...standIn.properties });
}

/** The vanilla block of that name, or an error that suggests the nearest. */
export function requireVanillaBlock(name: string): VanillaBlock {
  const block = vanillaBlock(name);
  if (block) return block;
  const names = VANILLA_BLOCKS.map((each) => each.name);
  const suggestion = nearestName(name.replace('minecraft:', ''), names);
  throw new RangeError(`Unknown block ${JSON.stringify(name)}; did you mean "${suggestion}"?`);
}

/** Turns one world's block states into ids and back. Ids are never withdrawn, so readers can keep them. */
export class BlockRegistry {
  readonly customStates: CustomState[] = [];
  private readonly idsByText = new Map<string, number>();
  private readonly standIns = new Map<string, ParsedState>();

  constructor(private readonly onCustomState: (state: CustomState) => void) {}

  /** Says which vanilla state an unknown block acts like. Properties given there win over the block's own. */
  define(name: string, actsLike: string): void {
    const fullName = parseState(name).name;
    const standIn = parseState(actsLike);
    if (vanillaBlock(fullName)) throw new RangeError(`${fullName} is a vanilla block, and keeps its own shape`);
    checkProperties(requireVanillaBlock(standIn.name), standIn.properties);
    const earlier = this.standIns.get(fullName);
    if (earlier && formatState(earlier.name, earlier.properties) === formatState(standIn.name, standIn.properties))
      return;
    if (this.customStates.some((state) => state.name === fullName)) {
      throw new Error(`${fullName} is already in this world; define it before it is first placed or loaded`);
    }
    this.standIns.set(fullName, standIn);
  }

  /** For what a programmer typed: a mistake in a vanilla name or property throws. */
  parse(text: string): number {
    const known = this.idsByText.get(text);
    if (known !== undefined) return known;
    const { name, properties } = this.parseStrictly(text);
    const state = this.intern(name, properties);
    this.idsByText.set(text, state);
    return state;
  }

  /** For what a save holds: any namespaced name is kept, and a vanilla block ignores properties that it lacks. */
  intern(name: string, properties: BlockProperties = {}): number {
    const block = vanillaBlock(name);
    if (block) return withProperties(block.defaultState, properties);
    const text = formatState(name, properties);
    return this.idsByText.get(text) ?? this.addCustom(name, text, properties);
  }

  text(state: number): string {
    return state < FIRST_CUSTOM_STATE ? vanillaText(state) : this.customStates[state - FIRST_CUSTOM_STATE]!.text;
  }

  /** The vanilla state that gives this one its shape and traits. */
  actsLike(state: number): number {
    return state < FIRST_CUSTOM_STATE ? state : this.customStates[state - FIRST_CUSTOM_STATE]!.actsLike;
  }

  /** `actsLike` for a state's text. It registers nothing, so the block can still be defined afterwards. */
  wouldActLike(text: string): number {
    const known = this.idsByText.get(text);
    if (known !== undefined) return this.actsLike(known);
    const { name, properties } = this.parseStrictly(text);
    return vanillaBlock(name) ? this.intern(name, properties) : standInState(this.standInFor(name), properties);
  }

  private parseStrictly(text: string): ParsedState {
    const parsed = parseState(text);
    if (parsed.name.startsWith('minecraft:') && !this.standIns.has(parsed.name) && !NEWER_BLOCKS.has(parsed.name)) {
      checkProperties(requireVanillaBlock(parsed.name), parsed.properties);
    }
    return parsed;
  }

  private standInFor(name: string): ParsedState {
    return this.standIns.get(name) ?? parseState(guessStandIn(name));
  }

  private addCustom(name: string, text: string, properties: BlockProperties): number {
    const state = FIRST_CUSTOM_STATE + this.customStates.length;
    if (state > LAST_STATE)
      throw new RangeError(`A world holds at most ${this.customStates.length} modded block states`);
    const standIn = this.standInFor(name);
    this.standIns.set(name, standIn);
    const custom = { name, text, actsLike: standInState(standIn, properties) };
    this.customStates.push(custom);
    this.idsByText.set(text, state);
    this.onCustomState(custom);
    return state;
  }
}

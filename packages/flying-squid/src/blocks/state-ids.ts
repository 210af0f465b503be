import { type BlockProperties, parseState } from '@mobwise/world-core/internal';
import type { BlockKind, SquidRegistry } from '../squid-types';

/** Mobwise uses the newest names, and a server's version may know a block by an older one. */
const OLDER_NAMES: Readonly<Record<string, string>> = {
  short_grass: 'grass',
  dirt_path: 'grass_path',
  iron_chain: 'chain',
  oak_sign: 'sign',
  oak_wall_sign: 'wall_sign',
};
/** Before 1.16 a wall's sides were true or false. */
const OLDER_VALUES: Readonly<Record<string, string>> = { low: 'true', tall: 'true', none: 'false' };

/** A block's states count through its properties like the digits of a number, the last property fastest. */
function withProperties({ minStateId = 0, defaultState = 0, states = [] }: BlockKind, wanted: BlockProperties): number {
  let id = defaultState;
  let weight = 1;
  for (const { name, type, num_values: count, values } of states.toReversed()) {
    const choices = type === 'bool' ? ['true', 'false'] : (values?.map(String) ?? [...Array(count).keys()].map(String));
    const value = wanted[name] ?? '';
    const digit = choices.indexOf(choices.includes(value) ? value : OLDER_VALUES[value]!);
    if (digit >= 0) id += (digit - (Math.floor((defaultState - minStateId) / weight) % count)) * weight;
    weight *= count;
  }
  return id;
}

/**
 * The id by which a server knows a state such as `oak_slab[type=top]`. Undefined if its version has no such block.
 * Properties that the version lacks are dropped, which before 1.13 is all of them.
 */
export function stateIdOf(registry: SquidRegistry, state: string): number | undefined {
  const { name: fullName, properties } = parseState(state);
  const name = fullName.replace(/^minecraft:/, '');
  const named = (each: string): BlockKind | undefined =>
    Object.hasOwn(registry.blocksByName, each) ? registry.blocksByName[each] : undefined;
  if (!registry.version['>=']('1.13')) return named(name) && named(name)!.id << 4;
  const block = named(name) ?? named(OLDER_NAMES[name]!);
  return block && withProperties(block, properties);
}

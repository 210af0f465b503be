import type { BlockProperties } from './vanilla-blocks';

export interface ParsedState {
  /** With its namespace. */
  readonly name: string;
  readonly properties: BlockProperties;
}

const STATE = /^([\w.-]+:)?([\w./+-]+)(?:\[([^\]]*)\])?$/;
const PROPERTY = /^\s*([\w.:-]+)\s*=\s*([^\s=]+)\s*$/;

/** Reads `namespace:name[key=value,…]`, where the namespace and the brackets are optional. */
export function parseState(text: string): ParsedState {
  const match = typeof text === 'string' ? STATE.exec(text.trim()) : null;
  const pairs = match?.[3]?.trim() ? match[3].split(',').map((pair) => PROPERTY.exec(pair)) : [];
  if (!match || pairs.includes(null)) {
    throw new TypeError(`${JSON.stringify(text)} is not a block state; write one like "oak_slab[type=top]"`);
  }
  return {
    name: (match[1] ?? 'minecraft:') + match[2],
    properties: Object.fromEntries(pairs.map((pair) => [pair![1]!, pair![2]!])),
  };
}

/** The one spelling of a state: namespaced, with its properties in alphabetical order. */
export function formatState(name: string, properties: BlockProperties): string {
  const pairs = Object.keys(properties)
    .sort()
    .map((key) => `${key}=${properties[key]}`);
  return pairs.length === 0 ? name : `${name}[${pairs.join(',')}]`;
}

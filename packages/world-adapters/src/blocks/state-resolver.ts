import type { VoxelWorld } from '@mobwise/world-core';
import {
  type BlockProperties,
  type BlockRegistry,
  blockOfState,
  FIRST_CUSTOM_STATE,
  parseState,
  storeOf,
} from '@mobwise/world-core/internal';
import { Compound, type NbtValue } from '../nbt/compound';
import type { BlockOptions, BlockReport } from '../report';

const NO_PROPERTIES: BlockProperties = {};

function readProperties(compound: Compound): BlockProperties {
  const properties: Record<string, string> = {};
  for (const name of compound.fields.keys()) properties[name] = compound.string(name);
  return properties;
}

/** Turns the block states of any game version into one world's ids, and notes those that the game's table lacks. */
export class StateResolver {
  readonly report: BlockReport;
  private readonly unknownBlocks: string[] = [];
  private readonly standIns: Record<string, string> = {};
  private readonly registry: BlockRegistry;

  constructor(world: VoxelWorld, { blocks = {} }: BlockOptions) {
    for (const [name, actsLike] of Object.entries(blocks)) world.defineBlock(name, actsLike);
    this.registry = storeOf(world).registry;
    this.report = { unknownBlocks: this.unknownBlocks, standIns: this.standIns };
  }

  named(name: string, properties: BlockProperties, _dataVersion: number): number {
    const state = this.registry.intern(name.includes(':') ? name : `minecraft:${name}`, properties);
    if (state >= FIRST_CUSTOM_STATE) this.noteUnknown(state);
    return state;
  }

  text(text: string, dataVersion: number): number {
    const { name, properties } = parseState(text);
    return this.named(name, properties, dataVersion);
  }

  /** An NBT palette, whose entries are `{ Name, Properties }`, `{ id, properties }`, `{ "": text }` or plain text. */
  palette(entries: readonly NbtValue[], dataVersion: number): Uint16Array {
    if (entries.length === 0) throw new Error('a palette is empty');
    const states = new Uint16Array(entries.length);
    for (let index = 0; index < states.length; index++) states[index] = this.entry(entries[index]!, dataVersion);
    return states;
  }

  private entry(entry: NbtValue, dataVersion: number): number {
    if (typeof entry === 'string') return this.text(entry, dataVersion);
    if (!(entry instanceof Compound)) throw new Error('a palette entry is not a block state');
    if (entry.has('')) return this.text(entry.string(''), dataVersion);
    const [nameTag, propertiesTag] = entry.has('id') ? ['id', 'properties'] : ['Name', 'Properties'];
    const properties = entry.has(propertiesTag) ? readProperties(entry.compound(propertiesTag)) : NO_PROPERTIES;
    return this.named(entry.string(nameTag), properties, dataVersion);
  }

  private noteUnknown(state: number): void {
    const { name, actsLike } = this.registry.customStates[state - FIRST_CUSTOM_STATE]!;
    if (Object.hasOwn(this.standIns, name)) return;
    this.unknownBlocks.push(name);
    this.standIns[name] = `minecraft:${blockOfState(actsLike).name}`;
  }
}

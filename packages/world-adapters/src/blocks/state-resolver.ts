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
import { flattenId, flattenNamed, type LegacyNames, legacyIdOf, moddedProperties } from './legacy-blocks';
import { DataVersion, upgradeState } from './upgrade';

const BLOCK_NAME = /^([\w.-]{1,128}:)?[\w./+-]{1,256}$/;
const NO_PROPERTIES: BlockProperties = {};

function readProperties(compound: Compound): BlockProperties {
  const properties: Record<string, string> = {};
  for (const name of compound.names()) properties[name] = compound.string(name);
  return properties;
}

/** Turns the block states of any game version into one world's ids, and notes those that the game's table lacks. */
export class StateResolver {
  readonly report: BlockReport;
  private readonly unknownBlocks: string[] = [];
  private readonly standIns: Record<string, string> = {};
  private readonly registry: BlockRegistry;
  /** The state plus one, by `id << 4 | meta`. */
  private readonly legacyStates = new Uint16Array(0x10000);

  constructor(
    world: VoxelWorld,
    { blocks = {} }: BlockOptions,
    private readonly legacyNames: LegacyNames = new Map(),
  ) {
    for (const [name, actsLike] of Object.entries(blocks)) world.defineBlock(name, actsLike);
    this.registry = storeOf(world).registry;
    this.report = { unknownBlocks: this.unknownBlocks, standIns: this.standIns };
  }

  named(name: string, properties: BlockProperties, dataVersion: number): number {
    if (!BLOCK_NAME.test(name)) throw new Error(`${JSON.stringify(name.slice(0, 64))} is not a block's name`);
    const stored = { name: name.includes(':') ? name : `minecraft:${name}`, properties };
    const current = upgradeState(dataVersion < DataVersion.FLATTENING ? flattenNamed(stored) : stored, dataVersion);
    const state = this.registry.intern(current.name, current.properties);
    if (state >= FIRST_CUSTOM_STATE) this.noteUnknown(state);
    return state;
  }

  /** A block from before 1.13, with an id of up to 12 bits and a meta of 4. */
  legacy(id: number, meta: number): number {
    const key = (id << 4) | meta;
    if (this.legacyStates[key] === 0) this.legacyStates[key] = this.flatten(id, meta) + 1;
    return this.legacyStates[key]! - 1;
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

  private flatten(id: number, meta: number): number {
    const oldName = this.legacyNames.get(id);
    const vanilla = flattenId(oldName === undefined ? id : (legacyIdOf(oldName) ?? -1), meta);
    if (vanilla) return this.named(vanilla.name, vanilla.properties, DataVersion.FLATTENING);
    // Mods of that time put spaces and bars in their names.
    const name = oldName?.replace(/[^\w.:-]/g, '_') ?? `legacy:block_${id}`;
    const standIn = blockOfState(this.registry.actsLike(this.named(name, NO_PROPERTIES, DataVersion.LATEST))).name;
    return this.named(name, moddedProperties(standIn, meta), DataVersion.LATEST);
  }

  private noteUnknown(state: number): void {
    const { name, actsLike } = this.registry.customStates[state - FIRST_CUSTOM_STATE]!;
    if (Object.hasOwn(this.standIns, name)) return;
    this.unknownBlocks.push(name);
    this.standIns[name] = `minecraft:${blockOfState(actsLike).name}`;
  }
}

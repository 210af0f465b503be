import type { BlockProperties } from '@mobwise/world-core/internal';
import type { StateResolver } from '../blocks/state-resolver';
import { DataVersion } from '../blocks/upgrade';
import type { PrismarineRegistry, RegistryBlock } from './prismarine-types';

/** A block's states count through its properties like the digits of a number, the last property fastest. */
function propertiesOfId({ minStateId = 0, states = [] }: RegistryBlock, stateId: number): BlockProperties {
  const properties: Record<string, string> = {};
  let rest = stateId - minStateId;
  for (const { name, type, num_values: count, values } of states.toReversed()) {
    const digit = rest % count;
    properties[name] = String(values?.[digit] ?? (type === 'bool' ? digit === 0 : digit));
    rest = Math.floor(rest / count);
  }
  return properties;
}

/** Translates one game version's state ids into a world's, each on first sight. */
export class StateIds {
  /** Whether an id is `block << 4 | meta`, as before 1.13. */
  readonly isLegacy: boolean;
  private readonly dataVersion: number;
  /** The state plus one, by id. */
  private readonly known = new Uint16Array(0x10000);

  constructor(
    private readonly registry: PrismarineRegistry,
    private readonly resolver: StateResolver,
  ) {
    this.dataVersion = registry.version.dataVersion ?? DataVersion.LATEST;
    this.isLegacy = this.dataVersion < DataVersion.FLATTENING;
  }

  stateOf(id: number): number {
    const known = this.known[id];
    if (known) return known - 1;
    const state = this.translate(id);
    this.known[id] = state + 1;
    return state;
  }

  private translate(id: number): number {
    if (this.isLegacy) return this.resolver.legacy((id >> 4) & 0xfff, id & 15);
    const block = this.registry.blocksByStateId?.[id];
    if (block === undefined) return this.resolver.named(`unknown:state_${id}`, {}, this.dataVersion);
    return this.resolver.named(block.name, propertiesOfId(block, id), this.dataVersion);
  }
}

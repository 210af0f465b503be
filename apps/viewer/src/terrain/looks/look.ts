import type { BlockKind } from '@mobwise/protocol';
import { partsOf } from './models';
import { paintOf } from './paints';
import { CUBE, type Part } from './parts';

/** How a block state is drawn. */
export interface Look {
  readonly parts: readonly Part[];
  /** Whether it hides the faces that touch it. */
  readonly opaque: boolean;
  /** Whether the cell holds water as well as its parts. */
  readonly wet: boolean;
  /** Whether it is a tree's leaves. Leaves that were placed, as in a hedge, are not. */
  readonly leafy: boolean;
}

const ALWAYS_WET = /^(water|bubble_column|kelp|kelp_plant|seagrass|tall_seagrass)$/;
const GLOWING = /^(lava|glowstone|shroomlight|end_rod|beacon)$|(lantern|froglight|portal|^fire|_fire)$/;

export function lookOf({ state, shape }: BlockKind): Look {
  const [id = '', list = ''] = state.split(/[[\]]/);
  const name = id.slice(id.indexOf(':') + 1);
  const properties = Object.fromEntries(list.split(',').map((pair) => pair.split('=')));
  const parts = partsOf({ name, properties, shape, paint: paintOf(name) });
  return {
    parts: GLOWING.test(name) ? parts.map((part) => ({ ...part, glows: true })) : parts,
    opaque: parts.some(({ layer, box }) => layer === 'solid' && box.every((edge, index) => edge === CUBE[index])),
    wet: properties.waterlogged === 'true' || ALWAYS_WET.test(name),
    leafy: name.endsWith('leaves') && properties.persistent !== 'true',
  };
}

import type { StateResolver } from '../blocks/state-resolver';
import { DataVersion } from '../blocks/upgrade';
import type { Compound } from '../nbt/compound';
import type { Selection } from '../nbt/screen';
import { schematicSize } from './schematic-size';
import { type LayerReader, type Structure, singlePiece, VOID, volumeOf } from './structure';

export const SPONGE_TAGS: Selection = {
  Version: true,
  DataVersion: true,
  Width: true,
  Height: true,
  Length: true,
  Palette: true,
  BlockData: true,
  Blocks: { Palette: true, Data: true },
};

const NEWEST_VERSION = 3;
/** Three bytes of varint. Palettes may have gaps, but none comes near this. */
const MAX_INDEX_BITS = 21;

/** By index, with `VOID` in the gaps. */
function readPalette(entries: Compound, resolver: StateResolver, dataVersion: number): Uint16Array {
  const indexed = entries.names().map((text) => ({ text, index: entries.integer(text) }));
  const stray = indexed.find(({ index }) => index < 0 || index >= 2 ** MAX_INDEX_BITS);
  if (stray) throw new Error(`its palette has an index of ${stray.index}`);
  const palette = new Uint16Array(indexed.reduce((size, { index }) => Math.max(size, index + 1), 0)).fill(VOID);
  for (const { text, index } of indexed) palette[index] = resolver.text(text, dataVersion);
  return palette;
}

/** Each index is a varint: seven bits a byte, lowest first, with the top bit set on all but the last. */
function varintLayers(data: Buffer, palette: Uint16Array): LayerReader {
  let at = 0;
  return (_y, out) => {
    for (let cell = 0; cell < out.length; cell++) {
      let index = 0;
      for (let shift = 0, more = true; more; shift += 7) {
        if (at === data.length) throw new Error('its block data is cut short');
        if (shift === MAX_INDEX_BITS) throw new Error('its block data has an index that is too long');
        index |= (data[at]! & 0x7f) << shift;
        more = data[at++]! >= 0x80;
      }
      out[cell] = palette[index] ?? VOID;
      if (out[cell] === VOID) throw new Error(`a block has index ${index}, which its palette lacks`);
    }
  };
}

/** A Sponge .schem file. Version 3 moved the palette and the data into `Blocks`. */
export function readSponge(root: Compound): Structure {
  const version = root.integer('Version', 1);
  if (version > NEWEST_VERSION) throw new Error(`it is a Sponge schematic of version ${version}; 1 to 3 are read`);
  const size = schematicSize(root);
  const dataVersion = root.integer('DataVersion', DataVersion.RELEASE_1_13);
  const isLegacy = dataVersion < DataVersion.FLATTENING;
  if (version === NEWEST_VERSION && !root.has('Blocks')) return { size, pieces: [], isLegacy };
  const [holder, dataTag] = root.has('Blocks') ? [root.compound('Blocks'), 'Data'] : [root, 'BlockData'];
  return singlePiece(size, isLegacy, (resolver) =>
    varintLayers(holder.bytes(dataTag, volumeOf(size)), readPalette(holder.compound('Palette'), resolver, dataVersion)),
  );
}

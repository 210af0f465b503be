import { cellIndex, SECTION_CELLS, type SectionStates } from '@mobwise/world-core/internal';
import { Vec3 } from 'vec3';
import { PackedIndices } from '../bytes/packed-indices';
import type { Column } from './prismarine-types';
import type { StateIds } from './state-ids';

/*
 * Asking a column for each of its 98,304 blocks takes milliseconds, so sections are read from prismarine-chunk's own
 * storage where it has a form that is known here:
 *
 *   1.8          section.data is a Buffer, with 16 bits a cell
 *   1.9 to 1.17  the section is a container
 *   1.18 on      section.data is a container
 *
 * Any other form is read block by block.
 */
interface Container {
  /** The one state of a uniform section. */
  readonly value?: number;
  /** Without one, the bits hold state ids. */
  readonly palette?: readonly number[] | null;
  readonly data?: { readonly data?: unknown; readonly bitsPerValue?: number; readonly valuesPerLong?: number };
}

const scratch = new Uint16Array(SECTION_CELLS);
const SAME_ID = new Uint16Array(0x10000).map((_, id) => id);

function translateScratch(ids: StateIds): Uint16Array {
  for (let cell = 0; cell < SECTION_CELLS; cell++) scratch[cell] = ids.stateOf(scratch[cell]!);
  return scratch;
}

function readBuffer(bytes: Uint8Array, ids: StateIds): Uint16Array {
  new Uint8Array(scratch.buffer).set(bytes.subarray(0, scratch.byteLength));
  return translateScratch(ids);
}

function readContainer({ value, palette, data: bits }: Container, ids: StateIds): SectionStates {
  if (typeof value === 'number') return ids.stateOf(value);
  if (!(bits?.data instanceof Uint32Array) || !bits.bitsPerValue) return undefined;
  if (palette?.length === 1) return ids.stateOf(palette[0]!);
  const layout = bits.valuesPerLong === undefined ? 'spanning' : 'padded';
  const states = palette ? Uint16Array.from(palette.map((id) => ids.stateOf(id))) : SAME_ID;
  new PackedIndices(bits.data, bits.bitsPerValue, layout, SECTION_CELLS).read(0, states, scratch);
  return palette ? scratch : translateScratch(ids);
}

function readBlockByBlock(column: Column, bottom: number, ids: StateIds): Uint16Array {
  for (let y = bottom; y < bottom + 16; y++) {
    for (let z = 0; z < 16; z++) {
      for (let x = 0; x < 16; x++) scratch[cellIndex(x, y, z)] = ids.stateOf(column.getBlockStateId(new Vec3(x, y, z)));
    }
  }
  return scratch;
}

export function heightOfColumn(column: Column): { minY: number; height: number } {
  return { minY: column.minY ?? 0, height: column.worldHeight ?? 256 };
}

/** An array that this returns is overwritten by the next call. */
export function readColumnSection(column: Column, sectionY: number, ids: StateIds): SectionStates {
  const { minY, height } = heightOfColumn(column);
  const level = sectionY - minY / 16;
  if (level < 0 || level >= height / 16) return undefined;
  if (column.sections === undefined) return readBlockByBlock(column, sectionY * 16, ids);
  const section = column.sections[level] as Container | null | undefined;
  if (!section) return undefined;
  if (section.data instanceof Uint8Array) return readBuffer(section.data, ids);
  return (
    readContainer(section, ids) ??
    readContainer((section.data ?? {}) as Container, ids) ??
    readBlockByBlock(column, sectionY * 16, ids)
  );
}

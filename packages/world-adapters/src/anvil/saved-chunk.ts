import { SECTION_CELLS, type SectionStates } from '@mobwise/world-core/internal';
import type { StateResolver } from '../blocks/state-resolver';
import { DataVersion } from '../blocks/upgrade';
import { indexBits, PackedIndices, wordsOfLongs } from '../bytes/packed-indices';
import type { ChunkPosition } from '../chunk-position';
import { CHUNK_LIMITS } from '../limits';
import type { Compound } from '../nbt/compound';
import { readNbt } from '../nbt/read-nbt';

const SECTION_TAGS = {
  Y: true,
  block_states: true,
  Palette: true,
  BlockStates: true,
  Blocks: true,
  Data: true,
  Add: true,
} as const;
const BODY_TAGS = {
  xPos: true,
  yPos: true,
  zPos: true,
  Status: true,
  status: true,
  TerrainPopulated: true,
  below_zero_retrogen: { target_status: true },
  UpgradeData: {},
  sections: SECTION_TAGS,
  Sections: SECTION_TAGS,
} as const;
/** Until 1.18 the body is inside `Level`. */
const CHUNK_TAGS = { DataVersion: true, Level: BODY_TAGS, ...BODY_TAGS } as const;

const FULL = /^(minecraft:)?(full|fullchunk|postprocessed)$/;
/** The game gives these to a whole chunk that it has upgraded, until a player comes near. Every block is in place. */
const UPGRADED = /^(minecraft:)?(mobs_spawned|spawn|heightmaps)$/;
/** The game's limits on a dimension, in sections. */
const LOWEST_SECTION = -128;
const HIGHEST_SECTION = 127;

/** An inclusive range of sections. */
export interface SectionSpan {
  readonly bottom: number;
  readonly top: number;
}

export const OLD_SPAN: SectionSpan = { bottom: 0, top: 15 };
export const OVERWORLD_SPAN: SectionSpan = { bottom: -4, top: 19 };

export function joinSpans(a: SectionSpan, b: SectionSpan = a): SectionSpan {
  return { bottom: Math.min(a.bottom, b.bottom), top: Math.max(a.top, b.top) };
}

export function sectionLevel(y: number): SectionSpan {
  if (y < LOWEST_SECTION || y > HIGHEST_SECTION) throw new Error(`section ${y} is outside any world's height`);
  return { bottom: y, top: y };
}

/** How far the game had generated the chunk. */
function statusOf(body: Compound): string {
  const tag = ['Status', 'status'].find((each) => body.has(each));
  if (tag === undefined) return body.integer('TerrainPopulated', 1) === 0 ? 'unpopulated' : 'full';
  const status = body.string(tag);
  // A chunk from before 1.18 is `empty` until the game has generated the land below y 0, and keeps its status here.
  const isDeepening = body.has('below_zero_retrogen') && !FULL.test(status);
  return isDeepening ? body.compound('below_zero_retrogen').string('target_status', status) : status;
}

const scratch = new Uint16Array(SECTION_CELLS);

/** A byte of id for each cell, and half a byte each of meta and of the id's high bits, even cells in the low half. */
function unpackNumeric(section: Compound, resolver: StateResolver): Uint16Array {
  const ids = section.bytes('Blocks', SECTION_CELLS);
  const metas = section.bytes('Data', SECTION_CELLS / 2);
  const highBits = section.has('Add') ? section.bytes('Add', SECTION_CELLS / 2) : undefined;
  for (let cell = 0; cell < SECTION_CELLS; cell++) {
    const shift = (cell & 1) << 2;
    const high = highBits === undefined ? 0 : (highBits[cell >> 1]! >> shift) & 15;
    scratch[cell] = resolver.legacy((high << 8) | ids[cell]!, (metas[cell >> 1]! >> shift) & 15);
  }
  return scratch;
}

/** A chunk's NBT, in the layout of any version from 1.8 on. Blocks are unpacked only when asked for. */
export class SavedChunk {
  /** Where it says that it is. */
  readonly position: ChunkPosition | undefined;
  readonly status: string;
  readonly isFinished: boolean;
  /** Whether its fences, panes and stairs still have to take their shapes from their neighbours, as before 1.13. */
  readonly isLegacy: boolean;
  /** The height of the dimension that it was saved in, as far as it shows. */
  readonly span: SectionSpan;
  /** The sections that it stores blocks for. */
  readonly storedSpan: SectionSpan | undefined;
  private readonly dataVersion: number;
  private readonly sections = new Map<number, Compound>();

  constructor(nbt: Buffer) {
    const root = readNbt(nbt, CHUNK_TAGS, CHUNK_LIMITS);
    const body = root.has('Level') ? root.compound('Level') : root;
    const sectionsTag = body.has('sections') ? 'sections' : 'Sections';
    if (!['Status', 'status', sectionsTag].some((tag) => body.has(tag))) throw new Error('it holds no terrain');
    this.position = body.has('xPos') ? { x: body.integer('xPos'), z: body.integer('zPos') } : undefined;
    this.dataVersion = root.integer('DataVersion', root.has('Level') ? 0 : DataVersion.RELEASE_1_18);
    this.status = statusOf(body);
    this.isFinished = FULL.test(this.status) || UPGRADED.test(this.status);
    // The game joins up the blocks of a chunk from before 1.13 only when it loads the chunk for a player.
    this.isLegacy = body.has('UpgradeData') && UPGRADED.test(this.status);

    for (const section of body.has(sectionsTag) ? body.compounds(sectionsTag) : []) {
      const holdsOnlyLight = !section.has('block_states') && !section.has('Palette') && !section.has('Blocks');
      if (holdsOnlyLight) continue;
      const y = section.integer('Y');
      this.storedSpan = joinSpans(sectionLevel(y), this.storedSpan);
      this.sections.set(y, section);
      this.isLegacy ||= section.has('Blocks');
    }
    // Tools leave out empty sections, so a standard floor is taken to mean the standard height.
    const floor = body.integer('yPos', 0);
    const usual = floor === OVERWORLD_SPAN.bottom ? OVERWORLD_SPAN : floor === 0 ? OLD_SPAN : sectionLevel(floor);
    this.span = joinSpans(usual, this.storedSpan);
  }

  /** An array that this returns is overwritten by the next call. */
  statesOf(sectionY: number, resolver: StateResolver): SectionStates {
    const section = this.sections.get(sectionY);
    if (section === undefined) return undefined;
    if (section.has('Blocks')) return unpackNumeric(section, resolver);
    if (section.has('Palette')) return this.unpack(section, 'Palette', 'BlockStates', resolver);
    return this.unpack(section.compound('block_states'), 'palette', 'data', resolver);
  }

  private unpack(holder: Compound, paletteTag: string, dataTag: string, resolver: StateResolver): SectionStates {
    const palette = resolver.palette(holder.list(paletteTag), Math.max(this.dataVersion, DataVersion.FLATTENING));
    if (palette.length === 1) return palette[0];
    const layout = this.dataVersion < DataVersion.PADDED_INDICES ? 'spanning' : 'padded';
    const indices = new PackedIndices(
      wordsOfLongs(holder.longs(dataTag)),
      indexBits(palette.length, 4),
      layout,
      SECTION_CELLS,
    );
    indices.read(0, palette, scratch);
    return scratch;
  }
}

const MIB = 2 ** 20;

/** What one NBT document may cost. Each limit is far above real files, and is checked before memory is spent. */
export interface NbtLimits {
  /** Bytes, both as stored and once inflated. */
  readonly bytes: number;
  /** Values that are decoded. Arrays count as one, and what is skipped counts as none. */
  readonly values: number;
}

export const CHUNK_LIMITS: NbtLimits = { bytes: 64 * MIB, values: 500_000 };
export const LEVEL_LIMITS: NbtLimits = { bytes: 64 * MIB, values: 500_000 };
export const STRUCTURE_LIMITS: NbtLimits = { bytes: 256 * MIB, values: 6_500_000 };

/** The game's own limit. */
export const MAX_NBT_DEPTH = 512;
export const MAX_LIST_LENGTH = 2_000_000;

/** Cells in a structure, or in all its regions together: 512 cubed. */
export const MAX_STRUCTURE_VOLUME: number = 2 ** 27;
/** The sections that those cells touch, which is what a long thin structure costs. */
export const MAX_STRUCTURE_SECTIONS = 65_536;
export const MAX_STRUCTURE_HEIGHT = 4000;

export function formatBytes(bytes: number): string {
  return `${bytes / MIB} MiB`;
}

const MIB = 2 ** 20;

/** What one NBT document may cost. Each limit is far above real files, and is checked before memory is spent. */
export interface NbtLimits {
  /** Bytes, both as stored and once inflated. */
  readonly bytes: number;
  /** Values that are decoded. Arrays count as one, and what is skipped counts as none. */
  readonly values: number;
}

export const CHUNK_LIMITS: NbtLimits = { bytes: 64 * MIB, values: 500_000 };
export const LEVEL_LIMITS: NbtLimits = { bytes: 64 * MIB, values: 1000 };
export const STRUCTURE_LIMITS: NbtLimits = { bytes: 256 * MIB, values: 8_000_000 };

/** The game's own limit. */
export const MAX_NBT_DEPTH = 512;
export const MAX_LIST_LENGTH = 4_000_000;

/** Cells in a structure's bounding box: 1,024 x 256 x 1,024. */
export const MAX_STRUCTURE_VOLUME: number = 2 ** 28;
/** Chunks under a structure: 4,096 blocks square. */
export const MAX_STRUCTURE_CHUNKS = 65_536;
export const MAX_STRUCTURE_HEIGHT = 4064;

export function formatBytes(bytes: number): string {
  return `${bytes / MIB} MiB`;
}

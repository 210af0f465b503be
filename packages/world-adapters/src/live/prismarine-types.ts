// The little of Prismarine's objects that the mirror uses, so that this package needs none of their code or types.

/** A prismarine-world `World`, or its `sync` view, which is what mineflayer calls `bot.world`. */
export interface PrismarineWorld {
  getColumns(): unknown;
}

/** A prismarine-registry or minecraft-data object for one game version. */
export interface PrismarineRegistry {
  readonly version: { readonly type?: string | undefined; readonly dataVersion?: number | undefined };
  readonly blocksByStateId?: { readonly [stateId: number]: RegistryBlock | undefined } | undefined;
}

export interface RegistryBlock {
  readonly name: string;
  readonly minStateId?: number | undefined;
  readonly states?: readonly RegistryProperty[] | undefined;
}

export interface RegistryProperty {
  readonly name: string;
  readonly type: string;
  readonly num_values: number;
  readonly values?: readonly unknown[] | undefined;
}

export interface Column {
  readonly registry?: PrismarineRegistry;
  readonly minY?: number;
  /** Absent from 1.9 to 1.16, when it was always 256. */
  readonly worldHeight?: number;
  readonly sections?: readonly unknown[];
  getBlockStateId(position: { x: number; y: number; z: number }): number;
}

export interface Emitter {
  prependListener(event: string, listener: (...args: never[]) => void): unknown;
  off(event: string, listener: (...args: never[]) => void): unknown;
}

export interface AsyncWorld extends Emitter {
  readonly sync: Emitter;
  /** The coordinates come as strings. */
  getColumns(): { chunkX: string | number; chunkZ: string | number; column: Column | undefined }[];
  getLoadedColumn(chunkX: number, chunkZ: number): Column | undefined;
}

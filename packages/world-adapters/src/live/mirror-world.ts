import { type Point, VoxelWorld } from '@mobwise/world-core';
import { type BlockStore, markAsMirror, storeOf } from '@mobwise/world-core/internal';
import { Vec3 } from 'vec3';
import { connectCell, connectChunk } from '../blocks/connect';
import { StateResolver } from '../blocks/state-resolver';
import { DataVersion } from '../blocks/upgrade';
import type { BlockOptions, BlockReport } from '../report';
import type { AsyncWorld, Column, Emitter, PrismarineRegistry, PrismarineWorld } from './prismarine-types';
import { heightOfColumn, readColumnSection } from './read-column';
import { StateIds } from './state-ids';

export interface MirrorOptions extends BlockOptions {
  /** The game version's registry, such as `bot.registry`. Default: the one that the columns carry. */
  readonly registry?: PrismarineRegistry | undefined;
  /** Default: that of a column that is already loaded, or else the overworld's. Blocks outside are left out. */
  readonly minY?: number | undefined;
  readonly height?: number | undefined;
  /** Told of a column that could not be copied, which then counts as not loaded. Default: a process warning. */
  readonly onError?: ((error: Error) => void) | undefined;
}

/** A world that follows a prismarine-world. Edit the source: edits made here are not sent back. */
export interface WorldMirror extends Disposable {
  readonly world: VoxelWorld;
  readonly report: BlockReport;
  /** Copies a column again. Needed only after editing the column object itself, which raises no event. */
  refresh(chunkX: number, chunkZ: number): void;
  /** Stops following. The world stays as it is. */
  close(): void;
}

/** A block, and then those whose shape it can change. */
const CELL_AND_SIDES = [
  [0, 0, 0],
  [-1, 0, 0],
  [1, 0, 0],
  [0, -1, 0],
  [0, 1, 0],
  [0, 0, -1],
  [0, 0, 1],
] as const;

function requireJavaRegistry(registry: PrismarineRegistry | undefined): PrismarineRegistry {
  if (!registry?.version) throw new TypeError("registry must be a game version's registry, such as bot.registry");
  if (registry.version.type === 'bedrock') throw new TypeError('Only Java Edition worlds can be mirrored');
  return registry;
}

class Mirror implements WorldMirror {
  readonly report: BlockReport;
  private readonly store: BlockStore;
  private readonly resolver: StateResolver;
  private readonly unsubscribe: (() => void)[] = [];
  private knownIds: StateIds | undefined;

  constructor(
    private readonly source: AsyncWorld,
    readonly world: VoxelWorld,
    private readonly options: MirrorOptions,
  ) {
    this.store = storeOf(world);
    markAsMirror(world);
    this.resolver = new StateResolver(world, options);
    this.report = this.resolver.report;
    for (const { chunkX, chunkZ } of source.getColumns()) this.refresh(Number(chunkX), Number(chunkZ));

    // Every load and unload reaches the asynchronous world, but an edit is announced only on the view that made it.
    const onColumn = ({ x, z }: Point): void => this.refresh(x >> 4, z >> 4);
    const onBlock = (_before: unknown, after: { position: Point }): void => this.copyBlock(after.position);
    this.listen(source, 'chunkColumnLoad', onColumn);
    this.listen(source, 'chunkColumnUnload', onColumn);
    this.listen(source, 'blockUpdate', onBlock);
    this.listen(source.sync, 'blockUpdate', onBlock);
    this.unsubscribe.push(this.store.onClose(() => this.close()));
  }

  refresh(chunkX: number, chunkZ: number): void {
    const { store } = this;
    const column = this.source.getLoadedColumn(chunkX, chunkZ);
    if (!column) {
      this.world.unloadChunk(chunkX, chunkZ);
      return;
    }
    try {
      const ids = this.idsFor(column);
      store.setChunk(chunkX, chunkZ, (sectionY) => readColumnSection(column, sectionY, ids));
      if (ids.isLegacy) connectChunk(store, chunkX, chunkZ, (x, z) => store.isLoaded(x * 16, z * 16));
    } catch (cause) {
      // Thrown from here, it would surface in the middle of the source's packet handling.
      store.unloadChunk(chunkX, chunkZ);
      const error = new Error(`Cannot mirror chunk ${chunkX}, ${chunkZ}: ${(cause as Error).message}`, { cause });
      (this.options.onError ?? process.emitWarning)(error);
    }
  }

  close(): void {
    for (const stop of this.unsubscribe.splice(0)) stop();
  }

  [Symbol.dispose](): void {
    this.close();
  }

  private listen(emitter: Emitter, event: string, listener: (...args: never[]) => void): void {
    // First in line, so that the source's other listeners find the mirror up to date.
    emitter.prependListener(event, listener);
    this.unsubscribe.push(() => emitter.off(event, listener));
  }

  private idsFor(column: Column): StateIds {
    this.knownIds ??= new StateIds(requireJavaRegistry(this.options.registry ?? column.registry), this.resolver);
    return this.knownIds;
  }

  private copyBlock({ x, y, z }: Point): void {
    const { store } = this;
    const column = this.source.getLoadedColumn(x >> 4, z >> 4);
    if (!column || !store.isLoaded(x, z) || y < store.minY || y >= store.minY + store.height) return;
    const ids = this.idsFor(column);
    store.setState(x, y, z, ids.stateOf(column.getBlockStateId(new Vec3(x & 15, y, z & 15))));
    if (ids.isLegacy) for (const [dx, dy, dz] of CELL_AND_SIDES) connectCell(store, x + dx, y + dy, z + dz);
  }
}

/**
 * Copies a prismarine-world's loaded columns now, and from then on follows its loads, unloads and block updates as
 * they happen. It works with Java Edition 1.8 and later, and never makes the source load or generate anything.
 */
export function mirrorWorld(source: PrismarineWorld, options: MirrorOptions = {}): WorldMirror {
  const inner = ((source as { async?: unknown } | undefined)?.async ?? source) as AsyncWorld | undefined;
  if (typeof inner?.getLoadedColumn !== 'function') throw new TypeError('source must be a prismarine-world');
  const column = inner.getColumns().find((each) => each.column)?.column;
  const registry = options.registry ?? column?.registry;
  const dataVersion = registry === undefined ? undefined : requireJavaRegistry(registry).version.dataVersion;
  const isShort = dataVersion !== undefined && dataVersion < DataVersion.RELEASE_1_18;
  const usual = column ? heightOfColumn(column) : isShort ? { minY: 0, height: 256 } : { minY: -64, height: 384 };
  const { minY = usual.minY, height = usual.height } = options;
  return new Mirror(inner, new VoxelWorld({ minY, height, missingChunks: 'unloaded' }), options);
}

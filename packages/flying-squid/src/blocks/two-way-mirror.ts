import { mirrorWorld, type WorldMirror } from '@mobwise/world-adapters';
import type { VoxelWorld, WorldChange } from '@mobwise/world-core';
import { Vec3 } from 'vec3';
import type { SquidServer, SquidWorld } from '../squid-types';
import { stateIdOf } from './state-ids';

/** Before 1.13 an id is `block << 4 | meta`. This bit of the meta opens a gate, a trapdoor or a door's lower half. */
const OPEN_BIT = 4;

/** A `VoxelWorld` that follows one of the server's worlds, and whose own edits reach the server and its clients. */
export class TwoWayMirror {
  readonly world: VoxelWorld;
  private readonly mirror: WorldMirror;
  /** While true, the mirror is copying an edit or a column from the server. */
  private isCopying = false;
  private readonly unsubscribe: (() => void)[] = [];

  constructor(
    private readonly serv: SquidServer,
    private readonly source: SquidWorld,
  ) {
    this.mirror = mirrorWorld(source, { registry: serv.registry, onError: ({ message }) => serv.err(message) });
    this.world = this.mirror.world;
    this.world.onChange((change) => this.sendBack(change));
    const [before, after] = [true, false].map((isCopying) => () => void Object.assign(this, { isCopying }));
    for (const [emitter, event] of [
      [source, 'blockUpdate'],
      [source.sync, 'blockUpdate'],
      [source, 'chunkColumnLoad'],
    ] as const) {
      // The mirror's own listener was first in line, and now lies between these two.
      emitter.prependListener(event, before!).on(event, after!);
      this.unsubscribe.push(() => emitter.off(event, before!).off(event, after!));
    }
  }

  close(): void {
    for (const stop of this.unsubscribe) stop();
    this.world.close();
  }

  private sendBack({ kind, min, max }: WorldChange): void {
    if (this.isCopying || kind !== 'blocks') return;
    for (let x = min.x; x <= max.x; x++) {
      for (let z = min.z; z <= max.z; z++) for (let y = min.y; y <= max.y; y++) this.sendCell(new Vec3(x, y, z));
    }
  }

  /** The server announces the block in turn, so the mirror ends up with what the server could make of it. */
  private sendCell(cell: Vec3): void {
    const { serv, source, world } = this;
    const state = world.getBlock(cell)!;
    const standIn = (): number => stateIdOf(serv.registry, world.collisionShape(state).length > 0 ? 'stone' : 'air')!;
    const id = this.legacySwing(cell, state) ?? stateIdOf(serv.registry, state) ?? standIn();
    serv.setBlock(source, cell, id).catch((error: Error) => serv.err(`Mobwise could not set ${cell}: ${error.stack}`));
  }

  /** Before 1.13, the id of the door, gate or trapdoor in the cell, as open as `state` is. */
  private legacySwing(cell: Vec3, state: string): number | undefined {
    const { registry } = this.serv;
    if (registry.version['>=']('1.13') || !state.includes('open=')) return undefined;
    const id = this.source.sync.getBlockStateId(cell);
    if (!/door$|gate$/.test(registry.blocks[id >> 4]?.name ?? '')) return undefined;
    if (state.includes('half=upper')) return id;
    return state.includes('open=true') ? id | OPEN_BIT : id & ~OPEN_BIT;
  }
}

import type { Level } from '@mobwise/cortex-sensing';
import { hearNoise, listenersOf } from '@mobwise/cortex-sensing/internal';
import type { NavigationSystem } from '@mobwise/nav-system';
import { type Entity, EntityIndex, type Point, type VoxelWorld } from '@mobwise/world-core';
import { storeOf } from '@mobwise/world-core/internal';
import type { Shot } from './attacks';
import { MobEmitter, type RemovalReason } from './events';
import type { Mob } from './mob';
import { Roster } from './roster';

export interface HabitatSettings {
  readonly world: VoxelWorld;
  readonly navigation: NavigationSystem;
  readonly seed: number;
  readonly timeOfDay: number;
  readonly hasSky: boolean;
  readonly setBlock: (cell: Point, state: string) => unknown;
  readonly onError: (error: unknown, mob: Mob | undefined) => void;
}

/** What the mobs of one `MobLevel` share. It is their `level`, as sensors and actions know that. */
export class Habitat implements Level {
  readonly world: VoxelWorld;
  /** Every mob, and every tracked entity. */
  readonly entities: EntityIndex = new EntityIndex();
  readonly hasSky: boolean;
  /** How many ticks have run. */
  tick = 0;
  timeOfDay: number;

  /** @internal */
  readonly settings: HabitatSettings;
  /** @internal */
  readonly events: MobEmitter;
  /** @internal */
  readonly roster: Roster = new Roster();
  /** @internal Shots in flight. */
  shots: Shot[] = [];
  /** @internal Mobs that have died or been removed, and whose actions and controllers have yet to be stopped. */
  readonly ceased: Mob[] = [];
  /** @internal */
  isTicking = false;
  /** Mobs whose `remove` event is being told, so that a listener which removes them again does not recurse. */
  private readonly leaving = new Set<Mob>();

  /** @internal */
  constructor(settings: HabitatSettings) {
    this.settings = settings;
    this.world = settings.world;
    this.hasSky = settings.hasSky;
    this.timeOfDay = settings.timeOfDay;
    this.events = new MobEmitter(settings.onError);
  }

  /** @internal */
  admit(mob: Mob): void {
    this.roster.add(mob);
    this.entities.add(mob);
    this.file(mob);
  }

  /** @internal Notes the chunk that a mob is now in. */
  file(mob: Mob): void {
    mob.chunkX = Math.floor(mob.position.x) >> 4;
    mob.chunkZ = Math.floor(mob.position.z) >> 4;
    this.checkChunk(mob);
    this.entities.update(mob);
  }

  /** @internal Freezes a mob while its chunk is not loaded. */
  checkChunk(mob: Mob): void {
    mob.isFrozen = !storeOf(this.world).isLoaded(mob.chunkX * 16, mob.chunkZ * 16);
  }

  /** @internal Removes a mob, unless a listener objects. */
  dismiss(mob: Mob, reason: RemovalReason): boolean {
    if (!this.roster.has(mob) || this.leaving.has(mob)) return false;
    this.leaving.add(mob);
    const isAllowed = this.events.ask('remove', { mob, reason }) !== undefined;
    this.leaving.delete(mob);
    if (isAllowed) this.discard(mob);
    if (!this.isTicking) this.stopCeased();
    return isAllowed;
  }

  /** @internal */
  discard(mob: Mob): void {
    this.roster.delete(mob);
    this.entities.remove(mob);
    mob.cease();
  }

  /** @internal */
  stopCeased(): void {
    for (let mob = this.ceased.pop(); mob !== undefined; mob = this.ceased.pop()) {
      mob.mind?.interrupt();
      mob.controller.close();
    }
  }

  /** @internal */
  noise(position: Point, options: { readonly range?: number; readonly source?: Entity }): void {
    for (const listener of listenersOf(this, position, options)) {
      if (this.roster.has(listener)) hearNoise(listener.blackboard, position, this.tick);
    }
  }
}

import { EventEmitter } from 'node:events';
import type { NavigationSystem } from '@mobwise/nav-system';
import type { Effect, Notice } from '@mobwise/protocol';
import { EntityIndex, type VoxelWorld } from '@mobwise/world-core';
import type { Bounds } from './bounds';
import { Mob } from './mob';
import { Scheduler } from './scheduler';

export interface InstanceEvents {
  /** Blocks were placed or broken. A door that swings is no edit: plans allow for doors, and so outlive that. */
  edit: [bounds: Bounds];
  /** Something to tell everyone who is watching. */
  notice: [notice: Notice];
  /** A blow, a shot, a blast or a death, for pages to draw. Its points must be copies: it is sent after the tick. */
  effect: [effect: Effect];
}

/** The farthest that a mob's box reaches from its position, in blocks. */
const MAX_MOB_REACH = 16;
/** How many mobs tick together: few enough that what one step reads is still in the processor's cache for the next. */
const BATCH = 16;

/** One world and everything that lives in it. With its `world`, `tick` and `entities`, it is what sensors call a level. */
export class Instance {
  readonly entities: EntityIndex<Mob> = new EntityIndex();
  readonly scheduler: Scheduler = new Scheduler();
  readonly events: EventEmitter<InstanceEvents> = new EventEmitter();
  /** How many ticks have run. */
  tick = 0;

  private readonly byId = new Map<number, Mob>();
  /** Replaced on removal and never spliced, so that a mob may remove another in the middle of a tick. */
  private roll: Mob[] = [];
  private lastId = 0;

  constructor(
    readonly world: VoxelWorld,
    readonly navigation: NavigationSystem,
  ) {}

  get mobs(): readonly Mob[] {
    return this.roll;
  }

  mob(id: number): Mob | undefined {
    return this.byId.get(id);
  }

  nextId(): number {
    return ++this.lastId;
  }

  spawn<M extends Mob>(mob: M): M {
    this.roll.push(mob);
    this.byId.set(mob.id, mob);
    this.entities.add(mob);
    return mob;
  }

  remove(mobs: readonly Mob[]): void {
    for (const mob of mobs) {
      this.byId.delete(mob.id);
      this.entities.remove(mob);
      mob.close();
    }
    this.roll = this.roll.filter(({ id }) => this.byId.has(id));
  }

  /** Changes blocks within the bounds, and then lifts clear any mob that was buried. */
  edit(bounds: Bounds, change: (world: VoxelWorld) => void): void {
    change(this.world);
    const { min, max } = bounds;
    const reach = Math.hypot(max.x - min.x, max.y - min.y, max.z - min.z) + MAX_MOB_REACH;
    for (const mob of this.entities.within(min, reach)) mob.liftClear();
    this.events.emit('edit', bounds);
  }

  /** Runs one tick. */
  advance(): void {
    this.tick++;
    this.scheduler.tick();
    const { roll } = this;
    for (let first = 0; first < roll.length; first += BATCH) {
      Mob.tickTogether(roll, first, Math.min(first + BATCH, roll.length));
    }
  }
}

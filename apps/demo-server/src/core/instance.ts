import { EventEmitter } from 'node:events';
import type { Habitat, MobLevel } from '@mobwise/mobs';
import type { NavigationSystem } from '@mobwise/nav-system';
import type { Effect, Notice } from '@mobwise/protocol';
import type { Point, VoxelWorld } from '@mobwise/world-core';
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

const copyOf = ({ x, y, z }: Point): Point => ({ x, y, z });

/** A `MobLevel`, and what the demo adds to it: timed tasks, and events for pages. The level may hold other mobs too. */
export class Instance {
  readonly world: VoxelWorld;
  readonly navigation: NavigationSystem;
  readonly habitat: Habitat;
  readonly scheduler: Scheduler = new Scheduler();
  readonly events: EventEmitter<InstanceEvents> = new EventEmitter();

  /** Undefined when a mob has come or gone since it was last read. */
  private ownMobs: Mob[] | undefined;

  constructor(readonly level: MobLevel) {
    this.world = level.world;
    this.navigation = level.navigation;
    this.habitat = level.habitat;
    for (const change of ['spawn', 'remove'] as const) {
      level.on(change, () => {
        this.ownMobs = undefined;
      });
    }
    level.on('hurt', ({ mob, cause, cancel }) => {
      if (!(mob instanceof Mob)) return;
      if (mob.isMortal) this.show({ kind: 'hurt', id: mob.id, at: copyOf(mob.position) });
      else cancel();
      if (!mob.isMortal && cause === 'void') mob.respawn();
    });
    level.on(
      'death',
      ({ mob }) => mob instanceof Mob && this.show({ kind: 'death', id: mob.id, at: copyOf(mob.position) }),
    );
    level.on('shoot', ({ from, to }) => this.show({ kind: 'shot', from, at: to }));
    level.on('explode', ({ position, power }) => this.show({ kind: 'explosion', at: position, radius: power }));
  }

  /** How many ticks have run. */
  get tick(): number {
    return this.level.age;
  }

  get mobs(): readonly Mob[] {
    this.ownMobs ??= this.level.mobs.filter((mob) => mob instanceof Mob);
    return this.ownMobs;
  }

  mob(id: number): Mob | undefined {
    const mob = this.level.mob(id);
    return mob instanceof Mob ? mob : undefined;
  }

  /** The demo's own mobs within `range` blocks, of these types if any are given. */
  mobsWithin(centre: Point, range: number, types?: readonly string[]): Mob[] {
    return this.habitat.entities.within(centre, range, [], types).filter((entity) => entity instanceof Mob);
  }

  spawn<M extends Mob>(mob: M): M {
    return this.level.add(mob);
  }

  remove(mobs: readonly Mob[]): void {
    for (const mob of mobs) mob.remove();
  }

  /** Changes blocks within the bounds, and then lifts clear any mob that was buried. */
  edit(bounds: Bounds, change: (world: VoxelWorld) => void): void {
    change(this.world);
    const { min, max } = bounds;
    const reach = Math.hypot(max.x - min.x, max.y - min.y, max.z - min.z) + MAX_MOB_REACH;
    for (const mob of this.mobsWithin(min, reach)) mob.liftClear();
    this.events.emit('edit', bounds);
  }

  /** Runs one tick. A host that ticks the level itself ticks only the `scheduler`. */
  advance(): void {
    this.scheduler.tick();
    this.level.tick();
  }

  private show(effect: Effect): void {
    this.events.emit('effect', effect);
  }
}

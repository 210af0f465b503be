import type { NoiseOptions } from '@mobwise/cortex-sensing';
import { NavigationSystem } from '@mobwise/nav-system';
import type { Entity, Point, VoxelWorld } from '@mobwise/world-core';
import { requireObject } from '@mobwise/world-core/internal';
import { type BrainName, brainFor } from '../brains/ready-brains';
import { landShots } from '../mob/attacks';
import type { Brain } from '../mob/brain';
import type { MobEvents, MobEventType } from '../mob/events';
import { Habitat } from '../mob/habitat';
import { Mob } from '../mob/mob';
import type { MobOptions } from '../mob/mob-options';
import { Absentees } from '../save/absentees';
import { type LevelJSON, parseLevel } from '../save/format';
import { restoreLevel } from '../save/restore';
import { saveLevel } from '../save/save';
import { Activation } from './activation';
import { DAY_TICKS, type MobLevelOptions, type RestoreOptions, settingsOf, timeOfDayAt } from './level-options';
import { liftOntoFloor } from './spawn-point';
import { tickMobs } from './tick-mobs';
import { Visitors } from './visitors';

export interface SpawnOptions extends Omit<MobOptions, 'brain'> {
  /** A brain, the name of a ready one, or null for none. Default: the ready brain nearest to the type's own. */
  readonly brain?: Brain | BrainName | null;
}

/** The mobs of one world. Call `tick` twenty times a second. */
export class MobLevel implements AsyncDisposable {
  readonly world: VoxelWorld;
  readonly navigation: NavigationSystem;
  /** What its mobs know as their `level`. */
  readonly habitat: Habitat;
  /** Points that count as somebody watching, for `activation`. They may change in place. */
  readonly viewers: Set<Point> = new Set();

  private readonly absentees = new Absentees();
  private readonly visitors: Visitors;
  private readonly activation: Activation | undefined;
  private readonly ownsNavigation: boolean;
  private readonly stopWatchingChunks: () => void;
  private haveChunksChanged = false;
  private isClosed = false;

  constructor(options: MobLevelOptions) {
    const settings = settingsOf(requireObject('options', options));
    const { activation = false, navigation = new NavigationSystem({ parallelism: 0 }) } = options;
    this.activation = activation ? new Activation(activation === true ? {} : activation) : undefined;
    this.world = options.world;
    this.navigation = navigation;
    this.ownsNavigation = options.navigation === undefined;
    this.habitat = new Habitat({ ...settings, navigation });
    this.visitors = new Visitors(this.habitat, this.absentees);
    this.stopWatchingChunks = this.world.onChange(({ kind }) => {
      this.haveChunksChanged ||= kind !== 'blocks';
    });
  }

  /** Opens what `toJSON` gave. A damaged or newer document throws an error that names the field, and makes no mob. */
  static fromJSON(json: unknown, options: RestoreOptions): MobLevel {
    const saved = parseLevel(json);
    const { seed = saved.seed, timeOfDay = saved.timeOfDay, hasSky = saved.hasSky } = requireObject('options', options);
    const level = new MobLevel({ ...options, seed, timeOfDay, hasSky });
    try {
      restoreLevel(saved, level.habitat, level.absentees, options.brains ?? []);
      for (const entity of options.entities ?? []) level.track(entity);
      return level;
    } catch (error) {
      void level.close();
      throw error;
    }
  }

  /** In the order of their spawning. */
  get mobs(): readonly Mob[] {
    return this.habitat.roster.mobs;
  }

  /** How many ticks have run. */
  get age(): number {
    return this.habitat.tick;
  }

  /** In ticks since sunrise, 24,000 to the day. Each tick adds one. */
  get timeOfDay(): number {
    return this.habitat.timeOfDay;
  }

  set timeOfDay(time: number) {
    this.habitat.timeOfDay = timeOfDayAt(time);
  }

  mob(id: Entity['id']): Mob | undefined {
    return this.habitat.roster.get(id);
  }

  /** `type` is any of nav-core's `MOB_NAMES`, and `position` is the centre of its feet. */
  spawn(type: string, position: Point, options: SpawnOptions = {}): Mob {
    this.requireOpen();
    const brain = brainFor(type, requireObject('options', options).brain);
    return this.add(new Mob(this.habitat, type, position, { ...options, brain }));
  }

  /** Adds a mob of your own subclass of `Mob`. */
  add<M extends Mob>(mob: M): M {
    this.requireOpen();
    if (mob?.level !== this.habitat || mob.isGone)
      throw new TypeError("mob must be a new Mob made with this level's habitat");
    liftOntoFloor(mob);
    this.habitat.admit(mob);
    this.habitat.events.tell('spawn', { mob });
    return mob;
  }

  /** Lets mobs sense and attack one of the host's own entities. Its fields are read afresh on every tick. */
  track(entity: Entity): void {
    this.requireOpen();
    this.visitors.add(entity);
  }

  /** Mobs drop it as their target. Its pets take up again with an entity of the same id, if one is tracked later. */
  untrack(entity: Entity): void {
    this.visitors.delete(entity);
  }

  /** Mobs in range that have no target go to look, if their brains investigate. */
  noise(position: Point, options: NoiseOptions = {}): void {
    this.habitat.noise(position, options);
  }

  /** Calls the listener as the thing happens. Returns a function that stops it. */
  on<Type extends MobEventType>(type: Type, listener: (event: MobEvents[Type]) => void): () => void {
    return this.habitat.events.on(type, listener);
  }

  /** Runs one tick of 50 ms. A closed level does nothing. */
  tick(): void {
    const { habitat, mobs } = this;
    if (this.isClosed || this.world.closed) return;
    if (habitat.isTicking) throw new Error('tick was called during a tick');
    this.visitors.update();
    if (this.haveChunksChanged) for (const mob of mobs) habitat.checkChunk(mob);
    this.haveChunksChanged = false;
    habitat.tick++;
    habitat.timeOfDay = (habitat.timeOfDay + 1) % DAY_TICKS;
    habitat.isTicking = true;
    try {
      this.activation?.review(mobs, habitat.tick, this.visitors.present, this.viewers);
      tickMobs(habitat, mobs, this.activation?.intervalTicks ?? 1);
      if (habitat.shots.length > 0) landShots(habitat);
    } finally {
      habitat.isTicking = false;
      habitat.stopCeased();
    }
  }

  /** Every living mob, as plain data for `fromJSON`. Blocks and tracked entities are the host's to save. */
  toJSON(): LevelJSON {
    return saveLevel(this.habitat, this.absentees);
  }

  /** Drops every mob, with no events. A navigation system that the level was given stays open. */
  async close(): Promise<void> {
    this.isClosed = true;
    this.stopWatchingChunks();
    for (const mob of this.mobs) this.habitat.discard(mob);
    this.habitat.shots = [];
    if (!this.habitat.isTicking) this.habitat.stopCeased();
    if (this.ownsNavigation) await this.navigation.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  private requireOpen(): void {
    if (this.isClosed) throw new Error('The level is closed');
  }
}

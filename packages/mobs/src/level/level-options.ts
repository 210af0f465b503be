import type { NavigationSystem } from '@mobwise/nav-system';
import type { Entity, Point, VoxelWorld } from '@mobwise/world-core';
import { requireBoolean, requireCount, requireFinite, requireFunction, storeOf } from '@mobwise/world-core/internal';
import type { Brain } from '../mob/brain';
import type { HabitatSettings } from '../mob/habitat';
import type { Mob } from '../mob/mob';
import type { ActivationOptions } from './activation';

export interface MobLevelOptions {
  readonly world: VoxelWorld;
  /** Give one to search on worker threads. Default: a system of the level's own, which searches during the tick. */
  readonly navigation?: NavigationSystem | undefined;
  /** An integer. With searches on the ticking thread, a seed replays exactly. Default 0. */
  readonly seed?: number | undefined;
  /** In ticks since sunrise. Default 6,000, which is noon; midnight is 18,000. */
  readonly timeOfDay?: number;
  /** False where no light comes from above, as in the Nether. Default true. */
  readonly hasSky?: boolean;
  /**
   * Makes every change that a mob causes, in place of `world.setBlock`. On a mirror of the server's world, change the
   * server's. The mob waits until `world` shows the change. Return false to refuse.
   */
  readonly setBlock?: (cell: Point, state: string) => unknown;
  /** Mobs far from every tracked entity and viewer think and move less often, and sleep at rest. Default false. */
  readonly activation?: boolean | ActivationOptions | undefined;
  /** Told of any error during a tick, with the mob if it concerns one. A brain that throws halts. Default: the console. */
  readonly onError?: (error: unknown, mob: Mob | undefined) => void;
}

export interface RestoreOptions extends MobLevelOptions {
  /** Your own brains, which saved mobs find by name. */
  readonly brains?: readonly Brain[];
  /** Entities to track at once. Mobs also find a saved target or owner again if it is tracked later. */
  readonly entities?: Iterable<Entity>;
}

export const DAY_TICKS = 24_000;
const NOON = 6000;

function logError(error: unknown, mob: Mob | undefined): void {
  console.error('Mobwise caught an error while running %s:', mob ? `${mob.type} ${mob.id}` : 'a level', error);
}

/** Any count of ticks, as a time within one day. */
export function timeOfDayAt(time: number): number {
  return ((requireFinite('timeOfDay', time) % DAY_TICKS) + DAY_TICKS) % DAY_TICKS;
}

export function settingsOf(options: MobLevelOptions): Omit<HabitatSettings, 'navigation'> {
  const { world, navigation, seed = 0, timeOfDay = NOON, hasSky = true, onError = logError } = options;
  const { setBlock = (cell, state) => world.setBlock(cell, state) } = options;
  storeOf(world);
  if (navigation !== undefined) requireFunction('navigation.controller', navigation?.controller);
  return {
    world,
    seed: requireCount('seed', seed, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER),
    timeOfDay: timeOfDayAt(timeOfDay),
    hasSky: requireBoolean('hasSky', hasSky),
    setBlock: requireFunction('setBlock', setBlock),
    onError: requireFunction('onError', onError),
  };
}

import type { NavigationSystem } from '@mobwise/nav-system';
import type { Entity, Point, VoxelWorld } from '@mobwise/world-core';
import {
  requireBoolean,
  requireBox,
  requireCount,
  requireFinite,
  requireFunction,
  requirePoint,
  storeOf,
} from '@mobwise/world-core/internal';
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
  /** Mobs far from every tracked entity and viewer think less often, and their bodies sleep at rest. Default false. */
  readonly activation?: boolean | ActivationOptions | undefined;
  /** Told when a listener throws, or a brain does, which halts that brain. Default: the console. */
  readonly onError?: (error: unknown, mob: Mob) => void;
}

export interface RestoreOptions extends MobLevelOptions {
  /** Your own brains, which saved mobs find by name. */
  readonly brains?: readonly Brain[];
  /** Entities to track at once. Mobs also find a saved target or owner again if it is tracked later. */
  readonly entities?: Iterable<Entity>;
}

export const DAY_TICKS = 24_000;
const NOON = 6000;

function logError(error: unknown, { type, id }: Mob): void {
  console.error('Mobwise caught an error while running %s %s:', type, id, error);
}

export function settingsOf(options: MobLevelOptions): Omit<HabitatSettings, 'navigation'> {
  const { world, navigation, seed = 0, timeOfDay = NOON, hasSky = true, onError = logError } = options;
  const { setBlock = (cell, state) => world.setBlock(cell, state) } = options;
  storeOf(world);
  if (navigation !== undefined) requireFunction('navigation.controller', navigation?.controller);
  return {
    world,
    seed: requireCount('seed', seed, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER),
    timeOfDay: requireFinite('timeOfDay', timeOfDay),
    hasSky: requireBoolean('hasSky', hasSky),
    setBlock: requireFunction('setBlock', setBlock),
    onError: requireFunction('onError', onError),
  };
}

export function requireEntity(entity: Entity): void {
  if (typeof entity?.id !== 'string' && !Number.isFinite(entity?.id)) {
    throw new TypeError('entity.id must be a number or a string');
  }
  requirePoint(entity.position, 'entity.position');
  requirePoint(entity.velocity, 'entity.velocity');
  requireBox(entity.box);
  requireBoolean('entity.alive', entity.alive);
}

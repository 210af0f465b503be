import { type Brain, type Habitat, Mob as WholeMob, type MobOptions as WholeMobOptions } from '@mobwise/mobs';
import type { ControllerOptions } from '@mobwise/nav-system';
import type { Activity, Inspection } from '@mobwise/protocol';
import { boxCollides, type Point } from '@mobwise/world-core';
import type { MobType } from './mob-type';

/** Long enough for the way round a walled-off street. */
export const ROUTE_LIMITS = { maxPathLength: 192 } as const;

export interface MobOptions {
  /** What sensors and clients see. Default: the name of its kind. */
  readonly type?: string;
  readonly name: string;
  /** A kind from the config, or the name of a preset, which keeps the game's own speed. */
  readonly kind: MobType | string;
  readonly position: Point;
  readonly yaw?: number;
  readonly brain?: Brain;
  /** Laid over what the kind gives. */
  readonly controller?: ControllerOptions;
}

/** A kind sets everything about how a mob gets about, so it matters little which preset lies under it. */
const BASE_PRESET = 'villager';

function optionsOf({ name: type, speed, sight, traversal }: MobType, controller?: ControllerOptions): WholeMobOptions {
  const { box, mode, profile, capabilities } = traversal;
  return {
    type,
    followRange: sight,
    body: { box, mode, speed },
    controller: { profile, capabilities, limits: ROUTE_LIMITS, ...controller },
  };
}

/** A mob of `@mobwise/mobs` that a page can show and look into. */
export abstract class Mob extends WholeMob {
  declare readonly id: number;
  readonly name: string;
  /** Whether it can be hurt. The show must go on, so by default it cannot. */
  readonly isMortal: boolean = false;

  protected readonly spawnPoint: Point;

  constructor({ habitat }: { readonly habitat: Habitat }, { name, kind, position, controller, ...rest }: MobOptions) {
    const isPreset = typeof kind === 'string';
    super(habitat, isPreset ? kind : BASE_PRESET, position, {
      ...(isPreset ? { controller } : optionsOf(kind, controller)),
      ...rest,
    });
    this.name = name;
    this.spawnPoint = position;
  }

  abstract get activity(): Activity;

  /** Its mind, laid open for the page. */
  abstract inspect(): Inspection;

  /** Raises it out of any blocks that it is in. */
  liftClear(): void {
    const { world, position, box } = this.body;
    const top = world.minY + world.height + 1;
    while (position.y < top && boxCollides(world, position, box)) position.y = Math.floor(position.y) + 1;
  }

  /** Puts it back where it began. */
  respawn(): void {
    this.controller.cancel();
    this.teleport(this.spawnPoint);
    this.liftClear();
  }
}

import type { BodyOptions } from '@mobwise/mob-physics';
import type { MobPreset } from '@mobwise/nav-core';
import type { ControllerOptions } from '@mobwise/nav-system';
import type { Entity, Point } from '@mobwise/world-core';
import type { Brain } from './brain';

/** Whatever is left out is the preset's, or the game's for that type. */
export interface MobOptions {
  /** Default: the next whole number that no mob of the level has. */
  readonly id?: Entity['id'];
  /** What sensors know it as. Default: the preset's name. */
  readonly type?: string;
  /** With null it does only what the host tells its controller. */
  readonly brain?: Brain | null;
  /** In radians. Default 0, which faces +z. */
  readonly yaw?: number;
  /** In half hearts. Each defaults to the other, if that is given and the game's figure would not do. */
  readonly health?: number;
  readonly maxHealth?: number;
  readonly attackDamage?: number;
  /** How far off it notices a target, in blocks. */
  readonly followRange?: number;
  /** In blocks a tick, from 0.01 to 2. */
  readonly speed?: number;
  /** A multiple of its size, from 1/16 to 16. A baby is 0.5. */
  readonly scale?: number;
  /** The ready brains stroll near it. */
  readonly home?: Point;
  /** Whom a wolf follows and defends. */
  readonly owner?: Entity;
  /** Another box or way of getting about than the preset's. With `speed` here, it moves as a player does. */
  readonly body?: Partial<Pick<BodyOptions, 'box' | 'mode' | 'speed' | 'speedAttribute'>>;
  /** Laid over what the preset and the brain give its controller. */
  readonly controller?: ControllerOptions;
}

/** Later layers win. A profile's costs and the capabilities are merged key by key. */
export function controllerOptionsOf(
  preset: MobPreset,
  ...layers: (ControllerOptions | undefined)[]
): ControllerOptions {
  let merged: ControllerOptions = { profile: preset.profile, capabilities: preset.capabilities };
  for (const layer of layers) {
    const { profile, capabilities } = layer ?? {};
    // Mobs that share the very same profile and capabilities share the planner's work on them.
    merged = {
      ...merged,
      ...layer,
      profile: profile
        ? { ...merged.profile, ...profile, costs: { ...merged.profile?.costs, ...profile.costs } }
        : merged.profile,
      capabilities: capabilities ? { ...merged.capabilities, ...capabilities } : merged.capabilities,
    };
  }
  return merged;
}

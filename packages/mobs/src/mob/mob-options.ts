import type { BodyOptions } from '@mobwise/mob-physics';
import { type MobPreset, MobTraversalProfile } from '@mobwise/nav-core';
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
  /** In half hearts. Default: `maxHealth`, which defaults to the game's, or to `health` if that is more. */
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

/** In blocks. It covers a melee and most strolls. */
const DIRECT_RANGE = 12;

/** A part of a profile is merged cost by cost. A whole one, as a preset has, takes the place of the base. */
function layOver(base: ControllerOptions, layer: ControllerOptions | undefined): ControllerOptions {
  if (layer === undefined) return base;
  const { profile, capabilities } = layer;
  const isWhole = profile?.costs !== undefined && profile.blockTerrain !== undefined && profile.floats !== undefined;
  return {
    ...base,
    ...layer,
    profile:
      profile === undefined
        ? base.profile
        : isWhole
          ? profile
          : MobTraversalProfile.derive(base.profile as MobTraversalProfile, profile),
    capabilities: { ...base.capabilities, ...capabilities },
  };
}

/** Mobs of one preset and brain share one profile, which lets them share the planner's work on it. */
const optionsByBrain = new WeakMap<Brain, Map<MobPreset, ControllerOptions>>();

/** The preset's options, under the brain's, under the mob's own. */
export function controllerOptionsOf(preset: MobPreset, { brain, controller }: MobOptions): ControllerOptions {
  const plain = { profile: preset.profile, capabilities: preset.capabilities, directRange: DIRECT_RANGE };
  if (brain?.controller === undefined) return layOver(plain, controller);
  const byPreset = optionsByBrain.get(brain) ?? new Map<MobPreset, ControllerOptions>();
  const shared = byPreset.get(preset) ?? layOver(plain, brain.controller);
  optionsByBrain.set(brain, byPreset.set(preset, shared));
  return layOver(shared, controller);
}

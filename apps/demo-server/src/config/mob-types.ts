import { MOB_NAMES, mobPreset } from '@mobwise/nav-core';
import type { NavigationMode } from '@mobwise/world-core';
import type { MobType } from '../core/mob-type';

/** What a config may change about a mob. */
export interface MobTraits {
  readonly width?: number;
  readonly height?: number;
  readonly speed?: number;
  readonly mode?: NavigationMode;
  readonly sight?: number;
  /** Gates and trapdoors too. */
  readonly openDoors?: boolean;
  readonly climb?: boolean;
  readonly jumpGap?: number;
}

export function vanillaMob(name: string): MobType {
  return { name, speed: 0.2, sight: 14, traversal: mobPreset(name) };
}

export function deriveMob(name: string, base: MobType, traits: MobTraits): MobType {
  const { box, mode, profile, capabilities } = base.traversal;
  const { openDoors, climb = capabilities.climb, jumpGap = capabilities.jumpGap } = traits;
  const doors = openDoors === undefined ? {} : { openDoors, openGates: openDoors, openTrapdoors: openDoors };
  return {
    name,
    speed: traits.speed ?? base.speed,
    sight: traits.sight ?? base.sight,
    traversal: {
      box: { width: traits.width ?? box.width, height: traits.height ?? box.height },
      mode: traits.mode ?? mode,
      profile,
      capabilities: { ...capabilities, ...doors, climb, jumpGap },
    },
  };
}

export const GUARD: MobType = deriveMob('guard', vanillaMob('villager'), { openDoors: true, climb: true });
export const INTRUDER: MobType = deriveMob('intruder', GUARD, { speed: 0.22 });

/** The mobs on offer to the route probe, chosen to show each way of getting about. */
export const SHOWCASE_MOBS: readonly MobType[] = [
  GUARD,
  ...['zombie', 'player', 'chicken', 'iron_golem', 'spider', 'bee', 'cod', 'dolphin', 'turtle'].map(vanillaMob),
];

export function builtInMob(name: string): MobType | undefined {
  return SHOWCASE_MOBS.find((mob) => mob.name === name) ?? (MOB_NAMES.includes(name) ? vanillaMob(name) : undefined);
}

const WAYS: Readonly<Record<NavigationMode, string>> = {
  GROUND: 'walks',
  WATER: 'swims',
  FLYING: 'flies',
  AMPHIBIOUS: 'walks and dives',
  WALL_CLIMBER: 'walks up walls',
};

/** Such as "0.6 x 1.95; walks, opens doors". */
export function describeMob({ traversal: { box, mode, capabilities, profile } }: MobType): string {
  const abilities = [
    WAYS[mode],
    capabilities.openDoors && 'opens doors',
    capabilities.climb && 'climbs ladders',
    capabilities.jumpGap > 0 && 'jumps gaps',
    profile.breaches && 'leaps',
  ];
  return `${box.width} x ${box.height}; ${abilities.filter(Boolean).join(', ')}`;
}

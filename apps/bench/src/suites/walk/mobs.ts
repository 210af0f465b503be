import { type MobPreset, MobTraversalProfile, mobPreset } from '@mobwise/nav-core';

export interface WalkMob extends MobPreset {
  /** Blocks a tick. */
  readonly speed: number;
  /** For one that moves as the game's mobs do, and not as a player. `speed` is then what that comes to. */
  readonly speedAttribute?: number;
}

const ALL_ABILITIES = { openDoors: true, openGates: true, openTrapdoors: true, climb: true, jumpGap: 2 };

function vary(name: string, capabilities: Partial<MobPreset['capabilities']> = {}, speed = 0.2159): WalkMob {
  const preset = mobPreset(name);
  // The game lets monsters cross fire to save a detour. Here harm is a fault, so no route may choose it.
  const profile = MobTraversalProfile.derive(preset.profile, { costs: { FIRE: -1 } });
  return { ...preset, profile, capabilities: { ...preset.capabilities, ...capabilities }, speed };
}

/** A current is three times as strong as a mob's swimming, so a route through one could be no promise. */
function asMob(mob: WalkMob, speedAttribute: number): WalkMob {
  const profile = MobTraversalProfile.derive(mob.profile, { costs: { CURRENT: -1 } });
  return { ...mob, profile, speedAttribute, speed: 2.159 * speedAttribute ** 2 };
}

const dolphin = vary('dolphin', {}, 0.3);

/** The bodies that walk the benchmark: from 0.4 to 1.4 blocks wide, 0.3 to 2.9 tall, and in every mode. */
export const MOBS: Readonly<Record<string, WalkMob>> = {
  zombie: vary('zombie'),
  husk: asMob(vary('husk'), 0.23),
  vindicator: asMob(vary('vindicator', ALL_ABILITIES), 0.35),
  villager: vary('villager', {}, 0.18),
  player: vary('player'),
  guard: vary('pillager', ALL_ABILITIES),
  skeleton: vary('skeleton', ALL_ABILITIES, 0.25),
  athlete: vary('player', { jumpGap: 3, maxFall: 5 }),
  chicken: vary('chicken', { climb: true, jumpGap: 1 }, 0.12),
  wolf: vary('wolf', { jumpGap: 2 }, 0.35),
  cow: vary('cow', { openGates: true }, 0.15),
  enderman: vary('enderman', {}, 0.3),
  golem: vary('iron_golem', { openDoors: true }),
  spider: vary('spider'),
  caveSpider: vary('cave_spider', { ceilings: true }),
  axolotl: vary('axolotl'),
  drowned: vary('drowned'),
  parrot: vary('parrot'),
  cod: vary('cod', {}, 0.15),
  // By default a dolphin leaps only where it must, which real seas hardly ever ask of it.
  dolphin: { ...dolphin, profile: MobTraversalProfile.derive(dolphin.profile, { costs: { WATER: 1, BREACH: 0 } }) },
};

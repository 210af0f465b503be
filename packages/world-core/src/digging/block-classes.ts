// The kinds of block that matter to digging and placing, by their names without the namespace.

/** Falls when there is nothing under it. */
export const FALLS: RegExp =
  /^((red_|suspicious_)?sand|(suspicious_)?gravel|.*_concrete_powder|.*anvil|dragon_egg|pointed_dripstone|scaffolding)$/;

/** Gives way to a block that is placed in its cell, as water and lava also do. */
export const REPLACEABLE: RegExp =
  /^((cave_|void_)?air|(short|tall)_(dry_)?grass|(large_)?fern|(dead_)?bush|(crimson|warped|hanging)_roots|nether_sprouts|leaf_litter|glow_lichen)$/;

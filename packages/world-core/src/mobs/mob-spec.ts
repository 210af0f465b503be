import type { BoundingBox } from '../geometry/point';

/** How a mob gets about. */
export const NavigationMode = {
  GROUND: 'GROUND',
  WATER: 'WATER',
  FLYING: 'FLYING',
  AMPHIBIOUS: 'AMPHIBIOUS',
  WALL_CLIMBER: 'WALL_CLIMBER',
} as const;
export type NavigationMode = (typeof NavigationMode)[keyof typeof NavigationMode];

/** What a mob's body can do. Physics moves by it, and a controller plans within it. */
export interface MobSpec {
  readonly box: BoundingBox;
  readonly mode: NavigationMode;
  /** Top speed on level ground, in blocks a tick. */
  readonly speed: number;
  /**
   * The game's movement speed attribute, for a body that moves as a mob does. The game scales a mob's every push by it,
   * so a mob is far slower than a player in the air and in water. Without it, the body moves as a player does.
   */
  readonly speedAttribute?: number | undefined;
  /** Whether the surface of lava is a floor to it, as to a strider. */
  readonly walksOnLava?: boolean | undefined;
  /** The highest rise that it walks up without jumping, in blocks. */
  readonly stepHeight: number;
  /** The highest rise that it jumps onto, in blocks. */
  readonly jumpHeight: number;
}

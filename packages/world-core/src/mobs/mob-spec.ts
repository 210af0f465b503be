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
  /** The highest rise that it walks up without jumping, in blocks. */
  readonly stepHeight: number;
  /** The highest rise that it jumps onto, in blocks. */
  readonly jumpHeight: number;
}

import type { BoundingBox, Point } from '../geometry/point';

/** Anything that can be sensed. A host's own objects will do, if they have these fields. */
export interface Entity {
  readonly id: number | string;
  /** With or without the `minecraft:` namespace. It does not change. */
  readonly type: string;
  /** The centre of its feet. Live: it may change in place, so copy it to keep it. */
  readonly position: Point;
  /** In blocks a tick. Live, like `position`. */
  readonly velocity: Point;
  readonly box: BoundingBox;
  readonly alive: boolean;
  /** Above its feet, in blocks. Default 85% of its height. */
  readonly eyeHeight?: number;
  readonly health?: number;
  readonly maxHealth?: number;
  /** A player's: `survival`, `creative`, `adventure` or `spectator` in either case, or the game's 0-3 for those. */
  readonly gameMode?: string | number;
  readonly baby?: boolean;
}

/** How sensors find entities. `EntityIndex` is one; a host that has a spatial index of its own can offer that. */
export interface EntityQuery<E extends Entity = Entity> {
  /**
   * The entities whose position is at most `range` blocks from `centre`, in any order. The last two arguments only
   * save work, and may be ignored: `out` is an empty array to fill and return, and `types` are the only ones wanted.
   */
  within(centre: Point, range: number, out?: E[], types?: readonly string[]): readonly E[];
  /** Whether the entity is still in the level. Without this, only death ends a target's existence. */
  has?(entity: E): boolean;
}

const VANILLA_NAMESPACE = 'minecraft:';

/** Both ways to write an entity type, so that a hot loop can compare without slicing. A mod's type has one. */
export function spellingsOf(type: string): string[] {
  if (type.startsWith(VANILLA_NAMESPACE)) return [type.slice(VANILLA_NAMESPACE.length), type];
  return type.includes(':') ? [type] : [type, VANILLA_NAMESPACE + type];
}

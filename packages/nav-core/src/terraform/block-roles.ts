import {
  FALLS,
  propertyOf,
  REPLACEABLE,
  SHAPE_OF_STATE,
  SHAPES,
  TRAITS_OF_STATE,
  Trait,
  UNLOADED,
  VANILLA_BLOCKS,
} from '@mobwise/world-core/internal';

/** What a block state means to a mob that digs and places, as bits. */
export const Role = {
  /** A body passes through it unharmed, so it need not be dug. */
  PASSABLE: 1 << 0,
  /** Its top is whole and level with the top of its cell. */
  FLOOR: 1 << 1,
  /** A block can be placed against its sides and its top. */
  CLICKABLE: 1 << 2,
  /** A block can be placed in its cell. */
  REPLACEABLE: 1 << 3,
  FALLS: 1 << 4,
  /** Leaves water behind when it is dug. */
  MELTS: 1 << 5,
  /** Drops off when the block that it stands on or hangs from is dug. */
  ATTACHED: 1 << 6,
} as const;

const MELTS = /^(frosted_)?ice$/;
const ATTACHED_SHAPE = /(_door|_carpet|lantern|candle|cake|repeater|comparator|^ladder|^snow|^cactus|^potted_.*)$/;
const NOT_CLICKABLE = Trait.TALL | Trait.DOOR | Trait.TRAPDOOR | Trait.PAD | Trait.CLIMBABLE | Trait.UNLOADED;

/** The height of the highest box that covers the whole cell, or 0 if none does. */
function wholeTopOf(boxes: Float64Array): number {
  let top = 0;
  for (let at = 0; at < boxes.length; at += 6) {
    const isWhole = boxes[at] === 0 && boxes[at + 2] === 0 && boxes[at + 3] === 1 && boxes[at + 5] === 1;
    if (isWhole) top = Math.max(top, boxes[at + 4]!);
  }
  return top;
}

function classify(): Uint8Array {
  const roles = new Uint8Array(UNLOADED + 1);
  const tops = SHAPES.map(wholeTopOf);
  for (const { name, firstState, stateCount } of VANILLA_BLOCKS) {
    const named = (FALLS.test(name) ? Role.FALLS : 0) | (MELTS.test(name) ? Role.MELTS : 0);
    const isFluid = name === 'water' || name === 'lava';
    const [isReplaceable, hasAttachedShape] = [REPLACEABLE.test(name), ATTACHED_SHAPE.test(name)];
    for (let state = firstState; state < firstState + stateCount; state++) {
      const traits = TRAITS_OF_STATE[state]!;
      const top = traits & NOT_CLICKABLE ? 0 : tops[SHAPE_OF_STATE[state]!]!;
      const isPassable = (traits & ~Trait.RAIL) === 0;
      // A block in flowing fluid would turn the flow somewhere else, so only a source gives way.
      const givesWay = isFluid ? propertyOf(state, 'level') === '0' : isPassable && (isReplaceable || name === 'snow');
      const isAttached = traits & Trait.SHAPE ? hasAttachedShape : !isFluid && !name.endsWith('air');
      roles[state] =
        named |
        (isPassable ? Role.PASSABLE : 0) |
        (top === 1 ? Role.FLOOR : 0) |
        (top >= 0.5 ? Role.CLICKABLE : 0) |
        (givesWay ? Role.REPLACEABLE : 0) |
        (isAttached ? Role.ATTACHED : 0);
    }
  }
  return roles;
}

let roles: Uint8Array | undefined;

/** `Role` bits by state. The table is made on first use, so programs that never dig do not wait for it. */
export function rolesOfStates(): Uint8Array {
  roles ??= classify();
  return roles;
}

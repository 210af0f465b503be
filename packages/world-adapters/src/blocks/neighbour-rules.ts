import { type BlockProperties, blockOfState, propertyOf, TRAITS_OF_STATE, Trait } from '@mobwise/world-core/internal';

/** The vanilla state at an offset from the block in question. */
export type Neighbours = (dx: number, dy: number, dz: number) => number;

/** The properties that the game, before 1.13, did not store for a block but worked out from its neighbours. */
export type NeighbourRule = (state: number, around: Neighbours) => BlockProperties;

/** Clockwise from above. A side is an index into these. */
const SIDE_NAMES = ['north', 'east', 'south', 'west'];
const STEP_X = [0, 1, 0, -1] as const;
const STEP_Z = [-1, 0, 1, 0] as const;

const clockwise = (side: number): number => (side + 1) & 3;
const opposite = (side: number): number => (side + 2) & 3;
const anticlockwise = (side: number): number => (side + 3) & 3;
const nameOf = (state: number): string => blockOfState(state).name;
const facingOf = (state: number): number => SIDE_NAMES.indexOf(propertyOf(state, 'facing')!);
const beside = (around: Neighbours, side: number): number => around(STEP_X[side]!, 0, STEP_Z[side]!);

/** Whole cubes that nothing joins on to. Fences and walls also pass over glass. */
const UNJOINABLE =
  /(leaves|shulker_box|pumpkin|piston)$|^(barrier|beacon|glowstone|ice|jack_o_lantern|melon|sea_lantern)$/;
const PANE = /(_pane|^iron_bars)$/;

function stairShape(state: number, around: Neighbours): string {
  const facing = facingOf(state);
  const facingOfStairsAt = (side: number): number | undefined => {
    const other = beside(around, side);
    const isLevel = nameOf(other).endsWith('_stairs') && propertyOf(other, 'half') === propertyOf(state, 'half');
    return isLevel ? facingOf(other) : undefined;
  };
  const isAcross = (other: number | undefined): other is number => other !== undefined && ((other ^ facing) & 1) === 1;
  const hand = (other: number): string => (other === anticlockwise(facing) ? 'left' : 'right');

  // A corner forms against stairs that lie across, unless it would break a straight flight.
  const behind = facingOfStairsAt(facing);
  if (isAcross(behind) && facingOfStairsAt(opposite(behind)) !== facing) return `outer_${hand(behind)}`;
  const inFront = facingOfStairsAt(opposite(facing));
  if (isAcross(inFront) && facingOfStairsAt(inFront) !== facing) return `inner_${hand(inFront)}`;
  return 'straight';
}

/** Whether the neighbour on that side turns a whole face towards the block. */
function meetsWholeFace(around: Neighbours, side: number): boolean {
  const other = beside(around, side);
  const name = nameOf(other);
  if (!name.endsWith('_stairs')) {
    const isCube = (TRAITS_OF_STATE[other]! & (Trait.CUBE | Trait.UNLOADED)) === Trait.CUBE;
    return (isCube && !UNJOINABLE.test(name)) || name === 'soul_sand';
  }
  const shape = stairShape(other, (dx, dy, dz) => around(dx + STEP_X[side]!, dy, dz + STEP_Z[side]!));
  const back = facingOf(other);
  if (back === opposite(side)) return !shape.startsWith('outer');
  return shape === 'inner_left'
    ? anticlockwise(back) === opposite(side)
    : shape === 'inner_right' && clockwise(back) === opposite(side);
}

/** What fences and walls both join, besides their own kind. */
function holdsRail(around: Neighbours, side: number): boolean {
  const other = beside(around, side);
  if (TRAITS_OF_STATE[other]! & Trait.GATE) return ((facingOf(other) ^ side) & 1) === 1;
  return !nameOf(other).endsWith('glass') && meetsWholeFace(around, side);
}

function bySide(value: (side: number) => boolean | string): BlockProperties {
  return Object.fromEntries(SIDE_NAMES.map((name, side) => [name, String(value(side))]));
}

const stairs: NeighbourRule = (state, around) => ({ shape: stairShape(state, around) });

const fence: NeighbourRule = (state, around) => {
  const isNether = (other: number): boolean => nameOf(other) === 'nether_brick_fence';
  const isSameKind = (other: number): boolean =>
    nameOf(other).endsWith('_fence') && isNether(other) === isNether(state);
  return bySide((side) => isSameKind(beside(around, side)) || holdsRail(around, side));
};

const wall: NeighbourRule = (_state, around) => {
  const sides = bySide((side) =>
    nameOf(beside(around, side)).endsWith('_wall') || holdsRail(around, side) ? 'low' : 'none',
  );
  const isStraight = sides.north === sides.south && sides.east === sides.west && sides.north !== sides.east;
  return { ...sides, up: String(!isStraight || nameOf(around(0, 1, 0)) !== 'air') };
};

const pane: NeighbourRule = (_state, around) =>
  bySide((side) => PANE.test(nameOf(beside(around, side))) || meetsWholeFace(around, side));

const gate: NeighbourRule = (state, around) => {
  const posts = [clockwise(facingOf(state)), anticlockwise(facingOf(state))];
  return { in_wall: String(posts.some((side) => nameOf(beside(around, side)).endsWith('_wall'))) };
};

/** The lower half stored the facing and whether it is open, and the upper half the hinge and the power. */
const door: NeighbourRule = (state, around) => {
  const isLower = propertyOf(state, 'half') === 'lower';
  const other = around(0, isLower ? 1 : -1, 0);
  if (nameOf(other) !== nameOf(state) || propertyOf(other, 'half') === propertyOf(state, 'half')) return {};
  const borrowed = isLower ? ['hinge', 'powered'] : ['facing', 'open'];
  return Object.fromEntries(borrowed.map((property) => [property, propertyOf(other, property)!]));
};

const chest: NeighbourRule = (state, around) => {
  const facing = facingOf(state);
  const pairsWith = (other: number): boolean => nameOf(other) === nameOf(state) && facingOf(other) === facing;
  if (pairsWith(beside(around, clockwise(facing)))) return { type: 'left' };
  return { type: pairsWith(beside(around, anticlockwise(facing))) ? 'right' : 'single' };
};

const chorusPlant: NeighbourRule = (_state, around) => {
  const isChorus = (other: number): boolean => nameOf(other).startsWith('chorus_');
  const below = around(0, -1, 0);
  return {
    ...bySide((side) => isChorus(beside(around, side))),
    up: String(isChorus(around(0, 1, 0))),
    down: String(isChorus(below) || nameOf(below) === 'end_stone'),
  };
};

/** By block name. They follow 1.12, the last version that needed them. */
export const NEIGHBOUR_RULES: readonly (readonly [RegExp, NeighbourRule])[] = [
  [/_stairs$/, stairs],
  [/_fence$/, fence],
  [/_wall$/, wall],
  [PANE, pane],
  [/_fence_gate$/, gate],
  [/_door$/, door],
  [/^(trapped_)?chest$/, chest],
  [/^chorus_plant$/, chorusPlant],
];

import type { EntityView } from '@mobwise/protocol';

/** One box of a figure that is 16 units wide and high, stands on the origin and faces +z. */
export interface Limb {
  readonly size: readonly [number, number, number];
  /** The middle of its top face, about which it swings. */
  readonly at: readonly [number, number, number];
  /** Left out, it wears the colour of the entity's activity. */
  readonly colour?: number;
  /** How far it swings with each stride, and which way. */
  readonly swing?: number;
  /** For a part of the head: the point about which it turns. */
  readonly neck?: { readonly y: number; readonly z: number };
}

const SKIN = 0xe9b48c;
const DARK = 0x2a3040;
const ROTTEN = 0x4c8a3a;
const BONE = 0xdcdcd2;
const MOSS = 0x59c94a;
const ROBE = 0x80552f;
const IRON = 0xcfc6bb;
const CHITIN = 0x3a302c;
const FUR = 0xd9d6d4;

function pair({ at: [x, y, z], swing = 0, ...limb }: Limb): Limb[] {
  return [1, -1].map((side) => ({ ...limb, at: [x * side, y, z], swing: swing * side }));
}

function head(y: number, z: number, parts: readonly Limb[]): Limb[] {
  return parts.map((part) => ({ ...part, neck: { y, z } }));
}

export const FIGURES = {
  biped: [
    ...head(11.6, 0, [
      { size: [14, 2, 14], at: [0, 16, 0] },
      { size: [12, 2.4, 12], at: [0, 14, 0], colour: SKIN },
      ...pair({ size: [2.2, 0.7, 1], at: [2.8, 13.5, 6], colour: DARK }),
    ]),
    { size: [13, 6, 8], at: [0, 11.6, 0] },
    ...pair({ size: [5, 5.5, 6], at: [9, 11.4, 0], swing: -1 }),
    ...pair({ size: [6, 5.8, 6.5], at: [3.2, 5.8, 0], colour: DARK, swing: 1 }),
  ],
  zombie: [
    ...head(12, 0, [
      { size: [13, 4, 13], at: [0, 16, 0], colour: ROTTEN },
      ...pair({ size: [3, 0.7, 1], at: [3.2, 14.2, 6.5], colour: 0x0b0b0b }),
    ]),
    { size: [13, 6, 7], at: [0, 12, 0], colour: 0x1fa5a8 },
    ...pair({ size: [5, 1.8, 19], at: [9, 11.8, 7], colour: ROTTEN }),
    ...pair({ size: [6, 6, 6.5], at: [3.2, 6, 0], colour: 0x463a9c, swing: 1 }),
  ],
  skeleton: [
    ...head(12, 0, [
      { size: [13, 4, 13], at: [0, 16, 0], colour: BONE },
      ...pair({ size: [3.4, 1, 1], at: [3.2, 14.4, 6.5], colour: DARK }),
    ]),
    { size: [11, 6, 5], at: [0, 12, 0], colour: 0xa9a9a2 },
    ...pair({ size: [3, 1, 17], at: [6.5, 11.6, 7], colour: BONE }),
    { size: [2, 7, 2], at: [4, 14.5, 16], colour: ROBE },
    ...pair({ size: [3, 6, 3], at: [3.2, 6, 0], colour: BONE, swing: 1 }),
  ],
  creeper: [
    ...head(11.4, 0, [
      { size: [13, 4.6, 13], at: [0, 16, 0], colour: MOSS },
      ...pair({ size: [3.2, 1.2, 1], at: [3.2, 14.8, 6.5], colour: 0x0b0b0b }),
      { size: [5, 1.8, 1], at: [0, 13.5, 6.5], colour: 0x0b0b0b },
    ]),
    { size: [12, 8, 6], at: [0, 11.4, 0], colour: 0x3fa535 },
    ...pair({ size: [6, 3.4, 6], at: [3.2, 3.4, 6], colour: MOSS, swing: 1 }),
    ...pair({ size: [6, 3.4, 6], at: [3.2, 3.4, -6], colour: MOSS, swing: -1 }),
  ],
  villager: [
    ...head(11.4, 0, [
      { size: [13, 4.6, 13], at: [0, 16, 0], colour: 0xc99a76 },
      ...pair({ size: [2.4, 0.6, 1], at: [3.2, 14, 6.5], colour: 0x1c7a35 }),
      { size: [3.2, 2.2, 3.5], at: [0, 13.2, 8], colour: 0xb07a58 },
    ]),
    { size: [14, 9, 10], at: [0, 11.4, 0], colour: ROBE },
    { size: [22, 2.2, 7], at: [0, 9.8, 6], colour: 0x6a4424 },
    ...pair({ size: [6, 3, 6.5], at: [3.2, 3, 0], colour: DARK, swing: 1 }),
  ],
  golem: [
    ...head(12.8, 2, [
      { size: [5.5, 3.4, 5.5], at: [0, 16, 2], colour: IRON },
      ...pair({ size: [1, 0.5, 0.5], at: [1.4, 14.8, 4.8], colour: 0xa81c1c }),
      { size: [1.4, 1.4, 1.4], at: [0, 14, 5.4], colour: 0x9c8572 },
    ]),
    { size: [13, 4.4, 8], at: [0, 12.8, 0], colour: IRON },
    { size: [7, 2.4, 5], at: [0, 8.4, 0], colour: 0x6f9a52 },
    ...pair({ size: [3, 10.5, 4], at: [8, 12.6, 0], colour: 0xb9aea1, swing: -0.3 }),
    ...pair({ size: [4, 6, 4], at: [3, 6, 0], colour: IRON, swing: 0.5 }),
  ],
  spider: [
    { size: [7, 9, 9], at: [0, 14, -5], colour: CHITIN },
    ...head(9, 0, [
      { size: [5.5, 8, 8], at: [0, 13, 3.5], colour: 0x4a3d37 },
      ...pair({ size: [1.4, 2, 0.5], at: [1.4, 11, 7.6], colour: 0xe01818 }),
    ]),
    ...[-3, -1, 1, 3].flatMap((z, leg) => [
      ...pair({ size: [7, 1.6, 0.9], at: [6, 10, z * 1.3], colour: CHITIN }),
      ...pair({ size: [0.9, 9, 0.9], at: [9.4, 9, z * 1.3], colour: CHITIN, swing: leg % 2 === 0 ? 0.2 : -0.2 }),
    ]),
  ],
  wolf: [
    { size: [10, 7, 22], at: [0, 14, -2], colour: FUR },
    ...head(12, 9, [
      { size: [10, 7, 7], at: [0, 16, 12], colour: FUR },
      { size: [5, 3, 6], at: [0, 12.4, 18], colour: 0xb39a86 },
      ...pair({ size: [3, 2.4, 2], at: [3.4, 18.4, 10], colour: 0x8a8684 }),
    ]),
    { size: [3, 2.4, 11], at: [0, 14, -18], colour: FUR },
    ...pair({ size: [3, 8, 3], at: [3, 8, 6], colour: FUR, swing: 1 }),
    ...pair({ size: [3, 8, 3], at: [3, 8, -10], colour: FUR, swing: -1 }),
  ],
  beast: [
    { size: [11, 8, 14], at: [0, 14, -2] },
    ...head(12, 4, [
      { size: [8, 7, 6], at: [0, 16, 7] },
      ...pair({ size: [1.6, 1.6, 1], at: [2, 14, 10], colour: DARK }),
    ]),
    ...pair({ size: [3, 7, 3], at: [5, 7, 3], colour: DARK, swing: 1 }),
    ...pair({ size: [3, 7, 3], at: [5, 7, -7], colour: DARK, swing: -1 }),
  ],
  /** Wings or fins. */
  glider: [
    { size: [9, 10, 18], at: [0, 13, 1] },
    { size: [10, 2, 6], at: [0, 9, -11], colour: 0xffffff },
    ...pair({ size: [1.6, 2.4, 1], at: [2.6, 11, 10], colour: DARK }),
    ...pair({ size: [9, 1.2, 8], at: [9, 12, 1], colour: 0xffffff, swing: 0.3 }),
  ],
} satisfies Record<string, readonly Limb[]>;

export type Figure = keyof typeof FIGURES;

const FIGURES_BY_TYPE: readonly (readonly [RegExp, Figure])[] = [
  [/^(bee|bat|parrot|allay|vex|phantom|dolphin|cod|salmon|axolotl|.*fish|.*squid)$/, 'glider'],
  [/^(zombie|zombie_villager|husk|drowned)$/, 'zombie'],
  [/^(.*skeleton|stray|bogged)$/, 'skeleton'],
  [/^creeper$/, 'creeper'],
  [/^(villager|wandering_trader)$/, 'villager'],
  [/^iron_golem$/, 'golem'],
  [/spider$/, 'spider'],
  [/^wolf$/, 'wolf'],
];

/** A type with no figure of its own, as guards are, stands on two legs or four by its proportions. */
export function figureOf({ type, width, height }: EntityView): Figure {
  return FIGURES_BY_TYPE.find(([pattern]) => pattern.test(type))?.[1] ?? (height > width * 1.6 ? 'biped' : 'beast');
}

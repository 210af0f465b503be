import { requireChoice } from '@mobwise/world-core/internal';

/** A part of an agent that only one action at a time may use. */
export const Control = { MOVE: 'MOVE', LOOK: 'LOOK', JUMP: 'JUMP' } as const;
export type Control = (typeof Control)[keyof typeof Control];

const CONTROLS = Object.values(Control);

/** A set of controls has one bit for each. */
export const ALL_CONTROLS: number = (1 << CONTROLS.length) - 1;

/** An action that claims nothing takes everything. */
export function controlSetOf(claims: readonly Control[] = []): number {
  if (!Array.isArray(claims)) throw new TypeError('claims must be an array of MOVE, LOOK and JUMP');
  const bits = claims.map((claim) => 1 << CONTROLS.indexOf(requireChoice('claims', claim, CONTROLS)));
  return bits.reduce((set, bit) => set | bit, 0) || ALL_CONTROLS;
}

export function controlsIn(set: number): Control[] {
  return CONTROLS.filter((_, index) => set & (1 << index));
}

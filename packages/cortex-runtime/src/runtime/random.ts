import { hashOfId } from '@mobwise/cortex-sensing/internal';
import type { Entity } from '@mobwise/world-core';

/** MurmurHash3's finaliser: every bit of the input reaches every bit of the output. */
function scramble(bits: number): number {
  const once = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/** The number at one place in an agent's random stream, in [0, 1). */
export function randomAt(seed: number, id: Entity['id'], draw: number): number {
  return (scramble(scramble(scramble(seed) + hashOfId(id)) + Math.imul(draw, 0x9e3779b9)) >>> 0) / 2 ** 32;
}

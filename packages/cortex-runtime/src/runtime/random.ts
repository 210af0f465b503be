import { hashOfId } from '@mobwise/cortex-sensing/internal';
import type { Entity, SeededRandom } from '@mobwise/world-core';
import { randomFrom, scramble } from '@mobwise/world-core/internal';

/** An agent's own random numbers: agents that share a seed still differ from each other. */
export function randomOfAgent(seed: number, id: Entity['id']): SeededRandom {
  return randomFrom(scramble(scramble(seed) + hashOfId(id)));
}

import { HARMLESS_FALL, TRAMPLING_VOLUME } from '@mobwise/world-core/internal';
import { LANDING_TERRAIN, TerrainBit } from '../profiles/terrain';
import type { AgentType } from '../space/agent-type';
import { heightOf } from '../space/levels';
import { Move } from './move';

/** A stalagmite adds two blocks to a fall, and a fall of three is safe. */
const HARMLESS_ON_STALAGMITE = 1;

/** The terrain of a move that gains `rise` levels, less the `LANDING_TERRAIN` on which it comes down too gently to matter. */
export function terrainOfLanding(agent: AgentType, terrain: number, move: number, rise: number): number {
  const gained = heightOf(rise);
  const hops = move === Move.JUMP || move === Move.STEP_UP;
  const comesDown = hops || move === Move.FALL || move === Move.WALK;
  const fall = comesDown ? (hops ? agent.capabilities.jumpHeight : 0) - gained : 0;
  const tramples = fall > HARMLESS_FALL && agent.width ** 2 * agent.height > TRAMPLING_VOLUME;
  const felt = (tramples ? TerrainBit.FARMLAND : 0) | (fall > HARMLESS_ON_STALAGMITE ? TerrainBit.STALAGMITE : 0);
  return terrain & (felt | ~LANDING_TERRAIN);
}

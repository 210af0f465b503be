import type { Space } from '../space/space';
import { Climbing } from './climbing';
import { Diving } from './diving';
import { FreeMoves } from './free-moves';
import { GapJumps } from './gap-jumps';
import { LeafSteps } from './leaf-steps';
import type { MoveSource } from './move';
import { ShapedSteps } from './shaped-steps';
import { Walking } from './walking';
import { WaterDrops } from './water-drops';

/** A walker's sources that, besides `Walking`, can have a move from plain ground. Every other needs water or a shape. */
export function leapSourcesOf(space: Space, shaped: ShapedSteps = new ShapedSteps(space)): MoveSource[] {
  const { jumpGap, maxFallIntoWater, capabilities } = space.agent;
  const sources: MoveSource[] = [];
  if (jumpGap > 0) sources.push(new GapJumps(space, shaped));
  if (maxFallIntoWater > capabilities.maxFall) sources.push(new WaterDrops(space));
  return sources;
}

/** The move sources of an agent type. Modes differ only in which sources they have. */
export function moveSourcesOf(space: Space): MoveSource[] {
  const { agent } = space;
  const sources: MoveSource[] = [];
  if (agent.walks) {
    const shaped = new ShapedSteps(space);
    sources.push(new Walking(space, shaped));
    if (agent.climbsLadders || agent.climbsWalls || agent.capabilities.openTrapdoors)
      sources.push(new Climbing(space, shaped));
    sources.push(...leapSourcesOf(space, shaped));
    if (agent.shuts !== 0) sources.push(new LeafSteps(space, shaped));
    if (agent.divesOnBreath) sources.push(new Diving(space));
  }
  if (agent.dives || !agent.walks) sources.push(new FreeMoves(space));
  return sources;
}

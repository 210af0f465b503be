import type { Space } from '../space/space';
import { Climbing } from './climbing';
import { FreeMoves } from './free-moves';
import { GapJumps } from './gap-jumps';
import type { MoveSource } from './move';
import { ShapedSteps } from './shaped-steps';
import { Walking } from './walking';

/** The families of moves that a kind of body has. This is all that differs between modes. */
export function repertoireOf(space: Space): MoveSource[] {
  const { kind } = space;
  const sources: MoveSource[] = [];
  if (kind.walks) {
    const shaped = new ShapedSteps(space);
    sources.push(new Walking(space, shaped));
    if (kind.climbsLadders || kind.climbsWalls || kind.capabilities.openTrapdoors)
      sources.push(new Climbing(space, shaped));
    if (kind.jumpGap > 0) sources.push(new GapJumps(space, shaped));
  }
  if (kind.dives || !kind.walks) sources.push(new FreeMoves(space));
  return sources;
}

import type { BoundingBox, NavigationMode } from '@mobwise/world-core';
import type { BlockReader } from '@mobwise/world-core/internal';
import type { GroundCapabilities } from '../profiles/capabilities';
import type { MobTraversalProfile } from '../profiles/profile';
import { HARMFUL_TERRAIN, TerrainBit } from '../profiles/terrain';
import { costTableOf } from '../profiles/terrain-cost-table';
import type { PathNode } from '../results/path-result';
import { AgentType } from './agent-type';
import { Columns } from './columns';
import { levelOf } from './levels';
import { TerrainSurvey } from './terrain-survey';

interface Traveller {
  readonly mode: NavigationMode;
  readonly profile: MobTraversalProfile;
  readonly capabilities: GroundCapabilities;
}

/** Returns a test of whether a mob could wait at a node of its route, and not burn, freeze, drown or drop. */
export function safeStopTest(
  blocks: BlockReader,
  box: BoundingBox,
  { mode, profile, capabilities }: Traveller,
): (node: PathNode) => boolean {
  const agent = new AgentType(box, mode, capabilities, profile);
  const survey = new TerrainSurvey(blocks, new Columns(blocks), agent);
  const unsafe = (costTableOf(profile, mode).priced & HARMFUL_TERRAIN) | TerrainBit.UNDERWATER;
  const cornerOf = (centre: number): number => Math.round(centre - agent.span / 2) | 0;
  return ({ x, y, z, movement }) =>
    movement !== 'BREACH' && (survey.ofPlace(cornerOf(x), levelOf(y), cornerOf(z)) & unsafe) === 0;
}

import type { BoundingBox, NavigationMode, Point } from '@mobwise/world-core';
import type { BlockReader } from '@mobwise/world-core/internal';
import type { GroundCapabilities } from '../profiles/capabilities';
import type { MobTraversalProfile } from '../profiles/profile';
import type { PathNode } from '../results/path-result';
import { AgentType } from '../space/agent-type';
import { Space } from '../space/space';
import { OffCentreTrace } from './off-centre-trace';

/** The settings that decide where a mob fits. */
export interface FitSettings {
  readonly box: BoundingBox;
  readonly mode: NavigationMode;
  readonly capabilities: GroundCapabilities;
  readonly profile: MobTraversalProfile;
}

/**
 * The corners of a way from a route's first or last node to the point that snapped to it. A patch can bend round a post,
 * so the straight line may be blocked. Undefined if the point is not in the node's patch.
 */
export function cornersWithinPatch(
  blocks: BlockReader,
  settings: FitSettings,
  node: PathNode,
  point: Point,
): PathNode[] | undefined {
  const { box, mode, capabilities, profile } = settings;
  return new OffCentreTrace(new Space(blocks, new AgentType(box, mode, capabilities, profile))).cornersWithin(
    node,
    point,
  );
}

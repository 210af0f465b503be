import type { NavigationRequest } from './navigation-request';

/**
 * Whether a request's routes are shaped by costs that a follower cannot see in the blocks, so that it must keep to
 * their cells. Other terrain costs do not count: a shortcut never leaves open ground, water or air, nor nears a hazard.
 */
export function needsExactFollowing({
  influences,
  profile,
}: Partial<Pick<NavigationRequest, 'influences' | 'profile'>>): boolean {
  const hasOwnTerrain = Object.keys(profile?.blockTerrain ?? {}).length > 0;
  return (influences?.length ?? 0) > 0 || hasOwnTerrain || (profile?.costs?.WATER_BORDER ?? 0) !== 0;
}

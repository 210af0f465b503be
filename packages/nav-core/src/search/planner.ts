import type { BlockReader } from '@mobwise/world-core/internal';
import type { PlaceGraph } from '../graph/place-graph';
import { memoOf, type WorldMemo } from '../graph/world-memo';
import { resolveProfile } from '../profiles/profile';
import { type Tariff, tariffOf } from '../profiles/tariff';
import { resolveCapabilities } from '../request/capabilities';
import { resolveLimits } from '../request/limits';
import type { SearchRequest } from '../request/navigation-request';
import { SearchControl } from '../request/search-control';
import { failedResult, type PathResult } from '../results/path-result';
import { Interruption } from './interruption';
import { SEARCH_CEILING_BYTES, Search } from './search';

/** What a request says about its mob, apart from where it is and where it is going. */
export type MobSettings = Omit<SearchRequest, 'start' | 'goal'>;

const searches = new WeakMap<PlaceGraph, Search>();
const NEVER_INTERRUPTED = new Interruption(SearchControl.NONE);

export function interruptionOf(control: SearchControl | undefined): Interruption {
  return control == null || control === SearchControl.NONE ? NEVER_INTERRUPTED : new Interruption(control);
}

/** Brings the memo up to date and takes it for one piece of work, which must end with `memo.release()`. */
export function claimMemo(blocks: BlockReader): WorldMemo {
  const memo = memoOf(blocks);
  memo.claim();
  memo.catchUp();
  return memo;
}

export function searchFor(memo: WorldMemo, { box, mode = 'GROUND', capabilities, profile }: MobSettings): Search {
  const graph = memo.graphFor(box, mode, resolveCapabilities(capabilities), resolveProfile(profile));
  let search = searches.get(graph);
  if (search === undefined) {
    search = new Search(graph);
    searches.set(graph, search);
  }
  return search;
}

export function tariffFor({ profile, mode = 'GROUND' }: MobSettings): Tariff {
  return tariffOf(resolveProfile(profile), mode);
}

/** Searches for a request that is known to be sound. Whatever a user's code throws becomes a FAILED result. */
export function plan(memo: WorldMemo, request: SearchRequest, interruption: Interruption): PathResult {
  const search = searchFor(memo, request);
  const wasEmpty = search.graph.nodeCount === 1;
  try {
    const result = search.run(request, tariffFor(request), resolveLimits(request.limits), interruption);
    if (wasEmpty || result.stop !== 'FRONTIER_TRUNCATED' || search.graph.bytes <= SEARCH_CEILING_BYTES) return result;
  } catch (error) {
    return failedResult(error);
  }
  // Earlier searches took up part of the ceiling, and no answer may depend on them.
  memo.dropLatest();
  return plan(memo, request, interruption);
}

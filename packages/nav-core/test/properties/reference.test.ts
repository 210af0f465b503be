import { GroundSearchLimits, Influences } from '@mobwise/nav-core';
import { describe, expect, it } from 'vitest';
import {
  FLOODED,
  forSeeds,
  randomArena,
  randomPoint,
  reachablePlaces,
  roomyStart,
  SHAPES,
} from '../support/random-worlds';
import { cheapestCosts, keyOf, referenceMoves } from '../support/reference-planner';
import { COD, endOf, findPath, GOLEM, OPTIMAL, SILVERFISH, UNLIMITED, ZOMBIE } from '../support/worlds';

const MOBS = Object.entries({
  zombie: { box: ZOMBIE },
  silverfish: { box: SILVERFISH },
  cow: { box: { width: 0.9, height: 1.4 }, capabilities: { maxFall: 1 } },
  golem: { box: GOLEM, capabilities: { stepHeight: 1, maxFall: 5 } },
  'door opener': { box: ZOMBIE, capabilities: { openDoors: true, openGates: true } },
  'mob that cannot jump': { box: { width: 0.6, height: 0.7 }, capabilities: { jumpHeight: 0 } },
  'high jumper': { box: { width: 0.9, height: 0.9 }, capabilities: { jumpHeight: 2.5 } },
  parrot: { box: { width: 0.5, height: 0.9 }, mode: 'FLYING' },
  'wide flier': { box: { width: 1.4, height: 1.6 }, mode: 'FLYING' },
  cod: { box: COD, mode: 'WATER' },
});

/** An uneven price on every place, with one in eleven forbidden. */
function patchwork({ x, y, z }) {
  const patch = Math.abs(Math.floor(x) * 7 + Math.floor(y) * 3 + Math.floor(z) * 5) % 11;
  return patch === 10 ? Infinity : Math.max(patch - 6, 0) * 1.5;
}

describe.each(MOBS)('against a plain Dijkstra, a %s', (_, agent) => {
  // The reference knows only the centred places. The off-centre ones are judged by the oracle in apps/bench.
  const kind = { ...agent, profile: { costs: { NARROW: -1 } } };
  const check = (random, tollAt) => {
    const world =
      kind.mode === 'WATER' ? randomArena(random, FLOODED, { medium: 'water' }) : randomArena(random, SHAPES);
    const mob = { ...kind, world, influences: tollAt ? [Influences.custom(tollAt)] : [] };
    const first = roomyStart(random, mob);
    if (first === undefined) return 0;
    const start = reachablePlaces({ ...kind, world }, first).find((place) => tollAt?.(place) !== Infinity);
    if (start === undefined) return 0;
    const costs = cheapestCosts(referenceMoves(mob), start, tollAt);
    const places = reachablePlaces(mob, start);
    expect(places.map(keyOf).sort()).toEqual([...costs.keys()].sort());

    for (let i = 0; i < 24; i++) {
      const request = { ...mob, start, goal: i % 2 ? random.pick(places) : randomPoint(random) };
      const best = findPath({ ...request, limits: { ...UNLIMITED, ...OPTIMAL } });
      const optimum = costs.get(keyOf(best.goal));
      expect(best.stop).toBe(optimum === undefined ? 'FRONTIER_EXHAUSTED' : 'REACHED');
      expect(best.cost).toBeCloseTo(costs.get(keyOf(endOf(best))), 9);

      const quick = findPath({ ...request, limits: UNLIMITED });
      expect(quick.stop).toBe(best.stop);
      if (optimum === undefined) continue;
      expect(quick.cost).toBeLessThanOrEqual(optimum * GroundSearchLimits.ofPathLength(64).heuristicWeight + 1e-9);
      // A route is never longer than it is dear, so this limit allows the cheapest.
      expect(findPath({ ...request, limits: { maxPathLength: optimum } }).stop).toBe('REACHED');
    }
    return places.length;
  };

  it.each([
    ['reaches the same places at the same cost', 4, undefined],
    ['does so among priced and forbidden places too', 2, patchwork],
  ])('%s', (_, seeds, tollAt) => {
    let compared = 0;
    forSeeds(seeds, (random) => {
      compared += check(random, tollAt);
    });
    expect(compared).toBeGreaterThan(20);
  });
});

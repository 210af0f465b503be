import { Goals, mobPreset } from '@mobwise/nav-core';
import { describe, expect, it } from 'vitest';
import { landscapeCell, patch, randomLandscape } from '../support/landscapes';
import { copyOf, EVERYTHING, forSeeds, MOBS, randomState } from '../support/random-worlds';
import { distance, findPath, on, pathfinder, UNLIMITED } from '../support/worlds';

const KINDS = [...MOBS, ...['player', 'bee', 'cow'].map((name) => [`preset ${name}`, mobPreset(name)])];
/** Breath is no part of the moves, so the flat flood below knows nothing of it. */
const LIMITS = { ...UNLIMITED, breath: Infinity };
const keyOf = ({ x, y, z }) => `${x} ${y} ${z}`;

/** The oracle: A* over places until none is left. A flight has no goal places, so regions play no part in it. */
function flatFlood(mob, start) {
  const places = [];
  const flight = { ...mob, start, goal: Goals.awayFrom(start, 1e6), limits: LIMITS };
  const { stop } = pathfinder.findPath(flight, { onVisit: (place) => places.push(place) });
  return { places, keys: new Set(places.map(keyOf)), isWhole: stop === 'FRONTIER_EXHAUSTED' };
}

function randomPoint(random) {
  const { x, z } = landscapeCell(random);
  return on(x, random.int(-2, 2), z);
}

function edit(random, world, spare) {
  const cell = landscapeCell(random);
  const [chunkX, chunkZ] = [cell.x >> 4, cell.z >> 4];
  const roll = random.next();
  if (!world.isLoaded(cell) || roll < 0.1) world.setChunk(chunkX, chunkZ, spare.getChunk(chunkX, chunkZ));
  else if (roll < 0.2) world.unloadChunk(chunkX, chunkZ);
  else if (roll < 0.4) patch(random, world, -1, -1, randomState(random, EVERYTHING), 1);
  else patch(random, world, random.int(-5, -1), random.int(-1, 2), random.pick(['air', 'stone']), 6);
}

describe.each(KINDS)('after edits, loads and unloads, the regions of a %s', (name, kind) => {
  it('agree with a flat search, and a warm planner with a fresh one', () => {
    const answers = new Set();
    forSeeds(1, (random) => {
      for (let skipped = name.length; skipped > 0; skipped--) random.next();
      const [world, spare] = [randomLandscape(random, kind), randomLandscape(random, kind)];
      const warm = { ...kind, world, limits: LIMITS };
      for (let round = 0; round < 3; round++) {
        const floods = Array.from({ length: 3 }, () => flatFlood(warm, randomPoint(random)));
        const places = floods.flatMap((flood) => flood.places);
        const fresh = { ...warm, world: copyOf(world) };
        for (const {
          places: [start],
          keys,
          isWhole,
        } of floods.filter((flood) => flood.places.length > 0)) {
          for (let trip = 0; trip < 6; trip++) {
            const goal = trip < 3 ? random.pick(places) : randomPoint(random);
            const answer = pathfinder.reachability({ ...warm, start, goal });
            const result = findPath({ ...warm, start, goal });
            const isReachable = keys.has(keyOf(result.goal));
            answers.add(answer);
            // A diver passes places at which it may not end.
            if (!kind.capabilities?.dive || result.found) expect(result.found).toBe(isReachable);
            expect(answer === 'REACHABLE').toBe(result.found);
            if (!isReachable && isWhole) expect([answer, result.stop]).toEqual(['UNREACHABLE', 'FRONTIER_EXHAUSTED']);
            // A tight limit ends the search forwards, so that any proof must come from the flood backwards.
            const maxPathLength = 1.1 * distance(start, goal) + 2;
            const tight = findPath({ ...warm, start, goal, limits: { ...LIMITS, maxPathLength } });
            if (result.found) expect(['REACHED', 'LENGTH_BOUNDED']).toContain(tight.stop);
            if (trip % 3 > 0) continue;
            expect(pathfinder.reachability({ ...fresh, start, goal })).toBe(answer);
            expect(findPath({ ...fresh, start, goal })).toEqual(result);
          }
        }
        for (let count = 0; count < 6; count++) edit(random, world, spare);
      }
    });
    expect(answers).toContain('REACHABLE');
  });
});

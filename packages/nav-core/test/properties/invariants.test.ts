import { Goals } from '@mobwise/nav-core';
import { buildTargetField, TargetField } from '@mobwise/nav-core/internal';
import { storeOf } from '@mobwise/world-core/internal';
import { describe, expect, it } from 'vitest';
import { arenaFor, forSeeds, MOBS, randomPoint, reachablePlaces, roomyStart } from '../support/random-worlds';
import { keyOf } from '../support/reference-planner';
import { nodesInsideBlocks } from '../support/shapes';
import { at, cellsTouched, distance, endOf, findPath, OPTIMAL, UNLIMITED } from '../support/worlds';

/** A floater's start or goal in a fluid means the surface over it. */
function bobsUpFrom({ world, box, mode = 'GROUND', profile }, place) {
  const floats = (mode === 'GROUND' || mode === 'WALL_CLIMBER') && profile?.floats !== false;
  const states = cellsTouched([place], box).map((cell) => world.getBlock(at(...cell.split(',').map(Number))));
  return floats && states.some((state) => /:water|lava|kelp|seagrass|logged=true/.test(state));
}

describe.each(MOBS)('among every kind of block, a %s', (_, kind) => {
  /** Checks several arenas, each with a start and all the places that can be reached from it. */
  const inArenas = (check) => {
    let placesSeen = 0;
    forSeeds(4, (random) => {
      const mob = { ...kind, world: arenaFor(random, kind) };
      const start = roomyStart(random, mob);
      if (start === undefined) return;
      const places = reachablePlaces(mob, start);
      placesSeen += places.length;
      check(random, { ...mob, start }, places);
    });
    expect(placesSeen).toBeGreaterThan(20);
  };

  it('is inside a block at no place', () => {
    inArenas((_, request, places) => expect(nodesInsideBlocks(request, places)).toEqual([]));
  });

  it('can be sent to any place of its own, and start again from there', () => {
    inArenas((random, request, places) => {
      for (let i = 0; i < 30; i++) {
        const place = random.pick(places);
        if (bobsUpFrom(request, place)) continue;
        const there = findPath({ ...request, goal: place, limits: UNLIMITED });
        expect(there.stop, keyOf(place)).toBe('REACHED');
        expect(endOf(there)).toEqual(place);
        expect(findPath({ ...request, start: place, goal: place }).nodes).toMatchObject([place]);
      }
    });
  });

  it('pays no more at weight 1 than with no heuristic at all', () => {
    inArenas((random, request, places) => {
      for (let i = 0; i < 4; i++) {
        const point = random.pick(places);
        for (const goal of [point, Goals.near(point, 2.5), Goals.column(point.x, point.z), Goals.awayFrom(point, 6)]) {
          const [guided, blind] = [1, 0].map((heuristicWeight) =>
            findPath({ ...request, goal, limits: { ...UNLIMITED, heuristicWeight } }),
          );
          expect(guided.stop).toBe(blind.stop);
          if (blind.found) expect(guided.cost).toBeCloseTo(blind.cost, 9);
        }
      }
    });
  });

  it('is told that a goal is sealed only if an unbounded forward search never comes to it', () => {
    inArenas((random, request, places) => {
      // So short a limit leaves the answer to the backward proof.
      const limits = { maxPathLength: 2 };
      for (let i = 0; i < 8; i++) {
        const point = i % 2 ? random.pick(places) : randomPoint(random);
        const result = findPath({ ...request, goal: point, limits });
        if (result.stop === 'FRONTIER_EXHAUSTED') expect(places.map(keyOf)).not.toContain(keyOf(result.goal));
        const near = findPath({ ...request, goal: Goals.near(point, 1.5), limits });
        if (near.stop === 'FRONTIER_EXHAUSTED')
          expect(places.filter((place) => distance(place, near.goal) < 1.4)).toEqual([]);
      }
    });
  });

  it('gets from a target field the cost that a search finds at weight 1', () => {
    inArenas((random, request, places) => {
      const { world, ...settings } = { ...request, goal: random.pick(places), limits: { ...UNLIMITED, ...OPTIMAL } };
      const field = new TargetField(buildTargetField(storeOf(world), settings));
      for (let i = 0; i < 12; i++) {
        const trip = { ...settings, world, start: i % 3 ? random.pick(places) : randomPoint(random) };
        const [searched, read] = [findPath(trip), field.routeFrom(trip)];
        expect(read !== undefined, keyOf(trip.start)).toBe(searched.found);
        if (read === undefined) continue;
        // A field keeps its costs in single precision.
        expect(read.cost).toBeCloseTo(searched.cost, 3);
        expect([read.nodes[0], endOf(read)]).toEqual([searched.nodes[0], endOf(searched)]);
      }
    });
  });

  it('gets the same answers from real shapes as from the bit-mask shortcuts', () => {
    inArenas((random, request, places) => {
      // Any entry turns the shortcuts off, and there is no sponge in an arena.
      const slow = { ...request, profile: { ...request.profile, blockTerrain: { sponge: 'BLOCKED' } } };
      expect(reachablePlaces(slow, request.start).map(keyOf).sort()).toEqual(places.map(keyOf).sort());
      for (let i = 0; i < 12; i++) {
        const trip = { goal: random.pick(places), limits: { ...UNLIMITED, ...OPTIMAL } };
        expect(findPath({ ...slow, ...trip }).cost).toBeCloseTo(findPath({ ...request, ...trip }).cost, 9);
      }
    });
  });
});

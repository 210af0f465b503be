import { DiscreteGroundPathfinder, Goals, GroundSearchLimits, Influences } from '@mobwise/nav-core';
import { expect, it } from 'vitest';
import { at, on, pathfinder, plain, ZOMBIE } from './support/worlds';

const sound = { world: plain(), start: on(0, 0, 0), goal: on(4, 0, 0), box: ZOMBIE };
const INVALID = { status: 'INVALID_REQUEST', stop: 'NOT_SEARCHED', found: false, nodes: [], visited: 0 };
const NOWHERE = at(Number.NaN, 0, 0);
const influence = (one) => ({ influences: [Influences.avoidSky(1), one] });

it.each([
  ['world', { world: {} }],
  ['start', { start: undefined }],
  ['start', { start: NOWHERE }],
  ['start', { start: at('1', 0, 0) }],
  ['start', { start: at(0, 0, 30_000_001) }],
  ['start.y', { start: at(0, -65, 0) }],
  ['goal', { goal: null }],
  ['goal', { goal: at(0, Infinity, 0) }],
  ['goal.y', { goal: at(0, 1000, 0) }],
  ['goal', { goal: { goal: 'beside' } }],
  ['goal', { goal: Goals.column(Number.NaN, 0) }],
  ['goal.point', { goal: Goals.near(NOWHERE, 1) }],
  ['goal.range', { goal: Goals.near(sound.goal, -1) }],
  ['goal.range', { goal: Goals.awayFrom(sound.goal, Infinity) }],
  ['goal.snap', { goal: Goals.near(sound.goal, 1, { snap: 'no' }) }],
  ['goal.range', { goal: Goals.nearColumn(0, 0, -1) }],
  ['goal.y', { goal: Goals.height(1000) }],
  ['goal.block', { goal: Goals.sight(NOWHERE) }],
  ['goal.reach', { goal: Goals.sight(sound.goal, { reach: 65 }) }],
  ['goal', { goal: Goals.custom({ reached: () => true }) }],
  ['goal.goals', { goal: Goals.allOf([]) }],
  ['goal.goals', { goal: Goals.anyOf([]) }],
  ['goal.goals[1]', { goal: Goals.anyOf([sound.goal, NOWHERE]) }],
  ['box', { box: undefined }],
  ['box.width', { box: { width: 0, height: 1 } }],
  ['box.height', { box: { width: 1, height: 1e6 } }],
  ['mode', { mode: 'flying' }],
  ['limits', { limits: 64 }],
  ['limits.maxPathLength', { limits: GroundSearchLimits.ofPathLength(-1) }],
  ['limits.maxVisited', { limits: { maxVisited: -1 } }],
  ['limits.reachRange', { limits: { reachRange: Number.NaN } }],
  ['limits.heuristicWeight', { limits: { heuristicWeight: -1 } }],
  ['capabilities', { capabilities: 'climb' }],
  ['capabilities.openDoor', { capabilities: { openDoor: true } }],
  ['limits.maxLength', { limits: { maxLength: 10 } }],
  ['capabilities.maxFall', { capabilities: { maxFall: -1 } }],
  ['capabilities.jumpGap', { capabilities: { jumpGap: 100 } }],
  ['capabilities.openDoors', { capabilities: { openDoors: 'yes' } }],
  ['profile', { profile: 'zombie' }],
  ['profile.costs', { profile: { costs: { MUD: 1 } } }],
  ['profile.costs.WATER', { profile: { costs: { WATER: Number.NaN } } }],
  ['profile.blockTerrain', { profile: { blockTerrain: { 'minecraft:stoen': 'BLOCKED' } } }],
  ['influences', { influences: Influences.avoidSky() }],
  ['influences[1]', influence(null)],
  ['influences[1].to', influence(Influences.zone(sound.start, NOWHERE))],
  ['influences[1].cost', influence(Influences.zone(sound.start, sound.goal, Number.NaN))],
  ['influences[1].radius', influence(Influences.sphere(sound.goal, -1))],
  ['influences[1].areas', influence(Influences.allowedAreas([]))],
  ['influences[1].blocks[0]', influence(Influences.avoidBlocks(['lavva']))],
  ['influences[1].radius', influence(Influences.avoidBlocks(['lava'], { radius: 9 }))],
  ['influences[1].threats[0]', influence(Influences.fear([NOWHERE], { radius: 1 }))],
  ['influences[1].centre', influence(Influences.home(NOWHERE, 1))],
  ['influences[1].cost', influence(Influences.custom(3))],
])('names %s (case %#)', (field, change) => {
  const result = pathfinder.findPath({ ...sound, ...change });
  expect(result).toMatchObject(INVALID);
  expect(result.reason.split(' ')[0]).toBe(field);
});

it('answers rather than throws when there is no request or no list of goals', () => {
  expect(pathfinder.findPath(undefined)).toMatchObject(INVALID);
  for (const goals of [[], undefined, sound.goal])
    expect(pathfinder.findPathToAny(sound, goals)).toMatchObject({
      ...INVALID,
      reason: expect.stringContaining('goals'),
    });
});

it('sends other modes from the ground pathfinder to the one that plans them', () => {
  const result = new DiscreteGroundPathfinder().findPath({ ...sound, mode: 'FLYING' });
  expect(result).toMatchObject({ ...INVALID, reason: expect.stringContaining('EntityPathfinder') });
});

it('takes an undefined setting for its default', () => {
  const unset = {
    mode: undefined,
    profile: undefined,
    limits: { maxVisited: undefined },
    capabilities: { climb: undefined },
  };
  expect(pathfinder.findPath({ ...sound, ...unset }).cost).toBe(4);
});

import { Influences, MobTraversalProfile, mobPreset, NavigationPlan, PathResult } from '@mobwise/nav-core';
import { expect, it } from 'vitest';
import { findPath, on, plain, ZOMBIE } from './support/worlds';

const request = { world: plain([2, 0, -9, 2, 0, 9, 'stone']), start: on(0, 0, 0), goal: on(2, 1, 0), box: ZOMBIE };
const planFor = (change) => NavigationPlan.from({ ...request, ...change }, findPath({ ...request, ...change }));

/** Users have these on disk. It must never be edited: a new format gets a new fixture. */
const VERSION_1 = `{
  "version": 1, "status": "FOUND", "stop": "REACHED", "box": { "width": 0.6, "height": 1.95 }, "mode": "GROUND",
  "exact": false, "cost": 2.414213562373095, "goal": { "x": 2.5, "y": 1, "z": 0.5 },
  "nodes": [
    { "x": 0.5, "y": 0, "z": 0.5, "movement": "WALK" },
    { "x": 1.5, "y": 0, "z": 0.5, "movement": "WALK" },
    { "x": 2.5, "y": 1, "z": 0.5, "movement": "STEP_UP" }
  ]
}`;

it('reads and writes version 1', () => {
  expect(NavigationPlan.fromJSON(VERSION_1)).toEqual(planFor({}));
  expect(planFor({}).toJSON()).toEqual(JSON.parse(VERSION_1));
  expect(planFor({})).toMatchObject({ found: true, shed: false, start: request.start });
});

it.each([
  ['partial', planFor({ goal: on(2, -5, 0) }), { stop: 'FRONTIER_EXHAUSTED' }],
  ['flown', planFor(mobPreset('bee')), { mode: 'FLYING', exact: true }],
  ['invalid', planFor({ box: { width: 0, height: 1 } }), { reason: expect.stringContaining('box.width') }],
  ['shed', NavigationPlan.from(request, PathResult.SHED), { shed: true, start: undefined }],
])('round-trips a %s plan', (_, plan, expected) => {
  expect(plan).toMatchObject(expected);
  expect(NavigationPlan.fromJSON(JSON.parse(JSON.stringify(plan)))).toEqual(plan);
});

it.each([
  [false, { influences: [], profile: MobTraversalProfile.DEFAULT }],
  [false, mobPreset('zombie')],
  [true, { influences: [Influences.avoidSky(1)] }],
  [true, { profile: { costs: { WATER_BORDER: 4 } } }],
  [true, { profile: { blockTerrain: { sand: 'BLOCKED' } } }],
])('says %s to whether it must be followed exactly (case %#)', (exact, change) => {
  expect(planFor(change).exact).toBe(exact);
});

it('writes version 2 for a plan with edits, and version 1 for any other', () => {
  const world = plain([-1, -4, -1, 1, -1, 1, 'air']);
  const terraform = { dig: {}, place: { count: 2 } };
  const plan = planFor({ world, start: on(0, -4, 0), goal: on(4, -2, 0), terraform: { dig: {} } });
  const tower = planFor({ world, start: on(0, -4, 0), goal: on(4, 0, 0), terraform });
  expect(tower.nodes.some((node) => node.place)).toBe(true);
  for (const each of [plan, tower]) {
    expect(each.toJSON().version).toBe(2);
    expect(NavigationPlan.fromJSON(JSON.stringify(each))).toEqual(each);
  }
  expect(planFor({ world, start: on(3, 0, 0), goal: on(6, 0, 0), terraform }).toJSON().version).toBe(1);
});

it('is frozen throughout, and shares no object with its request or result', () => {
  const objectsIn = (value) => (typeof value === 'object' ? [value, ...Object.values(value).flatMap(objectsIn)] : []);
  const result = findPath(request);
  const theirs = new Set([request.world, request.box, request.start, request.goal, ...objectsIn(result)]);
  const own = objectsIn(NavigationPlan.from(request, result));
  expect(own.filter((object) => !Object.isFrozen(object) || theirs.has(object))).toEqual([]);
});

it.each([
  ['version is 3', { version: 3 }],
  ['nodes[0].dig[0]', { version: 2, nodes: [{ x: 0, y: 0, z: 0, movement: 'WALK', dig: [{ x: 0.5, y: 0, z: 0 }] }] }],
  ['status', { status: 'DONE' }],
  ['box.width', { box: { width: -1, height: 1 } }],
  ['exact', { exact: 'yes' }],
  ['cost', { cost: null }],
  ['nodes', { nodes: [] }],
  ['nodes[0]', { nodes: [null] }],
  ['nodes[0].movement', { nodes: [{ x: 0, y: 0, z: 0, movement: 'TELEPORT' }] }],
])('refuses damaged JSON, naming %s', (field, damage) => {
  expect(() => NavigationPlan.fromJSON({ ...JSON.parse(VERSION_1), ...damage })).toThrow(
    `Not a navigation plan: ${field}`,
  );
});

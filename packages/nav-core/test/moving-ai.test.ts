// The maps of N. Sturtevant, "Benchmarks for Grid-Based Pathfinding", 2012, whose optimal lengths are published.

import { readdirSync, readFileSync } from 'node:fs';
import { VoxelWorld } from '@mobwise/world-core';
import { expect, it } from 'vitest';
import { describeShared, sharedPath } from '../../../tools/testing/shared';
import { at, build, findPath, OPTIMAL, on, UNLIMITED } from './support/worlds';

const SCENARIOS_A_MAP = 12;
const linesOf = (file) =>
  readFileSync(sharedPath('data', 'movingai', file), 'utf8')
    .trim()
    .split(/\r?\n/);

/** Solid rock, with a space two blocks high for each open tile. */
function carve(rows) {
  const world = build(new VoxelWorld({ minY: 0, height: 16 }), [[-1, 0, -1, rows[0].length, 3, rows.length, 'stone']]);
  for (const [z, row] of rows.entries()) {
    for (const { index: x } of row.matchAll(/[.GS]/g)) for (const y of [1, 2]) world.setBlock(at(x, y, z), 'air');
  }
  return world;
}

describeShared('the Moving AI maps', () => {
  const maps = readdirSync(sharedPath('data', 'movingai')).filter((file) => file.endsWith('.map'));

  it.each(maps)('%s has routes of the published length at weight 1', (map) => {
    const world = carve(linesOf(map).slice(4));
    const scenarios = linesOf(`${map}.scen`).slice(1);
    for (let i = 1; i <= SCENARIOS_A_MAP; i++) {
      const scenario = scenarios[Math.floor((scenarios.length * i) / SCENARIOS_A_MAP) - 1];
      const [x0, z0, x1, z1, length] = scenario.split(/\s+/).slice(-5).map(Number);
      const { cost } = findPath({
        world,
        start: on(x0, 1, z0),
        goal: on(x1, 1, z1),
        limits: { ...UNLIMITED, ...OPTIMAL },
      });
      // Some of the published lengths have only six figures.
      expect(Math.abs(cost / length - 1), scenario).toBeLessThan(1e-5);
    }
  });
});

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { EntityPathfinder } from '@mobwise/nav-core';
import { VoxelWorld } from '@mobwise/world-core';
import type { Row, Suite } from '../suite';

// The maps of N. Sturtevant, "Benchmarks for Grid-Based Pathfinding", 2012, whose optimal lengths are published.

const OPEN_GROUND = '.GS';
const MAP_HEADER_LINES = 4;
/** The published lengths are rounded, some to six figures. */
const TOLERANCE = 1e-5;

const linesOf = (path: string): string[] => readFileSync(path, 'utf8').trim().split(/\r?\n/);

/** A floor wherever the map is open, inside walls too high to jump. */
function buildMap(path: string): VoxelWorld {
  const rows = linesOf(path).slice(MAP_HEADER_LINES);
  const world = new VoxelWorld({ minY: 0, height: 16 });
  world.fill({ x: -1, y: 0, z: -1 }, { x: rows[0]!.length, y: 4, z: rows.length }, 'stone');
  for (const [z, row] of rows.entries()) {
    for (const [x, tile] of [...row].entries()) {
      if (OPEN_GROUND.includes(tile)) for (const y of [1, 2]) world.setBlock({ x, y, z }, 'air');
    }
  }
  return world;
}

export const run: Suite = async ({ shared, quick, log }) => {
  if (shared === undefined) {
    log('optimal: skipped, as the Moving AI maps are in the shared folder');
    return [];
  }
  const folder = join(shared, 'data', 'movingai');
  const pathfinder = new EntityPathfinder();
  const limits = { maxPathLength: Infinity, heuristicWeight: 1 };
  const box = { width: 0.6, height: 1.95 };
  return readdirSync(folder)
    .filter((file) => file.endsWith('.map'))
    .map((file): Row => {
      log(`optimal: ${file}`);
      const world = buildMap(join(folder, file));
      const scenarios = linesOf(join(folder, `${file}.scen`)).filter(
        (_, line) => line > 0 && (!quick || line % 50 === 0),
      );
      const optimal = scenarios.filter((scenario) => {
        const [x0, z0, x1, z1, length] = scenario.split(/\s+/).slice(-5).map(Number) as [
          number,
          number,
          number,
          number,
          number,
        ];
        const [start, goal] = [
          { x: x0 + 0.5, y: 1, z: z0 + 0.5 },
          { x: x1 + 0.5, y: 1, z: z1 + 0.5 },
        ];
        const { found, cost } = pathfinder.findPath({ world, start, goal, box, limits });
        return found && Math.abs(cost - length) <= length * TOLERANCE;
      }).length;
      const target = { text: 'all', met: optimal === scenarios.length };
      return { measure: `${file}: the published optimum`, value: optimal, unit: `of ${scenarios.length}`, target };
    });
};

import { readdirSync, readFileSync } from 'node:fs';
import { EntityPathfinder } from '@mobwise/nav-core';
import { VoxelWorld } from '@mobwise/world-core';
import { expect, it } from 'vitest';
import { describeShared, sharedPath } from '../../../../tools/testing/shared';
import { at, cellsTouched } from '../support/worlds';

const ABILITIES = {
  'open-doors': { openDoors: true, openGates: true },
  climb: { climb: true },
  'jump-gaps': { jumpGap: 2 },
};

describeShared('the shared courses', () => {
  it.each(readdirSync(sharedPath('courses')))('%s', (file) => {
    const course = JSON.parse(readFileSync(sharedPath('courses', file), 'utf8'));
    const world = new VoxelWorld();
    for (const [x0, y0, z0, x1, y1, z1, state] of course.blocks) world.fill(at(x0, y0, z0), at(x1, y1, z1), state);

    const result = new EntityPathfinder().findPath({
      world,
      start: at(...course.start),
      goal: at(...course.goal),
      box: course.mob,
      mode: course.mode.toUpperCase(),
      capabilities: Object.assign({}, ...course.abilities.map((ability) => ABILITIES[ability])),
    });

    expect(result.stop).toBe(course.expect.found ? 'REACHED' : 'FRONTIER_EXHAUSTED');
    const touched = cellsTouched(result.nodes, course.mob);
    for (const cell of course.expect.through ?? []) expect(touched).toContain(cell.join());
    for (const cell of course.expect.avoid ?? []) expect(touched).not.toContain(cell.join());
  });
});

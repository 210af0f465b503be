import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { describeShared, sharedPath } from '../../../tools/testing/shared';
import { apart, mobIn } from './support/stage';
import { turnCell, turnedWorld, turnPoint } from './support/turn';

const ABILITIES = {
  'open-doors': { openDoors: true, openGates: true },
  climb: { climb: true },
  'jump-gaps': { jumpGap: 2 },
};

function overlaps(place, { width, height }, cell) {
  const across = Math.max(Math.abs(cell.x + 0.5 - place.x), Math.abs(cell.z + 0.5 - place.z));
  return across < 0.5 + width / 2 - 1e-6 && place.y < cell.y + 1 - 1e-6 && place.y + height > cell.y + 1e-6;
}

describeShared('the shared courses', () => {
  describe.each(readdirSync(sharedPath('courses')))('%s', (file) => {
    const course = JSON.parse(readFileSync(sharedPath('courses', file), 'utf8'));

    it.each([0, 1, 2, 3])('turned by %i quarters', (quarters) => {
      const goal = turnPoint(course.goal, quarters);
      const mob = mobIn(turnedWorld(course.blocks, quarters), {
        from: turnPoint(course.start, quarters),
        body: { box: course.mob, mode: course.mode.toUpperCase() },
        capabilities: Object.assign({}, ...course.abilities.map((ability) => ABILITIES[ability])),
      });

      expect(mob.travel(goal)).toBe(course.expect.found ? 'COMPLETED' : 'PARTIAL');
      expect(mob.controller.targetUnreachable).toBe(!course.expect.found);
      expect(mob.replans).toEqual(['NEW_TARGET']);
      if (course.expect.found) expect(apart(mob.body.position, goal)).toBeLessThan(0.75);
      for (const cell of course.expect.avoid ?? []) {
        expect(mob.trail.filter((place) => overlaps(place, course.mob, turnCell(cell, quarters)))).toEqual([]);
      }
    });
  });
});

import { NavigationSystem } from '@mobwise/nav-system';
import { expect, it } from 'vitest';
import { judge } from '../src/suites/oracle/judge';
import { sceneOf } from '../src/suites/oracle/scenes';

it('calls no cluttered room sealed that a flood and key presses get through', async () => {
  const navigation = new NavigationSystem({ parallelism: 0 });
  const verdicts = Array.from({ length: 120 }, (_, index) => ({
    seed: 100 + index,
    ...judge(sceneOf(100 + index), navigation),
  }));
  await navigation.close();
  const seedsWhere = (test) => verdicts.filter(test).map(({ seed }) => seed);

  expect(seedsWhere(({ isPassable, isCalledSealed }) => isPassable && isCalledSealed)).toEqual([]);
  expect(seedsWhere(({ isFound, isWalked }) => isFound && !isWalked)).toEqual([]);
  // The sample must hold rooms that only an off-centre way gets through, and rooms that nothing does.
  expect(seedsWhere(({ isPassable, isSealedOnLattice }) => isPassable && isSealedOnLattice).length).toBeGreaterThan(8);
  expect(seedsWhere(({ floods, isCalledSealed }) => !floods && isCalledSealed).length).toBeGreaterThan(20);
});

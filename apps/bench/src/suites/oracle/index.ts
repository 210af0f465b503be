import { NavigationSystem } from '@mobwise/nav-system';
import type { BenchContext, Row } from '../../suite';
import { judge, SPARE, type Verdict } from './judge';
import { sceneOf } from './scenes';

const SCENES = 2000;
const QUICK_SCENES = 100;

/** How often the planner calls a room sealed that an independent search gets through. */
export async function run({ seed, quick, log }: BenchContext): Promise<Row[]> {
  const count = quick ? QUICK_SCENES : SCENES;
  const navigation = new NavigationSystem({ parallelism: 0 });
  const verdicts = Array.from({ length: count }, (_, index) => {
    const sceneSeed = seed * SCENES + index;
    const verdict = judge(sceneOf(sceneSeed), navigation);
    if (verdict.isPassable && verdict.isCalledSealed) log(`scene ${sceneSeed} is called sealed, but has a way through`);
    if (verdict.isFound && !verdict.isWalked) log(`scene ${sceneSeed} has a route that was not walked`);
    return verdict;
  });
  await navigation.close();

  const percent = (part: keyof Verdict, whole: keyof Verdict): number => {
    const all = verdicts.filter((verdict) => verdict[whole]);
    return (100 * all.filter((verdict) => verdict[part]).length) / all.length;
  };
  const wronglySealed = percent('isCalledSealed', 'isPassable');
  return [
    { measure: 'cluttered rooms', value: count, unit: 'scenes' },
    {
      measure: `passable with ${SPARE} to spare`,
      value: verdicts.filter((each) => each.isPassable).length,
      unit: 'scenes',
    },
    {
      measure: 'passable, but called sealed',
      value: wronglySealed,
      unit: '%',
      baseline: { name: 'centred places only', value: percent('isSealedOnLattice', 'isPassable') },
      target: { text: 'at most 1%', met: wronglySealed <= 1 },
    },
    { measure: 'passed by the flood alone, but called sealed', value: percent('isCalledSealed', 'floods'), unit: '%' },
    { measure: 'found, and then walked by a Body', value: percent('isWalked', 'isFound'), unit: '%' },
  ];
}

import { expect, it } from 'vitest';
import { fuzz } from './fuzz';

it('damaged input crashes and hangs no parser', async () => {
  const { findings, tally } = await fuzz({ cases: 80, hangMillis: 60_000 });
  expect(findings).toEqual([]);
  // Damage that is never noticed would test nothing.
  expect(Object.values(tally).map(({ refused }) => refused > 0)).toEqual(Object.keys(tally).map(() => true));
  expect(Object.keys(tally)).toContain('level');
});

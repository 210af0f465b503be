import { parseArgs } from 'node:util';
import { conclude } from '../../run';
import { fuzz } from './fuzz';

const { values } = parseArgs({
  options: { seed: { type: 'string', default: '1' }, cases: { type: 'string', default: '5000' } },
});
const { findings, tally } = await fuzz({ seed: Number(values.seed), cases: Number(values.cases), hangMillis: 5000 });
console.table(tally);
conclude(findings, 'No input crashed or hung a parser.');

import { parseArgs } from 'node:util';
import { conclude } from '../../run';
import { fuzz } from './fuzz';

const { values, positionals: only } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: 'string', default: '1' }, cases: { type: 'string', default: '5000' } },
});
const { findings, tally } = await fuzz({ seed: Number(values.seed), cases: Number(values.cases), only });
console.table(tally);
if (Object.keys(tally).length === 0) findings.push('No case ran. Check the names of the parsers, and --cases.');
conclude(findings, 'No input crashed or hung a parser.');

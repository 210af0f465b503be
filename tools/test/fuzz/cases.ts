// The process that runs the cases. It names each before it begins, so that its parent knows which one hung or aborted.
import { SeededRandom } from '@mobwise/world-core';
import { FILE_TARGETS } from './file-targets';
import { JSON_TARGETS } from './json-targets';

const MAX_RESIDENT_MIB = 1024;
/** The engine's own words, which mean that the input got past every check. */
const CRASH =
  /Cannot (read|convert|destructure|set)|is not (a function|iterable|defined)|Invalid (typed )?array|call stack|allocation failed|"(offset|length|size|start)" is out of range|outside (of )?(the |buffer )?bounds|using it threw/i;

const { seed, cases, folder, only } = JSON.parse(process.argv[2]);
const tell = (message) => new Promise((resolve) => process.send(message, resolve));

for (const [target, read] of Object.entries({ ...FILE_TARGETS, ...JSON_TARGETS })) {
  if (only.length > 0 && !only.includes(target)) continue;
  for (let nth = 0; nth < cases; nth++) {
    const caseSeed = seed * 1_000_000 + nth;
    await tell({ running: `${target}, case ${nth}` });
    let causes: string[];
    try {
      causes = await read(new SeededRandom(caseSeed), folder);
    } catch (error) {
      causes = [error instanceof Error ? error.message : 'Cannot read what was thrown, which is no Error'];
    }
    await tell({ target, wasRefused: causes.length > 0, crash: causes.find((cause) => CRASH.test(cause)) });
    if (process.memoryUsage.rss() > MAX_RESIDENT_MIB * 2 ** 20) throw new Error('It took too much memory');
  }
}

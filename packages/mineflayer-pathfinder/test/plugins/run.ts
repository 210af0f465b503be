// Lays out the errands of program.cjs on a flying-squid server, and runs it in a project that has the alias installed.
// The release rehearsal calls it: run.ts <project folder> <import|require>
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { Squid } from '../../../mineflayer/test/support/squid';

const [folder, format] = process.argv.slice(2);
const squid = await Squid.start('1.16.5');

async function errand(fills, bots, places) {
  const plot = squid.plot();
  for (const fill of fills) await plot.fill(fill.slice(0, 3), fill.slice(3, 6), fill[6]);
  const admit = async ([cell, items]) => ({
    options: await squid.admit(plot.at(...cell), items),
    items: Object.keys(items).length,
  });
  return {
    bots: await Promise.all(bots.map(admit)),
    places: Object.fromEntries(Object.entries(places).map(([name, cell]) => [name, plot.at(...cell)])),
  };
}

try {
  const errands = {
    'fell a tree': await errand([[8, 0, 0, 8, 3, 0, 'oak_log']], [[[0, 0, 0], { diamond_axe: 1 }]], {
      trunk: [8, 0, 0],
    }),
    'fetch buried ore and come home': await errand(
      [
        [-5, 0, -5, 7, 4, 5, 'stone'],
        [3, 1, 0, 3, 1, 0, 'coal_ore'],
      ],
      [[[0, 5, 0], { diamond_pickaxe: 1, dirt: 16 }]],
      { ore: [3, 1, 0], home: [0, 5, 0] },
    ),
    'bridge a ravine': await errand(
      [
        [-1, 0, -1, 1, 7, 1, 'stone'],
        [7, 0, -1, 9, 7, 1, 'stone'],
      ],
      [[[0, 8, 0], { dirt: 6 }]],
      { goal: [8, 8, 0] },
    ),
    'climb out of a hole': await errand(
      [
        [-2, 0, -2, 2, 3, 2, 'bedrock'],
        [0, 0, 0, 0, 3, 0, 'air'],
      ],
      [[[0, 0, 0], { cobblestone: 8 }]],
      { goal: [2, 4, 0] },
    ),
    'chase and hit a moving player': await errand(
      [],
      [
        [[0, 0, 0], {}],
        [[5, 0, 0], {}],
      ],
      { goal: [400, 0, 0] },
    ),
  };
  copyFileSync(new URL('program.cjs', import.meta.url), join(folder, 'program.cjs'));
  const args = ['program.cjs', JSON.stringify({ format, errands })];
  const program = spawn(process.execPath, args, {
    cwd: folder,
    stdio: 'inherit',
    timeout: 200_000,
  });
  const [code] = await once(program, 'exit');
  process.exitCode = code ?? 1;
} finally {
  await squid.close();
}

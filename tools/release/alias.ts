import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run } from '../run';
import { ROOT } from '../workspace';

const NAME = 'mineflayer-pathfinder';
const ALIAS = `npm:@mobwise/${NAME}@latest`;
const PLUGINS = {
  mineflayer: '^4.39.0',
  'mineflayer-collectblock': '1.6.0',
  'mineflayer-pvp': '1.3.2',
  'mineflayer-statemachine': '1.7.0',
  vec3: '^0.1.10',
};
const PROGRAM = join(ROOT, 'packages', NAME, 'test', 'plugins', 'run.ts');

/** How many copies of the real package the plugins have brought with them. */
function realCopies(folder: string): number {
  const { packages } = JSON.parse(readFileSync(join(folder, 'package-lock.json'), 'utf8'));
  return Object.keys(packages).filter((path) => path.endsWith(`node_modules/${NAME}`) && !packages[path].name).length;
}

/**
 * Runs the unmodified releases of three plugins on the alias. With an override they get our package. With the alias
 * alone they keep the real one, and pass its goals and movements to our `bot.pathfinder`.
 */
export async function useAlias(folder: string, install: readonly string[]): Promise<void> {
  for (const overrides of [true, false]) {
    const manifest = {
      private: true,
      dependencies: { ...PLUGINS, [NAME]: ALIAS },
      overrides: overrides ? { [NAME]: `$${NAME}` } : {},
    };
    writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest));
    // mineflayer-statemachine depends on a package whose install script fetches a whole Node.
    await run(folder, [...install, '--ignore-scripts']);
    const copies = realCopies(folder);
    if (overrides !== (copies === 0)) throw new Error(`The project has ${copies} copies of the real ${NAME}`);
    await run(ROOT, ['node', '--import', 'tsx', PROGRAM, folder, overrides ? 'require' : 'import']);
    console.log(`${NAME}, ${overrides ? 'overridden' : 'as an alias'}: collectblock, pvp and statemachine work`);
  }
}

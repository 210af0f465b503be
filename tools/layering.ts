import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, join, relative, resolve, sep } from 'node:path';
import ts from 'typescript';
import { folderCycles, type Import } from './folder-cycles';
import { packageOf, type WorkspacePackage, workspacePackages } from './workspace';

const NAVIGATION = ['world-core', 'nav-core', 'nav-metrics', 'nav-cache', 'nav-async', 'nav-system'];
const MOB_PARTS = [...NAVIGATION, 'mob-physics', 'cortex-sensing', 'cortex-runtime'];
/** The siblings that each library may import. The apps may import any. */
const MAY_IMPORT: Readonly<Record<string, readonly string[]>> = {
  'world-core': [],
  'world-adapters': ['world-core'],
  'mob-physics': ['world-core'],
  'nav-core': ['world-core'],
  'nav-metrics': [],
  'nav-cache': ['world-core', 'nav-core'],
  'nav-async': ['world-core', 'nav-core', 'nav-metrics'],
  'nav-system': ['world-core', 'nav-core', 'nav-metrics', 'nav-cache', 'nav-async'],
  'cortex-sensing': ['world-core'],
  'cortex-runtime': ['world-core', 'cortex-sensing'],
  mobs: MOB_PARTS,
  'flying-squid': [...MOB_PARTS, 'world-adapters', 'mobs'],
  mineflayer: [...MOB_PARTS, 'world-adapters'],
  'mineflayer-pathfinder': [...MOB_PARTS, 'world-adapters', 'mineflayer'],
};
/** These run in a browser too. */
const NO_BUILT_INS = ['world-core', 'mob-physics', 'nav-core', 'nav-cache', 'cortex-sensing', 'cortex-runtime'];
const SCOPE = '@mobwise/';

function importsOf({ folder }: WorkspacePackage): Import[] {
  const source = join(folder, 'src');
  const files = existsSync(source) ? readdirSync(source, { recursive: true, encoding: 'utf8' }) : [];
  return files
    .filter((name) => /\.[cm]?[jt]s$/.test(name))
    .map((name) => join(source, name))
    .flatMap((file) =>
      ts
        .preProcessFile(readFileSync(file, 'utf8'), true, true)
        .importedFiles.map(({ fileName }) => ({ file, specifier: fileName })),
    );
}

function siblingFault({ group, id }: WorkspacePackage, specifier: string): string | undefined {
  const [sibling, entry] = specifier.slice(SCOPE.length).split('/');
  const isLayered = group === 'packages';
  if (isLayered && sibling !== id && !MAY_IMPORT[id]?.includes(sibling!)) return `${id} may not depend on ${sibling}`;
  return !isLayered && entry === 'internal' ? 'only the packages may use an internal entry' : undefined;
}

function importFault(owner: WorkspacePackage, file: string, specifier: string): string | undefined {
  const { id, folder, manifest } = owner;
  if (specifier.startsWith('.')) {
    return resolve(dirname(file), specifier).startsWith(folder + sep) ? undefined : 'it reaches outside the package';
  }
  if (isBuiltin(specifier)) return NO_BUILT_INS.includes(id) ? `${id} must run without Node's built-ins` : undefined;
  const name = packageOf(specifier);
  // What is private is bundled or never shipped, and an app's build takes in its private siblings.
  const mayUseDev = manifest.private || (owner.group === 'apps' && name.startsWith(SCOPE));
  const declared = {
    ...manifest.dependencies,
    ...manifest.peerDependencies,
    ...(mayUseDev ? manifest.devDependencies : {}),
  };
  const fault = name.startsWith(SCOPE) ? siblingFault(owner, specifier) : undefined;
  return fault ?? (name in declared || name === manifest.name ? undefined : `${name} is not among its dependencies`);
}

/** Imports that break the layering, cycles between folders, and dependencies that a published package never uses. */
export function layeringProblems(root: string): string[] {
  return workspacePackages(root).flatMap((owner) => {
    const imports = importsOf(owner);
    const broken = imports.flatMap(({ file, specifier }) => {
      const fault = importFault(owner, file, specifier);
      return fault === undefined ? [] : [`${relative(root, file)} imports ${specifier}: ${fault}`];
    });
    const used = new Set(imports.map(({ specifier }) => packageOf(specifier)));
    const unused = Object.keys(owner.manifest.dependencies ?? {}).filter(
      (name) => !owner.manifest.private && !used.has(name),
    );
    const cycles = folderCycles(join(owner.folder, 'src'), imports).map((cycle) => `${owner.id} has a cycle: ${cycle}`);
    return [...broken, ...cycles, ...unused.map((name) => `${owner.id} depends on ${name} but never imports it`)];
  });
}

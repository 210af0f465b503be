import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';

export interface Import {
  readonly file: string;
  readonly specifier: string;
}

/** For each part, the parts that it imports, each with one import that shows it. */
type Dependencies = Map<string, Map<string, Import>>;

/** The parts of `source` are its folders, named with a slash, and each file that lies directly in it. */
function partOf(source: string, path: string): string {
  const [first, ...rest] = relative(source, path).split(sep);
  const name = first!.replace(/\.[cm]?[jt]s$/, '') || 'index';
  const isFile = rest.length === 0 && ['ts', 'js'].some((ending) => existsSync(join(source, `${name}.${ending}`)));
  return isFile ? name : `${name}/`;
}

function dependenciesOf(source: string, imports: readonly Import[]): Dependencies {
  const dependencies: Dependencies = new Map();
  for (const link of imports) {
    if (!link.specifier.startsWith('.')) continue;
    const from = partOf(source, link.file);
    const to = partOf(source, resolve(dirname(link.file), link.specifier));
    if (from === to) continue;
    const targets = dependencies.get(from) ?? new Map<string, Import>();
    if (!targets.has(to)) dependencies.set(from, targets.set(to, link));
  }
  return dependencies;
}

/** Describes each cycle among the folders of a package's `src`, with the imports that make it. Types count too. */
export function folderCycles(source: string, imports: readonly Import[]): string[] {
  const dependencies = dependenciesOf(source, imports);
  const cycles: string[] = [];
  const finished = new Set<string>();
  const visit = (part: string, trail: readonly string[]): void => {
    if (trail.includes(part)) {
      const ring = [...trail.slice(trail.indexOf(part)), part];
      const links = ring.slice(1).map((to, index) => dependencies.get(ring[index]!)!.get(to)!);
      const evidence = links.map(({ file, specifier }) => `${relative(source, file)} imports ${specifier}`);
      cycles.push(`${ring.join(' -> ')} (${evidence.join('; ')})`);
    } else if (!finished.has(part)) {
      for (const next of dependencies.get(part)?.keys() ?? []) visit(next, [...trail, part]);
      finished.add(part);
    }
  };
  for (const part of dependencies.keys()) visit(part, []);
  return cycles;
}

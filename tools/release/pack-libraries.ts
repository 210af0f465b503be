// Packs each built library as `packed/<name>.tgz`, for another project to install without any registry.
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { run } from '../run';
import { type Manifest, publishedPackages, ROOT } from '../workspace';

/** pnpm runs a script in the root, and keeps the folder that the user was in here. */
const destination = process.argv[2] ? resolve(process.env.INIT_CWD ?? '', process.argv[2]) : join(ROOT, 'packed');
const libraries = publishedPackages().filter(({ group }) => group === 'packages');
const tarballs = new Map(libraries.map(({ id, manifest }) => [manifest.name, join(destination, `${id}.tgz`)]));

/** A library's siblings are in no registry either, so it depends on their tarballs. */
function withSiblingsAsFiles({ dependencies = {}, devDependencies: _, ...manifest }: Manifest): Manifest {
  const sources = Object.entries(dependencies).map(([name, range]) => [
    name,
    tarballs.has(name) ? `file:${tarballs.get(name)}` : range,
  ]);
  return { ...manifest, dependencies: Object.fromEntries(sources) };
}

const staging = mkdtempSync(join(tmpdir(), 'mobwise-pack-'));
try {
  for (const { id, folder, manifest } of libraries) {
    cpSync(folder, join(staging, id), { recursive: true, filter: (path) => basename(path) !== 'node_modules' });
    cpSync(join(ROOT, 'LICENSE'), join(staging, id, 'LICENSE'));
    writeFileSync(join(staging, id, 'package.json'), JSON.stringify(withSiblingsAsFiles(manifest), null, 2));
  }
  const report = await run(staging, ['npm', 'pack', '--json', ...libraries.map(({ id }) => `./${id}`)]);
  for (const { name, filename } of JSON.parse(report)) cpSync(join(staging, filename), tarballs.get(name)!);
} finally {
  rmSync(staging, { recursive: true });
}
console.log('In your project, install the libraries that you import. Each brings in the others that it needs.\n');
for (const tarball of tarballs.values()) console.log(`  npm install "${tarball}"`);

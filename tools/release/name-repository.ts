// npm accepts provenance only from the repository that a package's manifest names. A fork has its own address, so
// this writes the one that the workflow runs in, just before publishing. Outside GitHub Actions it does nothing.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { publishedPackages } from '../workspace';

const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: name } = process.env;

for (const { group, id, folder, manifest } of server && name ? publishedPackages() : []) {
  const repository = { type: 'git', url: `git+${server}/${name}.git`, directory: `${group}/${id}` };
  writeFileSync(join(folder, 'package.json'), `${JSON.stringify({ ...manifest, repository }, null, 2)}\n`);
}

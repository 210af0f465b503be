import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT: string = fileURLToPath(new URL('..', import.meta.url));

export interface Manifest {
  readonly name: string;
  readonly version: string;
  readonly private?: boolean;
  readonly exports?: Readonly<Record<string, unknown>>;
  readonly dependencies?: Readonly<Record<string, string>>;
  readonly peerDependencies?: Readonly<Record<string, string>>;
  readonly devDependencies?: Readonly<Record<string, string>>;
}

export interface WorkspacePackage {
  readonly group: 'packages' | 'apps' | 'examples';
  /** The folder's name, which is also the package's without its scope. */
  readonly id: string;
  readonly folder: string;
  readonly manifest: Manifest;
}

export function workspacePackages(root: string = ROOT): WorkspacePackage[] {
  return (['packages', 'apps', 'examples'] as const)
    .filter((group) => existsSync(join(root, group)))
    .flatMap((group) => readdirSync(join(root, group)).map((id) => ({ group, id, folder: join(root, group, id) })))
    .filter(({ folder }) => existsSync(join(folder, 'package.json')))
    .map((each) => ({ ...each, manifest: JSON.parse(readFileSync(join(each.folder, 'package.json'), 'utf8')) }));
}

export function publishedPackages(root: string = ROOT): WorkspacePackage[] {
  return workspacePackages(root).filter(({ manifest }) => !manifest.private);
}

/** The package that an import names: `@scope/name` of `@scope/name/entry`. */
export function packageOf(specifier: string): string {
  return specifier
    .split('/')
    .slice(0, specifier.startsWith('@') ? 2 : 1)
    .join('/');
}

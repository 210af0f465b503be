// The root package's `prepare` script, which makes `npm install git+…` give a working `mobwise-demo`.
// npm cannot read this workspace, so pnpm builds the server and copies it, with its dependencies, to `standalone/`.
// Plain JavaScript, as it runs before anything is built.
import { execSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';

const isRunByPnpm = basename(process.env.npm_execpath ?? '').startsWith('pnpm');

// npm runs this twice: after installing in its clone, and again before packing.
if (!isRunByPnpm && !existsSync('standalone')) {
  const { packageManager } = JSON.parse(readFileSync('package.json', 'utf8'));
  // In a copy, as pnpm would otherwise replace the node_modules that npm is in the middle of using.
  const workspace = mkdtempSync(join(tmpdir(), 'mobwise-build-'));
  const leftBehind = ['node_modules', '.git'];
  cpSync('.', workspace, { recursive: true, filter: (path) => !leftBehind.includes(basename(path)) });
  // The flags that npm passes down to this script are meant for its own install.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^npm_config_(force|include|omit|save|global|local_prefix|prefix|dry_run)/i.test(name),
    ),
  );
  const pnpm = (command) =>
    execSync(`npx -y ${packageManager} ${command}`, { cwd: workspace, env, stdio: ['ignore', 2, 2] });
  try {
    pnpm('--filter=mobwise --filter=@mobwise/demo-server... install --frozen-lockfile --prefer-offline');
    pnpm('--filter=@mobwise/viewer run build');
    pnpm('--filter-prod=@mobwise/demo-server... --parallel exec tsup --no-dts --silent');
    pnpm('--filter=@mobwise/demo-server --config.node-linker=hoisted deploy --legacy --prod standalone');
    cpSync(join(workspace, 'standalone'), 'standalone', { recursive: true, dereference: true });
  } finally {
    rmSync(workspace, { recursive: true, force: true });
  }
}

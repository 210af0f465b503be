#!/usr/bin/env node
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { HELP, parseArguments } from './cli/arguments';
import { ProgressBar } from './cli/progress-bar';
import { printable, readCommands } from './cli/terminal';
import { UserError } from './errors';
import { type ServerOptions, startServer } from './start-server';

async function serve(options: ServerOptions, signal: AbortSignal): Promise<void> {
  const bar = new ProgressBar(process.stderr);
  const server = await startServer({
    ...options,
    signal,
    onProgress: (progress) => bar.show(progress),
    onWarning(line) {
      bar.clear();
      console.error(printable(line));
    },
  }).finally(() => bar.clear());

  if (!signal.aborted) {
    const guards = server.entities().filter(({ type }) => type === 'guard').length;
    console.log(`${guards} ${guards === 1 ? 'guard is' : 'guards are'} on patrol at ${server.url}`);
    console.log('Type /help for commands. Ctrl-C stops the server.');
    const stopReading = readCommands(server);
    await once(signal, 'abort');
    stopReading();
  }
  await server.close();
}

async function main(): Promise<void> {
  const options = parseArguments(process.argv.slice(2));
  if (options === 'help') return console.log(HELP);
  if (options === 'version') {
    return console.log(JSON.parse(await readFile(new URL('../package.json', import.meta.url), 'utf8')).version);
  }

  // Not `once`: under a package manager one Ctrl-C arrives twice, from the terminal and from the parent.
  const stop = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => stop.abort());
  // Whoever was reading the output may have gone, as after `| head`. The guards carry on.
  process.stdout.on('error', () => {});
  try {
    await serve(options, stop.signal);
  } catch (error) {
    if (!stop.signal.aborted) throw error;
  }
}

main().catch((error: unknown) => {
  console.error(error instanceof UserError ? `mobwise-demo: ${printable(error.message)}` : error);
  process.exitCode = 1;
});

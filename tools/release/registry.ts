import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { runServer } from 'verdaccio';

export interface Registry {
  /** Sends the `@mobwise` scope here, and leaves every other package to the user's own registry. */
  writeNpmrc(folder: string): void;
  close(): void;
}

/** A throwaway npm registry on loopback, with no upstream. */
export async function startRegistry(storage: string): Promise<Registry> {
  const config = {
    storage,
    self_path: storage,
    web: { enable: false },
    packages: { '@mobwise/*': { access: '$all', publish: '$all' } },
    log: { type: 'stdout', level: 'fatal' },
  };
  const server: Server = await runServer(config as unknown as Parameters<typeof runServer>[0]);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = `//127.0.0.1:${(server.address() as AddressInfo).port}/`;
  return {
    // Anyone may publish here, but npm will not try without some token.
    writeNpmrc: (folder) =>
      writeFileSync(join(folder, '.npmrc'), `@mobwise:registry=http:${address}\n${address}:_authToken=rehearsal\n`),
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

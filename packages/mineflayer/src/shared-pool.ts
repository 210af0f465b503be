import { NavigationSystem } from '@mobwise/nav-system';

/** A bot's hold on a pool. */
export interface Lease {
  readonly navigation: NavigationSystem;
  release(): void;
}

/** Kept on the global object, so that the ESM and CommonJS builds share the one pool. */
const POOL = Symbol.for('mobwise.mineflayer.pool.v1');
const holder = globalThis as { [POOL]?: { readonly navigation: NavigationSystem; bots: number } };

/** The first bot starts the process's pool, and the last to let go closes it. */
export function leaseSharedPool(): Lease {
  // Each bot has a world of its own, so there is never a crowd to share a field.
  holder[POOL] ??= { navigation: new NavigationSystem({ sharedFields: false }), bots: 0 };
  const pool = holder[POOL];
  pool.bots++;
  return {
    navigation: pool.navigation,
    release() {
      if (--pool.bots > 0) return;
      delete holder[POOL];
      void pool.navigation.close();
    },
  };
}

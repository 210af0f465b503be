import { NavigationSystem } from '@mobwise/nav-system';

/** Where a bot's searches run. */
export interface Pools {
  /** On worker threads. */
  readonly workers: NavigationSystem;
  /** On this thread, in slices, for searches that call closures. */
  readonly sliced: NavigationSystem;
  /** Call once, when the bot has quit. */
  release(): void;
}

interface SharedPool {
  readonly navigation: NavigationSystem;
  bots: number;
}

/** Kept on the global object, so that the ESM and CommonJS builds share them. */
const WORKERS = Symbol.for('mobwise.mineflayer.pool.v1');
const SLICED = Symbol.for('mobwise.mineflayer.sliced-pool.v1');
const holder = globalThis as Record<symbol, SharedPool | undefined>;

/** Short enough that no tick is late, however many bots are searching, as they take turns. */
const SLICE_MILLIS = 1;

/** The first bot starts each of the process's pools, and the last to quit closes it. `own` replaces the workers. */
export function leasePools(own: NavigationSystem | undefined): Pools {
  const leased: symbol[] = [];
  const lease = (key: symbol, options?: { parallelism: number; sliceMs: number }): NavigationSystem => {
    // Each bot has a world of its own, so there is never a crowd to share a field.
    holder[key] ??= { navigation: new NavigationSystem({ ...options, sharedFields: false }), bots: 0 };
    holder[key].bots++;
    leased.push(key);
    return holder[key].navigation;
  };
  return {
    workers: own ?? lease(WORKERS),
    sliced: lease(SLICED, { parallelism: 0, sliceMs: SLICE_MILLIS }),
    release() {
      for (const key of leased) {
        const pool = holder[key]!;
        if (--pool.bots > 0) continue;
        delete holder[key];
        void pool.navigation.close();
      }
    },
  };
}

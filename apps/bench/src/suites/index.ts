import type { Suite } from '../suite';

/** Every suite by name, in the order in which they run. Each is loaded only when asked for, as the peers are large. */
export const SUITES: Readonly<Record<string, () => Promise<{ run: Suite }>>> = {
  search: async () => ({ run: (await import('./search')).search }),
  stress: async () => ({ run: (await import('./search')).stress }),
  range: () => import('./range'),
  optimal: () => import('./optimal'),
  walk: () => import('./walk'),
  oracle: () => import('./oracle'),
  terraform: () => import('./terraform'),
  soak: () => import('./soak'),
  endurance: () => import('./endurance'),
  pool: () => import('./pool'),
  load: () => import('./load'),
  guards: () => import('./guards'),
  siege: () => import('./siege'),
  sensing: () => import('./sensing'),
  bots: () => import('./bots'),
};

import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{packages,apps,examples}/*/test/**/*.test.ts', 'tools/test/**/*.test.ts'],
    // Tests import the built packages, and Node loads those itself, exactly as it does for a user.
    server: { deps: { external: [/\/dist\//] } },
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});

import { defineConfig } from 'tsup';

export default defineConfig({
  entry: {
    cli: 'src/cli.ts',
    'server-life': 'src/suites/endurance/server-life.ts',
    'crowd-process': 'src/suites/bots/crowd-process.ts',
  },
  format: 'esm',
  target: 'node20',
  clean: true,
});

import { defineConfig } from 'vite';

export default defineConfig({
  build: {
    // The demo server copies `dist` into its own, and serves the folder `page`.
    outDir: 'dist/page',
    // three.js is bundled, so its licence travels with it.
    license: { fileName: 'licenses.txt' },
    // The server's content security policy allows no data: addresses.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 800,
    reportCompressedSize: false,
  },
  worker: { format: 'es' },
});

import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

const page = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

export default defineConfig({
  plugins: [react()],
  // The package's `browser` entry is a script that exports nothing.
  resolve: { alias: { igv: 'igv/dist/igv.esm.min.js' } },
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    reportCompressedSize: false,
    // igv.js and Swagger UI are this large, and each is loaded only where it is shown.
    chunkSizeWarningLimit: 2000,
    rolldownOptions: { input: [page('index.html'), page('docs.html')], checks: { bundlerTimings: false } },
  },
});

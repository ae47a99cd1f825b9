// Builds dist/. Name parts (server, workflows, types, web) to build only those.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const dist = join(root, 'dist');

const PARTS = {
  async server() {
    const { build } = await import('esbuild');
    const { include } = JSON.parse(readFileSync(join(root, 'tsconfig.json'), 'utf8'));
    const entryPoints = include
      .filter((folder) => existsSync(join(root, folder)))
      .flatMap((folder) =>
        readdirSync(join(root, folder), { recursive: true }).map((file) => join(root, folder, file)),
      )
      .filter((file) => /(?<!\.d)\.ts$|\.sql$/.test(file));
    await build({
      entryPoints,
      outdir: dist,
      outbase: root,
      format: 'esm',
      target: 'node20',
      loader: { '.sql': 'copy' },
    });
  },

  async workflows() {
    const { bundleWorkflowCode, DefaultLogger } = await import('@temporalio/worker');
    const workflowsPath = join(dist, 'workflows/index.js');
    const { code } = await bundleWorkflowCode({ workflowsPath, logger: new DefaultLogger('ERROR') });
    writeFileSync(join(dist, 'workflow-bundle.js'), code);
  },

  types() {
    const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
    execFileSync(process.execPath, [tsc, '-p', join(root, 'tsconfig.types.json')], { stdio: 'inherit' });
  },

  async web() {
    const { build } = await import('vite');
    await build({ root: join(root, 'web'), logLevel: 'warn' });
  },
};

const named = process.argv.slice(2);
if (named.length === 0) rmSync(dist, { recursive: true, force: true });
mkdirSync(dist, { recursive: true });
for (const part of named.length > 0 ? named : Object.keys(PARTS)) await PARTS[part]();
if (named.length === 0) writeFileSync(join(dist, '.built'), '');

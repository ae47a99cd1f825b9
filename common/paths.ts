import { join, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import envPaths from 'env-paths';

const parent = resolve(fileURLToPath(import.meta.url), '../..');

/** This module runs from `dist/` when built and from the source tree under the test runner. */
export const PACKAGE_ROOT = parent.endsWith(`${sep}dist`) ? resolve(parent, '..') : parent;

/** A file of the build, for what cannot run from source: worker threads, the web page, migrations. */
export function builtFile(relativePath: string): string {
  return join(PACKAGE_ROOT, 'dist', relativePath);
}

export function varloomHome(env: NodeJS.ProcessEnv = process.env): string {
  return resolve(env.VARLOOM_HOME || envPaths('varloom', { suffix: '' }).data);
}

/** Where programs from conda-forge go. Root's are outside its home, since PostgreSQL runs as another user. */
export function toolsDirectory(env: NodeJS.ProcessEnv = process.env): string {
  const cache = process.getuid?.() === 0 ? '/var/cache/varloom' : envPaths('varloom', { suffix: '' }).cache;
  return resolve(env.VARLOOM_TOOLS_DIR || join(cache, 'tools'));
}

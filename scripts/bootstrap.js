// Makes a checkout ready to run with nothing but Node: installs the packages and builds, where either is out of date.
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const NOT_SOURCE = /^(\.|node_modules$|dist$|docs$|test$)|\.md$/;

function changedAt(path) {
  const stats = statSync(join(root, path), { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.mtimeMs ?? 0;
  const entries = readdirSync(join(root, path)).filter((entry) => !NOT_SOURCE.test(entry));
  return Math.max(0, ...entries.map((entry) => changedAt(join(path, entry))));
}

function run(program, args) {
  const { status } = spawnSync(program, args, { cwd: root, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Varloom needs Node 20.19 or later, and this is ${process.versions.node}.`);
  process.exit(1);
}
// npm passes --installed through `prepare`, which the first `npx varloom` also runs, perhaps beside a server.
const isInstalled = process.argv.includes('--installed');
if (!isInstalled && changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  console.error('Installing npm packages');
  run('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error']);
}
if (changedAt('dist/.built') < changedAt('.')) {
  console.error('Building');
  run(process.execPath, ['scripts/build.js']);
}

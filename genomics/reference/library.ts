import { randomUUID } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { ASSEMBLIES, type Assembly } from '../../common/assembly.js';
import { Problem } from '../../common/problem.js';
import { BUNDLE_FILE, readBundleDescription } from './bundle.js';
import { checkBundle } from './checksums/bundle-check.js';
import type { BundleDescription } from './description.js';
import { pruneLayersAfter } from './install/cache-folders.js';

const BUNDLE_ID = /^\w[\w-]*$/;
const STAGING_PREFIX = '.staging-';
const ABANDONED_AFTER_MS = 30 * 24 * 3600 * 1000;

export function bundlesDirectory(home: string): string {
  return join(home, 'bundles');
}

/** Where a bundle is or would be. `openBundle` says so where it is not there. */
export function bundleDirectory(home: string, id: string): string {
  if (!BUNDLE_ID.test(id)) throw unknownBundle(id);
  return join(bundlesDirectory(home), id);
}

/** For files derived from a bundle, such as an aligner's index. They are removed with it. */
export function bundleCacheDirectory(home: string, id: string): string {
  return join(home, 'cache', 'bundles', id);
}

export function hasBundle(home: string, id: string): boolean {
  return BUNDLE_ID.test(id) && existsSync(join(bundleDirectory(home, id), BUNDLE_FILE));
}

export function currentBundleId(home: string, assembly: Assembly): string | null {
  const pointer = pointerFile(home, assembly);
  const id = existsSync(pointer) ? readFileSync(pointer, 'utf8').trim() : '';
  return hasBundle(home, id) ? id : null;
}

/** The bundle that new work on an assembly uses. */
export function currentBundleDirectory(home: string, assembly: Assembly): string | null {
  const id = currentBundleId(home, assembly);
  return id === null ? null : bundleDirectory(home, id);
}

export function bundleIds(home: string): string[] {
  const names = existsSync(bundlesDirectory(home)) ? readdirSync(bundlesDirectory(home)) : [];
  return names.filter((name) => BUNDLE_ID.test(name));
}

/** Oldest first. */
export function listBundles(home: string): (BundleDescription & { current: boolean })[] {
  const current = ASSEMBLIES.map((assembly) => currentBundleId(home, assembly));
  return bundleIds(home)
    .filter((id) => hasBundle(home, id))
    .map((id) => ({ ...readBundleDescription(bundleDirectory(home, id)), current: current.includes(id) }))
    .sort((a, b) => a.created_at.localeCompare(b.created_at));
}

/** Moves a finished bundle into the library. One of the same id stays, unless it is damaged or lacks checksums. */
export async function placeBundle(home: string, id: string, staged: string): Promise<void> {
  const directory = bundleDirectory(home, id);
  if (existsSync(directory)) {
    const { damage, sealed } = await checkBundle(directory);
    if (sealed && damage.length === 0) return;
    deleteAtOnce(home, id);
  }
  try {
    renameSync(staged, directory);
  } catch (error) {
    if (!hasBundle(home, id)) throw error;
  }
}

export function useBundle(home: string, id: string): BundleDescription {
  if (!hasBundle(home, id)) throw unknownBundle(id);
  const bundle = readBundleDescription(bundleDirectory(home, id));
  const pointer = pointerFile(home, bundle.assembly);
  const draft = `${pointer}.${randomUUID()}`;
  writeFileSync(draft, `${id}\n`);
  renameSync(draft, pointer);
  return bundle;
}

/** Where it was current, its assembly is left with none. */
export function removeBundle(home: string, id: string): void {
  if (!bundleIds(home).includes(id)) throw unknownBundle(id);
  const pointers = ASSEMBLIES.filter((assembly) => currentBundleId(home, assembly) === id);
  for (const assembly of pointers) rmSync(pointerFile(home, assembly));
  pruneLayersAfter(home, () => deleteAtOnce(home, id));
  rmSync(bundleCacheDirectory(home, id), { recursive: true, force: true });
}

function deleteAtOnce(home: string, id: string): void {
  const leaving = stagingDirectory(home);
  renameSync(bundleDirectory(home, id), join(leaving, id));
  rmSync(leaving, { recursive: true });
}

/** A new folder beside the bundles that is not listed as one. */
export function stagingDirectory(home: string): string {
  const directory = join(bundlesDirectory(home), STAGING_PREFIX + randomUUID());
  mkdirSync(directory, { recursive: true });
  removeAbandonedStaging(home);
  return directory;
}

/** A killed install leaves its folder, whose links would keep layers on disk for ever. */
function removeAbandonedStaging(home: string): void {
  for (const name of readdirSync(bundlesDirectory(home)).filter((entry) =>
    entry.startsWith(STAGING_PREFIX),
  )) {
    const directory = join(bundlesDirectory(home), name);
    const changedAt = statSync(directory, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - changedAt > ABANDONED_AFTER_MS) rmSync(directory, { recursive: true, force: true });
  }
}

function pointerFile(home: string, assembly: Assembly): string {
  return join(bundlesDirectory(home), `current.${assembly}`);
}

function unknownBundle(id: string): Problem {
  return new Problem(
    'not_found',
    `No bundle is called ${JSON.stringify(id)}. "varloom data list" shows those installed.`,
  );
}

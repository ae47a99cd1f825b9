import { join } from 'node:path';
import { ASSEMBLIES, type Assembly } from '../../common/assembly.js';
import { pathExists } from '../../common/local-files.js';
import { Problem } from '../../common/problem.js';
import {
  type Bundle,
  BUNDLE_FILE,
  openBundle,
  readBundleDescription,
} from '../../genomics/reference/bundle.js';
import { CHECKSUM_SUFFIX } from '../../genomics/reference/checksums/checksum-file.js';
import type { BundleDescription } from '../../genomics/reference/description.js';
import { copyBundle } from '../../genomics/reference/install/copy-bundle.js';
import { bundleDirectory, currentBundleDirectory } from '../../genomics/reference/library.js';
import type { BlobStore } from '../blobs/blob-store.js';
import { readJson, writeJson } from '../blobs/transfers.js';
import { isShared, SHARED_BUNDLES, sharedTree, uploadBundle } from './shared-bundles.js';

const OPEN_BUNDLES = 4;

export const SHARED_BUNDLE_PREFIXES = [SHARED_BUNDLES, 'current-bundles'];

const currentKey = (assembly: Assembly): string => `current-bundles/${assembly}.json`;

/** Finds bundles in this home, and shares them between machines where the blob store is remote. */
export class BundleCatalog {
  private readonly opened = new Map<string, Bundle>();
  private readonly fetching = new Map<string, Promise<void>>();

  constructor(
    private readonly home: string,
    private readonly blobs: BlobStore,
  ) {}

  /** The bundle that new work on this assembly gets. */
  async current(assembly: Assembly): Promise<BundleDescription | null> {
    if (!this.blobs.remote) return this.localCurrent(assembly);
    if (!(await this.blobs.exists(currentKey(assembly)))) return null;
    return (await readJson<{ format: 1; bundle: BundleDescription }>(this.blobs, currentKey(assembly)))
      .bundle;
  }

  async requireCurrent(assembly: Assembly): Promise<BundleDescription> {
    const bundle = await this.current(assembly);
    if (bundle !== null) return bundle;
    throw new Problem(
      'reference_not_installed',
      `No reference data is installed for ${assembly}. The operator can run "varloom data install --assembly ${assembly}".`,
    );
  }

  /** The bundle's local folder, fetched from the blob store on first use. */
  async directory(id: string): Promise<string> {
    const directory = bundleDirectory(this.home, id);
    if (await pathExists(join(directory, BUNDLE_FILE))) return directory;
    if (!this.fetching.has(id)) {
      this.fetching.set(
        id,
        this.fetch(id).finally(() => this.fetching.delete(id)),
      );
    }
    await this.fetching.get(id);
    return directory;
  }

  /** The bundle opened on this thread, for look-ups of a few variants. */
  async open(id: string): Promise<Bundle> {
    const directory = await this.directory(id);
    const bundle = this.opened.get(id) ?? openBundle(directory);
    this.opened.delete(id);
    this.opened.set(id, bundle);
    if (this.opened.size > OPEN_BUNDLES) this.opened.delete(this.opened.keys().next().value!);
    return bundle;
  }

  /** For data that is the same in both assemblies, such as an ontology. */
  async openAnyCurrent(): Promise<Bundle | null> {
    for (const assembly of ASSEMBLIES) {
      const current = await this.current(assembly);
      if (current) return this.open(current.id);
    }
    return null;
  }

  /** Makes this home's current bundle the current one of every machine. */
  async share(assembly: Assembly): Promise<BundleDescription | null> {
    const bundle = this.localCurrent(assembly);
    if (bundle === null || !this.blobs.remote) return null;
    const directory = bundleDirectory(this.home, bundle.id);
    // A copy that was shared before the bundle had checksums is replaced.
    const checksums = BUNDLE_FILE + CHECKSUM_SUFFIX;
    const needed = [BUNDLE_FILE, ...((await pathExists(join(directory, checksums))) ? [checksums] : [])];
    const shared = await Promise.all(needed.map((file) => isShared(this.blobs, bundle.id, file)));
    if (shared.includes(false)) await uploadBundle(this.blobs, bundle.id, directory);
    await writeJson(this.blobs, currentKey(assembly), { format: 1, bundle });
    return bundle;
  }

  private localCurrent(assembly: Assembly): BundleDescription | null {
    const directory = currentBundleDirectory(this.home, assembly);
    return directory === null ? null : readBundleDescription(directory);
  }

  private async fetch(id: string): Promise<void> {
    if (!(await isShared(this.blobs, id))) {
      throw new Problem('reference_not_installed', `The reference bundle ${id} is no longer installed.`);
    }
    await copyBundle(this.home, id, await sharedTree(this.blobs, id));
  }
}

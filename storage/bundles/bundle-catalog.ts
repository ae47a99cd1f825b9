import { createReadStream, createWriteStream } from 'node:fs';
import { mkdir, rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import pLimit from 'p-limit';
import type { Assembly } from '../../common/assembly.js';
import { Problem } from '../../common/problem.js';
import {
  type Bundle,
  BUNDLE_FILE,
  openBundle,
  readBundleDescription,
} from '../../genomics/reference/bundle.js';
import type { BundleDescription } from '../../genomics/reference/description.js';
import { bundleDirectory, currentBundleDirectory } from '../../genomics/reference/library.js';
import type { BlobStore } from '../blobs/blob-store.js';
import { readJson, writeJson } from '../blobs/transfers.js';
import { filesUnder, pathExists } from '../local-files.js';
import type { Scratch } from '../scratch.js';

const OPEN_BUNDLES = 4;
const PARALLEL_TRANSFERS = 4;

export const SHARED_BUNDLE_PREFIXES = ['bundles', 'current-bundles'];

const currentKey = (assembly: Assembly): string => `current-bundles/${assembly}.json`;
const bundlePrefix = (id: string): string => `bundles/${id}`;

/** Finds bundles in this home, and shares them between machines where the blob store is remote. */
export class BundleCatalog {
  private readonly opened = new Map<string, Bundle>();
  private readonly fetching = new Map<string, Promise<void>>();

  constructor(
    private readonly home: string,
    private readonly blobs: BlobStore,
    private readonly scratch: Scratch,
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
        this.fetch(id, directory).finally(() => this.fetching.delete(id)),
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

  /** Makes this home's current bundle the current one of every machine. */
  async share(assembly: Assembly): Promise<BundleDescription | null> {
    const bundle = this.localCurrent(assembly);
    if (bundle === null || !this.blobs.remote) return null;
    const directory = bundleDirectory(this.home, bundle.id);
    const upload = (file: string): Promise<void> =>
      this.blobs.write(`${bundlePrefix(bundle.id)}/${file}`, createReadStream(join(directory, file)));
    if (!(await this.isShared(bundle.id))) {
      const files = (await filesUnder(directory)).filter((file) => file !== BUNDLE_FILE);
      await pLimit(PARALLEL_TRANSFERS).map(files, upload);
      // Written last, it marks the bundle as whole.
      await upload(BUNDLE_FILE);
    }
    await writeJson(this.blobs, currentKey(assembly), { format: 1, bundle });
    return bundle;
  }

  private localCurrent(assembly: Assembly): BundleDescription | null {
    const directory = currentBundleDirectory(this.home, assembly);
    return directory === null ? null : readBundleDescription(directory);
  }

  private isShared(id: string): Promise<boolean> {
    return this.blobs.exists(`${bundlePrefix(id)}/${BUNDLE_FILE}`);
  }

  private async fetch(id: string, directory: string): Promise<void> {
    if (!(await this.isShared(id))) {
      throw new Problem('reference_not_installed', `The reference bundle ${id} is no longer installed.`);
    }
    await this.scratch.use(async (scratch) => {
      const staged = join(scratch, 'bundle');
      await pLimit(PARALLEL_TRANSFERS).map(await this.blobs.list(bundlePrefix(id)), async (key) => {
        const path = join(staged, key.slice(bundlePrefix(id).length));
        await mkdir(dirname(path), { recursive: true });
        await pipeline(await this.blobs.read(key), createWriteStream(path));
      });
      await mkdir(dirname(directory), { recursive: true });
      await rename(staged, directory).catch(async (error) => {
        if (!(await pathExists(join(directory, BUNDLE_FILE)))) throw error;
      });
    });
  }
}

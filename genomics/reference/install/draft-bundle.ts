import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { ThreadPool } from '../../../common/thread-pool.js';
import { freeBuffersPromptly } from '../../../common/v8-flags.js';
import { type Bundle, BUNDLE_FILE, BUNDLE_FORMAT, readBundleDescription } from '../bundle.js';
import { sealBundle } from '../checksums/bundle-check.js';
import { requireFiles } from '../checksums/seal.js';
import type { BundleDescription } from '../description.js';
import type { Genome } from '../genome.js';
import type { Layer, OpenContext, SourceReport } from '../layer.js';
import { bundleDirectory, placeBundle, stagingDirectory } from '../library.js';
import { buildGenome, isPartial } from '../sequence/build-genome.js';
import { GENOME_LAYER, openGenome } from '../sequence/packed-genome.js';
import type { LocatedSource } from '../sources/located-source.js';
import {
  type CachedBuild,
  fingerprintOf,
  type LayerRecord,
  linkTree,
  placeLayer,
  readLayerRecord,
} from './layer-cache.js';
import type { TASKS } from './part-thread.js';
import type { InstallPlan } from './plan.js';
import { LAYERS } from './registry.js';

type Versioned = Pick<Layer<unknown>, 'name' | 'version'>;

export interface LayerInputs {
  sources: LocatedSource[];
  /** How many of them may be converted at once. */
  threads?: number;
  /** Anything else on which the result depends. */
  variant?: string;
  signal: AbortSignal;
}

/** Starting threads takes longer than converting this much. */
const THREADED_FROM_BYTES = 4 * 2 ** 20;

export function threadsFor(layer: Layer<unknown> | undefined, { sources, threads = 1 }: LayerInputs): number {
  const bytes = sources.reduce((total, source) => total + source.bytes, 0);
  return layer?.independentSources && bytes >= THREADED_FROM_BYTES ? Math.min(threads, sources.length) : 1;
}

/** A bundle that is being put together, out of sight until it is published. */
export class DraftBundle {
  private readonly directory: string;
  private readonly records = new Map<string, LayerRecord>();
  private readonly readers = new Map<string, unknown>();
  private openedGenome: Genome | undefined;

  constructor(
    private readonly home: string,
    private readonly kind: Omit<InstallPlan, 'layers'>,
  ) {
    this.directory = stagingDirectory(home);
  }

  /** Takes over a layer of an installed bundle. */
  async inherit(bundle: Pick<Bundle, 'directory'>, name: string): Promise<void> {
    await linkTree(join(bundle.directory, name), join(this.directory, name));
    requireFiles(join(this.directory, name));
    this.records.set(name, readLayerRecord(join(this.directory, name))!);
  }

  /** Whether the bundle has this very genome, so that its layers' alleles and contigs hold here too. */
  hasGenomeOf(bundle: Pick<Bundle, 'directory'>): boolean {
    const { name } = GENOME_LAYER;
    return readLayerRecord(join(bundle.directory, name))?.fingerprint === this.fingerprint(name);
  }

  async addGenome(inputs: LayerInputs): Promise<void> {
    await this.place(GENOME_LAYER, inputs, (directory) =>
      buildGenome(directory, this.kind.assembly, inputs.sources),
    );
  }

  async addLayer(layer: Layer<unknown>, inputs: LayerInputs): Promise<void> {
    const { genome } = this;
    const sources = await Promise.all(inputs.sources.map((source) => source.asSource(genome)));
    await this.place(layer, inputs, (directory, read) =>
      layer.build({
        ...this.context(directory, layer.version, read),
        sources,
        signal: inputs.signal,
        buildParts: (build) =>
          this.placeParts(layer, inputs, directory, (at, part) => build(sources[at], part)),
      }),
    );
  }

  /** The same content always gets the same id, so installing twice leaves one bundle. */
  async publish(): Promise<BundleDescription> {
    const { assembly, profile, synthetic } = this.kind;
    const records = [...this.records];
    const content = fingerprintOf([
      profile,
      records.map(([name, { fingerprint }]) => name + fingerprint).sort(),
    ]);
    const id = [assembly, synthetic ? 'demo' : (profile ?? []), content.slice(0, 10)].flat().join('-');
    const description: BundleDescription = {
      id,
      assembly,
      synthetic,
      partial: !synthetic && isPartial(assembly, this.genome),
      profile,
      created_at: new Date().toISOString(),
      layers: Object.fromEntries(records.map(([name, { version, sources }]) => [name, { version, sources }])),
      not_installed: LAYERS.map(({ name }) => name).filter((name) => !this.records.has(name)),
    };
    await writeFile(
      join(this.directory, BUNDLE_FILE),
      JSON.stringify({ format: BUNDLE_FORMAT, ...description }, null, 2),
    );
    await sealBundle(this.directory);
    await placeBundle(this.home, id, this.directory);
    return readBundleDescription(bundleDirectory(this.home, id));
  }

  discard(): Promise<void> {
    return rm(this.directory, { recursive: true, force: true });
  }

  private get genome(): Genome {
    return (this.openedGenome ??= openGenome(join(this.directory, GENOME_LAYER.name), this.kind.assembly));
  }

  private async place(
    layer: Versioned,
    inputs: LayerInputs,
    build: (directory: string, read: LayerRecord['read']) => Promise<SourceReport[]>,
  ): Promise<void> {
    const target = join(this.directory, layer.name);
    this.records.set(layer.name, await placeLayer(this.home, target, this.job(layer, inputs, build)));
  }

  /** After a failure no further part is begun, and those under way are finished for the next attempt. */
  private async placeParts(
    layer: Layer<unknown>,
    inputs: LayerInputs,
    directory: string,
    buildHere: (at: number, directory: string) => Promise<SourceReport>,
  ): Promise<SourceReport[]> {
    const { sources, signal } = inputs;
    freeBuffersPromptly();
    const threads = threadsFor(layer, inputs);
    const pool =
      threads > 1 ? new ThreadPool<typeof TASKS>('genomics/reference/install/part-thread.js', threads) : null;
    const common = { layerName: layer.name, assembly: this.kind.assembly, draftDirectory: this.directory };
    const errors: unknown[] = [];
    const reports = await pLimit(threads).map(sources, async (source, at) => {
      if (errors.length > 0) return [];
      const build = (part: string): Promise<SourceReport> =>
        pool?.run(
          'part',
          { ...common, source: source.address, directory: part },
          { signal, onProgress: source.onProgress },
        ) ?? buildHere(at, part);
      return this.placePart(
        layer,
        { ...inputs, sources: [source] },
        join(directory, String(at)),
        build,
      ).catch((error) => {
        errors.push(error);
        return [];
      });
    });
    await pool?.close();
    if (errors.length > 0) throw errors[0];
    return reports.flat();
  }

  private async placePart(
    layer: Versioned,
    inputs: LayerInputs,
    target: string,
    build: (directory: string) => Promise<SourceReport>,
  ): Promise<SourceReport> {
    const job = this.job(
      { name: `${layer.name}-part`, version: layer.version },
      inputs,
      async (directory) => [await build(directory)],
    );
    const { sources } = await placeLayer(this.home, target, job);
    inputs.sources[0].onProgress(1);
    await inputs.sources[0].release();
    return sources[0];
  }

  private job(
    { name, version }: Versioned,
    { sources, variant, signal }: LayerInputs,
    build: (directory: string, read: LayerRecord['read']) => Promise<SourceReport[]>,
  ): CachedBuild {
    const identities = sources.map((source) => source.identity);
    const inputs = fingerprintOf([
      version,
      this.kind.assembly,
      this.fingerprint(GENOME_LAYER.name),
      identities,
      variant,
    ]);
    return {
      key: `${name}-${inputs}`,
      signal,
      isFresh: ({ read }) =>
        Object.entries(read).every(([other, fingerprint]) => this.fingerprint(other) === fingerprint),
      build: async (directory) => {
        const read: LayerRecord['read'] = {};
        const reports = await build(directory, read);
        const described = sources.map((source, at) => ({ name: source.name, ...reports[at] }));
        return { version, sources: described, read, fingerprint: fingerprintOf([inputs, read]) };
      },
    };
  }

  private fingerprint(name: string): string | null {
    return this.records.get(name)?.fingerprint ?? null;
  }

  private context(directory: string, version: number, read: LayerRecord['read']): OpenContext {
    return {
      directory,
      version,
      assembly: this.kind.assembly,
      genome: this.genome,
      layer: <Reader>(other: Layer<Reader>) => {
        read[other.name] = this.fingerprint(other.name);
        if (!this.records.has(other.name)) return null;
        if (!this.readers.has(other.name))
          this.readers.set(
            other.name,
            other.open(
              this.context(join(this.directory, other.name), this.records.get(other.name)!.version, {}),
            ),
          );
        return this.readers.get(other.name) as Reader;
      },
    };
  }
}

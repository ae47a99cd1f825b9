import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Assembly } from '../../common/assembly.js';
import { Problem } from '../../common/problem.js';
import { requireFiles } from './checksums/seal.js';
import type { BundleDescription } from './description.js';
import type { Genome } from './genome.js';
import { readStoredJson } from './json-file.js';
import type { Layer } from './layer.js';
import { GENOME_LAYER, openGenome } from './sequence/packed-genome.js';

export const BUNDLE_FILE = 'bundle.json';
export const BUNDLE_FORMAT = 1;

/** Installed reference data. It never changes, and is read by region through bounded caches. */
export class Bundle {
  readonly id: string;
  readonly assembly: Assembly;
  readonly synthetic: boolean;
  readonly partial: boolean;
  readonly genome: Genome;
  private readonly readers = new Map<string, unknown>();

  constructor(
    readonly directory: string,
    private readonly description: BundleDescription,
  ) {
    this.id = description.id;
    this.assembly = description.assembly;
    this.synthetic = description.synthetic;
    this.partial = description.partial;
    this.requireVersion(GENOME_LAYER);
    requireFiles(join(directory, GENOME_LAYER.name));
    this.genome = openGenome(join(directory, GENOME_LAYER.name), this.assembly);
  }

  /** The layer's reader, opened once, or null where the layer is not installed. */
  layer<Reader>(layer: Layer<Reader>): Reader | null {
    if (!Object.hasOwn(this.description.layers, layer.name)) return null;
    if (!this.readers.has(layer.name)) {
      requireFiles(join(this.directory, layer.name));
      const reader = layer.open({
        version: this.requireVersion(layer),
        directory: join(this.directory, layer.name),
        assembly: this.assembly,
        genome: this.genome,
        layer: (other) => this.layer(other),
      });
      this.readers.set(layer.name, reader);
    }
    return this.readers.get(layer.name) as Reader;
  }

  /** The releases of a layer's sources as one text, or null where the layer is not installed. */
  release(layerName: string): string | null {
    const sources = this.description.layers[layerName]?.sources;
    if (sources === undefined) return null;
    return [...new Set(sources.map(({ release, name }) => release ?? name))].join(', ');
  }

  describe(): BundleDescription {
    return structuredClone(this.description);
  }

  private requireVersion({
    name,
    version,
    oldestVersion = version,
  }: Pick<Layer<unknown>, 'name' | 'version' | 'oldestVersion'>): number {
    const stored = this.description.layers[name].version;
    if (stored >= oldestVersion && stored <= version) return stored;
    throw otherFormat(`Layer ${name} of bundle ${this.id}`, stored, version);
  }
}

export function openBundle(directory: string): Bundle {
  return new Bundle(directory, readBundleDescription(directory));
}

export function readBundleDescription(directory: string): BundleDescription {
  const path = join(directory, BUNDLE_FILE);
  if (!existsSync(path))
    throw new Problem(
      'reference_not_installed',
      `There is no reference bundle at ${directory}. Run "varloom data install".`,
    );
  const { format, ...description } = readStoredJson<BundleDescription & { format: number }>(path);
  if (format !== BUNDLE_FORMAT) throw otherFormat(`The bundle at ${directory}`, format, BUNDLE_FORMAT);
  return description;
}

function otherFormat(subject: string, stored: number, supported: number): Problem {
  const cure = stored > supported ? 'Upgrade Varloom' : 'Run "varloom data install" again';
  return new Problem(
    'reference_not_installed',
    `${subject} has format ${stored}, and this version of Varloom reads format ${supported}. ${cure}.`,
  );
}

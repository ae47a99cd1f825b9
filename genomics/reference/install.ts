import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { asProblem, messageOf } from '../../common/problem.js';
import type { WorkOptions } from '../../common/work.js';
import { readBundleDescription } from './bundle.js';
import type { BundleDescription } from './description.js';
import { DraftBundle, type LayerInputs } from './install/draft-bundle.js';
import { cacheDirectory, fingerprintOf } from './install/layer-cache.js';
import { readManifest } from './install/manifest.js';
import type { InstallPlan } from './install/plan.js';
import { LAYERS } from './install/registry.js';
import { bundleDirectory, currentBundleDirectory, useBundle } from './library.js';
import { GENOME_LAYER } from './sequence/packed-genome.js';
import { LocatedSource } from './sources/open-source.js';

export interface InstallOptions extends WorkOptions {
  /** Called as work on each layer begins. */
  onLayer?: (name: string) => void;
  /** A layer that an earlier install built is reused only where this gave the same text for it. */
  cacheVariant?: (layerName: string) => string;
}

export interface LayerFailure {
  layer: string;
  /** Names the source, the cause and the cure. */
  detail: string;
}

export interface InstallResult {
  bundle: BundleDescription;
  directory: string;
  /** False where it was not put in the place of a real or a more complete bundle. */
  current: boolean;
  failures: LayerFailure[];
  /** Names in the manifest for which there is no importer. */
  unknownLayers: string[];
}

export async function installManifest(
  home: string,
  manifestPath: string,
  options: InstallOptions = {},
): Promise<InstallResult> {
  return installBundle(home, await readManifest(manifestPath), options);
}

/** Builds a bundle and makes it current. Only the genome must succeed: any other failure is in the result. */
export async function installBundle(
  home: string,
  plan: InstallPlan,
  options: InstallOptions = {},
): Promise<InstallResult> {
  const { signal = new AbortController().signal } = options;
  const layers = LAYERS.filter(({ name }) => name in plan.layers);
  const names = [GENOME_LAYER, ...layers].map(({ name }) => name);
  const failures: LayerFailure[] = [];
  const scratchOf = (name: string): string =>
    join(cacheDirectory(home), 'downloads', `${name}-${fingerprintOf([plan.assembly, plan.layers[name]])}`);

  function recordFailure(layer: string, error: unknown): void {
    signal.throwIfAborted();
    if (layer === GENOME_LAYER.name || asProblem(error)?.code === 'disk_full') throw error;
    failures.push({ layer, detail: messageOf(error) });
  }

  async function locate(name: string): Promise<LayerInputs | null> {
    const { sources: planned, regions } = plan.layers[name];
    const sources: LocatedSource[] = [];
    for (const source of planned) {
      try {
        sources.push(
          await LocatedSource.locate(source, { assembly: plan.assembly, scratch: scratchOf(name), signal }),
        );
      } catch (error) {
        recordFailure(name, error);
        if (!source.separable) return null;
      }
    }
    return sources.length === 0 ? null : { sources, regions, variant: options.cacheVariant?.(name), signal };
  }

  const located = new Map<string, LayerInputs>();
  for (const name of names) {
    const inputs = await locate(name);
    if (inputs !== null) located.set(name, inputs);
  }
  reportProgress(
    [...located.values()].flatMap(({ sources }) => sources),
    options.onProgress,
  );

  const draft = new DraftBundle(home, plan);
  try {
    for (const [name, inputs] of located) {
      options.onLayer?.(name);
      const layer = layers.find((candidate) => candidate.name === name);
      try {
        await (layer === undefined ? draft.addGenome(inputs) : draft.addLayer(layer, inputs));
        await rm(scratchOf(name), { recursive: true, force: true });
      } catch (error) {
        recordFailure(name, error);
      }
      for (const source of inputs.sources) source.onProgress(1);
    }
    const bundle = await draft.publish();
    const current = shouldBecomeCurrent(home, bundle, failures);
    if (current) useBundle(home, bundle.id);
    const unknownLayers = Object.keys(plan.layers).filter((name) => !names.includes(name));
    return { bundle, directory: bundleDirectory(home, bundle.id), current, failures, unknownLayers };
  } finally {
    await draft.discard();
  }
}

/** Weighs each source by its size. One that is read twice does not make the share go back. */
function reportProgress(sources: LocatedSource[], onProgress: WorkOptions['onProgress']): void {
  const total = sources.reduce((sum, { bytes }) => sum + bytes, 0);
  let done = 0;
  for (const source of sources) {
    let reached = 0;
    source.onProgress = (fraction) => {
      if (!(fraction > reached)) return;
      done += (fraction - reached) * source.bytes;
      reached = fraction;
      onProgress?.(total === 0 ? 1 : Math.min(1, done / total));
    };
  }
}

/** Neither the demo nor a failed install takes away what new jobs have had so far. */
function shouldBecomeCurrent(home: string, bundle: BundleDescription, failures: LayerFailure[]): boolean {
  const directory = currentBundleDirectory(home, bundle.assembly);
  if (directory === null || (!bundle.synthetic && failures.length === 0)) return true;
  const present = readBundleDescription(directory);
  if (present.synthetic || present.id === bundle.id) return true;
  return !bundle.synthetic && failures.every(({ layer }) => !(layer in present.layers));
}

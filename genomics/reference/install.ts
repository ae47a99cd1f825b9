import { sum } from '../../common/statistics.js';
import { asProblem, messageOf } from '../../common/problem.js';
import type { WorkOptions } from '../../common/work.js';
import { readBundleDescription } from './bundle.js';
import type { BundleDescription } from './description.js';
import { estimateDiskBytes, requireDiskSpace } from './install/disk-space.js';
import { DraftBundle, type LayerInputs, threadsFor } from './install/draft-bundle.js';
import { downloadsDirectory } from './install/cache-folders.js';
import { locateSources } from './install/locate.js';
import { readManifest } from './install/manifest.js';
import type { InstallPlan } from './install/plan.js';
import { layerNamed, LAYERS } from './install/registry.js';
import { carryTracks } from './install/tracks.js';
import { bundleDirectory, currentBundleDirectory, useBundle } from './library.js';
import { GENOME_LAYER } from './sequence/packed-genome.js';
import type { LocatedSource } from './sources/located-source.js';

export interface InstallOptions extends WorkOptions {
  /** How many sources of a layer may be converted at once. Default: one, on the calling thread. */
  threads?: number;
  /** Called once the sources are found, before anything is built. */
  onEstimate?: (estimate: InstallEstimate) => void;
  /** Called as work on each layer begins. */
  onLayer?: (name: string) => void;
  /** A layer that an earlier install built is reused only where this gave the same text for it. */
  cacheVariant?: (layerName: string) => string;
}

export interface InstallEstimate {
  readBytes: number;
  diskBytes: number;
  /** Of converting, if the sources arrive fast enough. */
  seconds: number;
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
  /** The lab's tracks that the previous bundle had and this one lacks. */
  tracksLeft: string[];
}

const USUAL_BYTES_PER_SECOND = 5e6;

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
  const names = [GENOME_LAYER, ...LAYERS].map(({ name }) => name).filter((name) => name in plan.layers);
  const failures: LayerFailure[] = [];

  function recordFailure(layer: string, error: unknown): void {
    signal.throwIfAborted();
    if (layer === GENOME_LAYER.name || asProblem(error)?.code === 'disk_full') throw error;
    failures.push({ layer, detail: messageOf(error) });
  }

  const located = new Map<string, LayerInputs>();
  for (const name of names) {
    const { sources, errors } = await locateSources(plan.layers[name], {
      assembly: plan.assembly,
      downloads: downloadsDirectory(home),
      signal,
    });
    for (const error of errors) recordFailure(name, error);
    if (sources.length > 0)
      located.set(name, { sources, threads: options.threads, variant: options.cacheVariant?.(name), signal });
  }
  const allSources = [...located.values()].flatMap(({ sources }) => sources);
  const estimate = {
    readBytes: sum(allSources.map(({ bytes }) => bytes)),
    diskBytes: estimateDiskBytes(located),
    seconds: sum([...located].map(([name, inputs]) => secondsToConvert(name, inputs))),
  };
  await requireDiskSpace(home, estimate.diskBytes);
  options.onEstimate?.(estimate);
  reportProgress(allSources, estimate.readBytes, options.onProgress);

  const draft = new DraftBundle(home, plan);
  try {
    for (const [name, inputs] of located) {
      options.onLayer?.(name);
      await addLayer(draft, name, inputs).catch((error) => recordFailure(name, error));
    }
    const tracksLeft = await carryTracks(home, plan.assembly, draft);
    const bundle = await draft.publish();
    const current = shouldBecomeCurrent(home, bundle, failures);
    if (current) useBundle(home, bundle.id);
    const unknownLayers = Object.keys(plan.layers).filter((name) => !names.includes(name));
    return {
      bundle,
      directory: bundleDirectory(home, bundle.id),
      current,
      failures,
      unknownLayers,
      tracksLeft,
    };
  } finally {
    await draft.discard();
  }
}

function secondsToConvert(name: string, inputs: LayerInputs): number {
  const layer = layerNamed(name);
  const sizes = inputs.sources.map(({ bytes }) => bytes);
  const busiestThread = Math.max(...sizes, sum(sizes) / threadsFor(layer, inputs));
  return busiestThread / (layer?.download?.bytesPerSecond ?? USUAL_BYTES_PER_SECOND);
}

async function addLayer(draft: DraftBundle, name: string, inputs: LayerInputs): Promise<void> {
  const layer = layerNamed(name);
  let keepDownload = false;
  try {
    await (layer === undefined ? draft.addGenome(inputs) : draft.addLayer(layer, inputs));
  } catch (error) {
    keepDownload = asProblem(error)?.code !== 'invalid_reference_source';
    throw error;
  } finally {
    for (const source of inputs.sources) {
      source.onProgress(1);
      await source.release({ keepDownload });
    }
  }
}

/** Weighs each source by its size. One that is read twice does not make the share go back. */
function reportProgress(
  sources: LocatedSource[],
  total: number,
  onProgress: WorkOptions['onProgress'],
): void {
  let done = 0;
  for (const source of sources) {
    const { bytes } = source;
    let reached = 0;
    source.onProgress = (fraction) => {
      if (!(fraction > reached)) return;
      done += (fraction - reached) * bytes;
      reached = fraction;
      onProgress?.(total === 0 ? 1 : Math.min(1, done / total));
    };
  }
}

/** Neither the demo nor a failed install takes away what new jobs have had so far. */
export function shouldBecomeCurrent(
  home: string,
  bundle: BundleDescription,
  failures: LayerFailure[] = [],
): boolean {
  const directory = currentBundleDirectory(home, bundle.assembly);
  if (directory === null || (!bundle.synthetic && failures.length === 0)) return true;
  const present = readBundleDescription(directory);
  if (present.synthetic || present.id === bundle.id) return true;
  return !bundle.synthetic && failures.every(({ layer }) => !(layer in present.layers));
}

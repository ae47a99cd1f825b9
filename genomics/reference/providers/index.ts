import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Assembly } from '../../../common/assembly.js';
import { asProblem, invalidField } from '../../../common/problem.js';
import { readSettings } from '../../../common/settings.js';
import { remoteFile } from '../../../transfer/remote-file.js';
import { downloadsDirectory } from '../install/cache-folders.js';
import { type InstallPlan, isUrl, type SourcePlan } from '../install/plan.js';
import { LAYERS } from '../install/registry.js';
import { CORE_TRANSCRIPTS } from '../layers/transcripts/download.js';
import { genomeDownload } from '../sequence/download.js';
import { GENOME_LAYER } from '../sequence/packed-genome.js';
import { referenceSettings } from '../settings.js';
import { LocatedSource } from '../sources/located-source.js';
import type { Download, Scope } from './download.js';
import { findGeneRegions } from './gene-regions.js';
import { STARTER_GENES } from './starter-genes.js';

export const PROFILES = ['starter', 'exome', 'genome'] as const;

export interface ProfileRequest {
  assembly: Assembly;
  /** A named profile, or the gene symbols of a panel. */
  profile: (typeof PROFILES)[number] | { genes: readonly string[] };
  /** Layers to add to the profile's own, or to leave out. */
  with?: readonly string[];
  without?: readonly string[];
}

const REACHABLE_WITHIN_MS = 5000;

/** Every layer that has a provider, by name. */
export const DOWNLOADS: ReadonlyMap<string, Download> = new Map([
  [GENOME_LAYER.name, genomeDownload],
  ...LAYERS.flatMap(({ name, download }) => (download ? [[name, download] as const] : [])),
]);

/** Fetches the gene models, since they say which regions of the other files to read. */
export async function planProfile(
  home: string,
  request: ProfileRequest,
  signal = new AbortController().signal,
): Promise<InstallPlan> {
  const { assembly, profile, with: added = [], without: dropped = [] } = request;
  const genes = typeof profile === 'object' ? profile.genes : profile === 'starter' ? STARTER_GENES : null;
  const extent = profile === 'exome' || profile === 'genome' ? profile : 'panel';
  const scopeOf = ({ loci, coding }: Pick<Scope, 'loci' | 'coding'>): Scope => ({
    assembly,
    extent,
    added,
    coding,
    loci: extent === 'panel' ? loci : undefined,
  });
  requireOffered(request, scopeOf({ loci: [], coding: [] }));

  const location = onMirror(CORE_TRANSCRIPTS[assembly]);
  const geneModels = await LocatedSource.locate(
    { location },
    { assembly, downloads: downloadsDirectory(home), signal },
  );
  const regions = await findGeneRegions(geneModels, assembly, genes).catch(async (error) => {
    await geneModels.release({ keepDownload: asProblem(error)?.code !== 'invalid_reference_source' });
    throw error;
  });
  if (typeof profile === 'object' && regions.unknown.length > 0) {
    throw invalidField(
      '--genes',
      `${geneModels.name} has no gene called ${regions.unknown.join(', ')}. Use current HGNC symbols.`,
    );
  }

  const layers = [...DOWNLOADS]
    .filter(
      ([name, { profiles = [extent] }]) =>
        !dropped.includes(name) && (added.includes(name) || profiles.includes(extent)),
    )
    .map(([name, download]) => [name, download.sources(scopeOf(regions)).map(mirrored)] as const)
    .filter(([, sources]) => sources.length > 0);
  return {
    assembly,
    profile: typeof profile === 'object' ? 'panel' : profile,
    synthetic: false,
    layers: Object.fromEntries(layers),
  };
}

/** Whether the providers, or the mirror, answer within a few seconds. It never throws. */
export async function providersReachable(assembly: Assembly): Promise<boolean> {
  try {
    const location = onMirror(CORE_TRANSCRIPTS[assembly]);
    if (!isUrl(location)) return existsSync(location);
    const { body } = await remoteFile(location, {
      trusted: true,
      signal: AbortSignal.timeout(REACHABLE_WITHIN_MS),
    }).open(0);
    body.destroy();
    return true;
  } catch {
    return false;
  }
}

function requireOffered({ with: added = [], without: dropped = [] }: ProfileRequest, scope: Scope): void {
  const offered = [...DOWNLOADS].filter(([, download]) => download.sources(scope).length > 0);
  const extras = new Map(offered.flatMap(([, download]) => Object.entries(download.extras ?? {})));
  const names = [...offered.map(([name]) => name), ...extras.keys()];
  for (const [flag, given] of Object.entries({ '--with': added, '--without': dropped })) {
    const unknown = given.filter((name) => !names.includes(name));
    if (unknown.length > 0)
      throw invalidField(
        flag,
        `${unknown.join(', ')} is not offered for ${scope.assembly}. Choose from ${names.join(', ')}.`,
      );
  }
  for (const name of added) {
    const obstacle = extras.get(name)?.(scope);
    if (obstacle) throw invalidField('--with', `${name}: ${obstacle}.`);
  }
  if (dropped.includes(GENOME_LAYER.name)) throw invalidField('--without', 'every bundle needs its fasta.');
}

export function mirrored(source: SourcePlan): SourcePlan {
  return { ...source, location: onMirror(source.location), md5: source.md5 && onMirror(source.md5) };
}

/** A mirror holds each file under its provider's host and path, as `wget --force-directories` saves it. */
function onMirror(location: string): string {
  const mirror = readSettings(referenceSettings).VARLOOM_REFERENCE_MIRROR;
  if (mirror === undefined || !isUrl(location)) return location;
  const { host, pathname } = new URL(location);
  return isUrl(mirror)
    ? `${mirror.replace(/\/+$/, '')}/${host}${pathname}`
    : join(resolve(mirror), host, pathname);
}

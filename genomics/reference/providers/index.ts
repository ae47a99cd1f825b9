import { existsSync } from 'node:fs';
import type { Assembly } from '../../../common/assembly.js';
import { asProblem, invalidField } from '../../../common/problem.js';
import { readSettings } from '../../../common/settings.js';
import { remoteFile } from '../../../transfer/remote-file.js';

import { downloadsDirectory } from '../install/cache-folders.js';
import { type InstallPlan, isUrl } from '../install/plan.js';
import { referenceSettings } from '../settings.js';
import { LocatedSource } from '../sources/located-source.js';
import { catalogue, onMirror } from './catalogue.js';
import { findGeneRegions } from './gene-regions.js';
import { GNOMAD_SCORES, NON_COMMERCIAL, offeredLayers, TOO_LARGE_FOR_PANELS } from './profiles.js';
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

/** Fetches the gene models, since they say which regions of the other files to read. */
export async function planProfile(
  home: string,
  request: ProfileRequest,
  signal = new AbortController().signal,
): Promise<InstallPlan> {
  const { assembly, profile, with: added = [], without: dropped = [] } = request;
  const genes = typeof profile === 'object' ? profile.genes : profile === 'starter' ? STARTER_GENES : null;
  const extent = profile === 'exome' || profile === 'genome' ? profile : 'panel';
  const scope = { assembly, extent, withGnomadScores: added.includes(GNOMAD_SCORES) } as const;
  requireOffered(request, offeredLayers({ ...scope, loci: [], coding: [] }));

  const mirror = readSettings(referenceSettings).VARLOOM_REFERENCE_MIRROR;
  const location = onMirror(catalogue(assembly).coreTranscripts, mirror);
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

  const optional = [...NON_COMMERCIAL, ...(extent === 'panel' ? TOO_LARGE_FOR_PANELS : [])];
  const layers = Object.entries(offeredLayers({ ...scope, ...regions }))
    .filter(
      ([name, sources]) =>
        sources.length > 0 && !dropped.includes(name) && (added.includes(name) || !optional.includes(name)),
    )
    .map(([name, sources]) => [
      name,
      sources.map((source) => ({
        ...source,
        location: onMirror(source.location, mirror),
        md5: source.md5 && onMirror(source.md5, mirror),
      })),
    ]);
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
    const location = onMirror(
      catalogue(assembly).coreTranscripts,
      readSettings(referenceSettings).VARLOOM_REFERENCE_MIRROR,
    );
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

function requireOffered(
  { assembly, with: added = [], without: dropped = [] }: ProfileRequest,
  offered: InstallPlan['layers'],
): void {
  const names = [...Object.keys(offered).filter((name) => offered[name].length > 0), GNOMAD_SCORES];
  for (const [flag, given] of Object.entries({ '--with': added, '--without': dropped })) {
    const unknown = given.filter((name) => !names.includes(name));
    if (unknown.length > 0)
      throw invalidField(
        flag,
        `${unknown.join(', ')} is not offered for ${assembly}. Choose from ${names.join(', ')}.`,
      );
  }
  if (dropped.includes('fasta')) throw invalidField('--without', 'every bundle needs its fasta.');
}

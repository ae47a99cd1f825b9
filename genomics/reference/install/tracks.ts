import { readdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Assembly } from '../../../common/assembly.js';
import { invalidField, Problem } from '../../../common/problem.js';
import { type Bundle, openBundle } from '../bundle.js';
import { findDamage, localTree } from '../checksums/seal.js';
import type { BundleDescription } from '../description.js';
import { TRACK_PREFIX, trackLayer } from '../layers/track/index.js';
import { currentBundleDirectory, useBundle } from '../library.js';
import { LocatedSource } from '../sources/located-source.js';
import { trackNames } from '../tracks.js';
import { DraftBundle } from './draft-bundle.js';
import { downloadsDirectory } from './cache-folders.js';
import { readLayerRecord } from './layer-cache.js';
import { isUrl } from './plan.js';

export interface TrackRequest {
  assembly: Assembly;
  name: string;
  /** A path or URL of a VCF or BED file. */
  location: string;
  /** The INFO fields of a VCF to keep. */
  fields: readonly string[];
}

// A track's columns are `<name>` and `<name>_<FIELD>`. These forms keep them apart from each other and from VEP's.
const TRACK_NAME = /^[a-z][a-z\d]{0,31}$/;
const FIELD_NAME = /^[A-Za-z_][\w.]{0,63}$/;
const MAX_FIELDS = 50;

/** Makes a new current bundle: the present one with this track, in place of any of the same name. */
export async function addTrack(
  home: string,
  { assembly, name, location, fields }: TrackRequest,
  signal: AbortSignal,
): Promise<BundleDescription> {
  if (!TRACK_NAME.test(name))
    throw invalidField('name', 'use up to 32 lower-case letters and digits, a letter first.');
  if (fields.length > MAX_FIELDS || !fields.every((field) => FIELD_NAME.test(field))) {
    throw invalidField('fields', `name up to ${MAX_FIELDS} INFO fields, parted by commas.`);
  }
  const base = currentBundle(home, assembly);
  const plan = { location: isUrl(location) ? location : resolve(location) };
  const source = await LocatedSource.locate(plan, { assembly, downloads: downloadsDirectory(home), signal });
  try {
    return await deriveBundle(home, base, [TRACK_PREFIX + name], (draft) =>
      draft.addLayer(trackLayer(name, [...new Set(fields)]), {
        sources: [source],
        variant: fields.join(),
        signal,
      }),
    );
  } finally {
    await source.release();
  }
}

export async function removeTrack(
  home: string,
  assembly: Assembly,
  name: string,
): Promise<BundleDescription> {
  const base = currentBundle(home, assembly);
  if (!trackNames(base.describe()).includes(name))
    throw new Problem('not_found', `${base.id} has no track called ${name}.`);
  return deriveBundle(home, base, [TRACK_PREFIX + name]);
}

/**
 * Gives a new bundle the current one's tracks. Returns those left behind, which are damaged or were placed on
 * another genome. They are found by their folders, since this install may be the cure for a damaged description.
 */
export async function carryTracks(home: string, assembly: Assembly, draft: DraftBundle): Promise<string[]> {
  const directory = currentBundleDirectory(home, assembly);
  if (directory === null) return [];
  const left: string[] = [];
  for (const folder of (await readdir(directory)).filter((name) => name.startsWith(TRACK_PREFIX))) {
    const name = folder.slice(TRACK_PREFIX.length);
    const { damage } = await findDamage(await localTree(join(directory, folder)));
    const fits =
      damage.length === 0 &&
      readLayerRecord(join(directory, folder))?.version === trackLayer(name).version &&
      draft.hasGenomeOf({ directory });
    if (fits) await draft.inherit({ directory }, folder);
    else left.push(name);
  }
  return left;
}

export function currentBundle(home: string, assembly: Assembly): Bundle {
  const directory = currentBundleDirectory(home, assembly);
  if (directory !== null) return openBundle(directory);
  throw new Problem(
    'reference_not_installed',
    `No ${assembly} bundle is installed. Run "varloom data install" first.`,
  );
}

/** Makes a new current bundle from the layers of another. */
export async function deriveBundle(
  home: string,
  base: Bundle,
  without: readonly string[],
  extend?: (draft: DraftBundle) => Promise<void>,
): Promise<BundleDescription> {
  const description = base.describe();
  const draft = new DraftBundle(home, description);
  try {
    for (const layer of Object.keys(description.layers))
      if (!without.includes(layer)) await draft.inherit(base, layer);
    await extend?.(draft);
    const bundle = await draft.publish();
    useBundle(home, bundle.id);
    return bundle;
  } finally {
    await draft.discard();
  }
}

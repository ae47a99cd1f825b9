import type { Allele } from './allele.js';
import type { Bundle } from './bundle.js';
import type { BundleDescription } from './description.js';
import { TRACK_PREFIX, trackLayer } from './layers/track/index.js';

/** A lab's own tracks in a bundle, side by side. */
export interface Tracks {
  /** Each track's name, then `<name>_<FIELD>` for each INFO field that it keeps. */
  readonly columns: readonly string[];
  /** One value for each column, or null where no track has anything on the normalised allele. */
  values(allele: Allele): (string | null)[] | null;
}

/** Null where the bundle has none. */
export function openTracks(bundle: Bundle): Tracks | null {
  const readers = trackNames(bundle.describe()).map((name) => bundle.layer(trackLayer(name))!);
  if (readers.length === 0) return null;
  return {
    columns: readers.flatMap(({ columns }) => columns),
    values(allele) {
      const matches = readers.map((reader) => reader.values(allele));
      if (matches.every((match) => match === null)) return null;
      return matches.flatMap((match, at) => match ?? readers[at].columns.map(() => null));
    },
  };
}

export function trackNames({ layers }: Pick<BundleDescription, 'layers'>): string[] {
  return Object.keys(layers)
    .filter((layer) => layer.startsWith(TRACK_PREFIX))
    .map((layer) => layer.slice(TRACK_PREFIX.length));
}

import type { Assembly } from '../../../common/assembly.js';
import type { NamedSpan, SourcePlan } from '../install/plan.js';

export const ENSEMBL = 'https://ftp.ensembl.org/pub';
export const NCBI = 'https://ftp.ncbi.nlm.nih.gov';
export const GNOMAD = 'https://storage.googleapis.com/gcp-public-data--gnomad';

/** How much of the genome a profile is for. `starter` is a panel. */
export type Extent = 'panel' | 'exome' | 'genome';

/** What is being installed. */
export interface Scope {
  assembly: Assembly;
  extent: Extent;
  /** A panel's genes with their flanks. Undefined where the whole genome is installed. */
  loci: readonly NamedSpan[] | undefined;
  /** The coding exons, with their splice sites, of a panel or of all genes. */
  coding: readonly NamedSpan[];
  /** The names given with `--with`. */
  added: readonly string[];
}

/** Where a layer's files come from, and which profiles install them. */
export interface Download {
  /** The provider's terms, in a few words. */
  licence: string;
  /**
   * The profiles that install it unasked; by default, all. The others need `--with`.
   * Data that is not free for commercial use has none.
   */
  profiles?: readonly Extent[];
  /** The layer's size as a share of its compressed sources', where that is far from one. */
  keptShare?: number;
  /** How much of its compressed sources one core converts in a second, where that matters to an install's time. */
  bytesPerSecond?: number;
  /** Further names that `--with` takes. Each says why it cannot be had in a scope, or gives null. */
  extras?: Record<string, (scope: Scope) => string | null>;
  /** URLs, or absolute paths of files that come with Varloom. None where the provider has nothing for the scope. */
  sources(scope: Scope): SourcePlan[];
}

/** For files of hundreds of megabytes or more that cannot be read by range. */
export const BEYOND_PANELS: readonly Extent[] = ['exome', 'genome'];

/** Files that are installed whole. */
export function whole(...locations: string[]): SourcePlan[] {
  return locations.map((location) => ({ location }));
}

/** A file that is read whole, of which only the regions are kept. */
export function within(location: string, regions: readonly NamedSpan[] | undefined): SourcePlan {
  return { location, regions, covers: regions };
}

/** A VCF of which only the regions are read, through the tabix index beside it. */
export function byRange(location: string, regions: readonly NamedSpan[] | undefined): SourcePlan {
  return { ...within(location, regions), index: 'tabix' };
}

/** A source with the MD5 that its provider publishes beside it. */
export function withMd5(source: SourcePlan): SourcePlan {
  return { ...source, md5: `${source.location}.md5` };
}

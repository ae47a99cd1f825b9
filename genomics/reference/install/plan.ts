import type { Assembly } from '../../../common/assembly.js';
import type { Span } from '../genome.js';

/** A profile's spans spell `chrom` as `canonicalContigName` does. */
export interface NamedSpan extends Span {
  chrom: string;
}

export interface SourcePlan {
  /** An absolute path or a URL. */
  location: string;
  /** The location of a BED file, or the regions themselves. */
  covers?: string | readonly NamedSpan[];
  /** `covers` is only where the source was meant to reach, so a region with no record is not covered. */
  coversArePresumed?: boolean;
  /** Fields that must not be kept, for their licence. */
  withheldFields?: readonly string[];
  /** Keep only what lies here. */
  regions?: readonly NamedSpan[];
  /** The kind of index that lies beside the file, through which `regions` are read. */
  index?: 'tabix' | 'faidx';
  /** Never put it on disk. */
  streamed?: boolean;
  /** The URL of a file that begins with this one's MD5. */
  md5?: string;
  /** It holds contigs that no other source of its layer does, so the layer can do without it. */
  separable?: boolean;
}

/** What a bundle is made from, whether a manifest or a profile says so. */
export interface InstallPlan {
  assembly: Assembly;
  profile: string | null;
  synthetic: boolean;
  layers: Record<string, SourcePlan[]>;
}

const INDEX_SUFFIXES = { tabix: ['.tbi'], faidx: ['.fai', '.gzi'] };

export function isUrl(location: string): boolean {
  return /^[a-z][a-z\d]+:\/\//i.test(location);
}

/** Every file that an install reads, as a mirror has to hold them. */
export function filesOf({ layers }: InstallPlan): string[] {
  return Object.values(layers)
    .flat()
    .flatMap((source) => [source.location, ...indexesOf(source)]);
}

/** The locations of the index files through which a source is read. None where it is read whole. */
export function indexesOf({ location, index, regions }: SourcePlan): string[] {
  return index === undefined || regions === undefined
    ? []
    : INDEX_SUFFIXES[index].map((suffix) => location + suffix);
}

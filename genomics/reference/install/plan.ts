import type { Assembly } from '../../../common/assembly.js';
import type { Span } from '../genome.js';

export interface NamedSpan extends Span {
  chrom: string;
}

export interface SourcePlan {
  /** An absolute path or a URL. */
  location: string;
  /** The location of a BED file, or the regions themselves. */
  covers?: string | NamedSpan[];
  /** Read only the layer's regions, through the index that lies beside the file. */
  indexed?: boolean;
  /** The URL of a file that begins with this one's MD5. */
  md5?: string;
  /** It holds contigs that no other source of its layer does, so the layer can do without it. */
  separable?: boolean;
}

export interface LayerPlan {
  sources: SourcePlan[];
  /** Keep only what lies here. */
  regions?: NamedSpan[];
}

/** What a bundle is made from, whether a manifest or a profile says so. */
export interface InstallPlan {
  assembly: Assembly;
  profile: string | null;
  synthetic: boolean;
  layers: Record<string, LayerPlan>;
}

export function isUrl(location: string): boolean {
  return /^[a-z][a-z\d]+:\/\//i.test(location);
}

import type { Assembly } from '../../common/assembly.js';
import type { SourceReport } from './layer.js';

export interface SourceDescription extends SourceReport {
  name: string;
}

/** What every result says about the reference data behind it. */
export interface BundleDescription {
  id: string;
  assembly: Assembly;
  /** The made-up demo genome: nothing in it is real. */
  synthetic: boolean;
  /** Much of the assembly has no sequence here, as in a gene panel. */
  partial: boolean;
  /** `starter`, `exome`, `genome` or `panel`; null for a bundle from a manifest. */
  profile: string | null;
  created_at: string;
  /** The installed layers only. */
  layers: Record<string, { version: number; sources: SourceDescription[] }>;
  not_installed: string[];
}

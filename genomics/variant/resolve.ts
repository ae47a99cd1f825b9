import { Problem } from '../../common/problem.js';
import type { Warning } from '../../common/warning.js';
import type { Bundle } from '../reference/bundle.js';
import type { Allele } from './normalize.js';

export type VariantData =
  { chrom: string; pos: number; ref: string; alt: string } | { rsid: string } | { hgvs: string };

export interface ResolvedVariant {
  /** Normalised, on the bundle's own contig. */
  allele: Allele;
  /** The installed transcript that an HGVS name was read on. */
  transcript: string | null;
  warnings: Warning[];
}

/** An entry of a problem's `extensions.candidates`. Its first four fields can be sent back as `variant_data`. */
export interface Candidate {
  chrom: string;
  pos: number;
  ref: string;
  alt: string;
  hgvs?: string;
}

export interface ResolveOptions {
  /** The other assembly's bundle, asked for only to explain a failure. */
  otherBundle?: Bundle | null | (() => Bundle | null);
}

/** The one allele that the input names. Anything less is a `Problem`, with `candidates` where there are some. */
export function resolveVariant(
  _bundle: Bundle,
  _variant: VariantData,
  _options: ResolveOptions = {},
): ResolvedVariant {
  throw new Problem('internal_error', 'Resolving is not built yet.');
}

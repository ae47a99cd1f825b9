import { Problem } from '../../../common/problem.js';
import type { Warning } from '../../../common/warning.js';
import type { Genome } from '../../reference/genome.js';
import { MAX_ALLELE_LENGTH } from '../../variant/apply-edit.js';
import { excerpt, invalidVariant } from '../../variant/hgvs/name.js';
import { MIN_STRUCTURAL_LENGTH } from '../../reference/allele.js';

/** A row's variant as a VCF record has it. */
export interface Site {
  chrom: string;
  pos: number;
  ref: string;
  /** One allele, or several joined by commas. */
  alt: string;
  /** The last base of a symbolic allele. */
  end?: number;
  /** Its other INFO entries. */
  info?: string[];
  /** The row's genotype, where it was what chose the allele. */
  genotype?: string;
  warnings: Warning[];
}

/** A variant as tables write it: `-` is an empty allele, and a null `ref` is left to the genome. */
export interface WrittenSite {
  chrom: string;
  start: number;
  end: number | null;
  ref: string | null;
  alt: string;
}

const CONTIG_NAME = /^\w[\w.*:+-]{0,200}$/;
const ALT_ALLELES = /^(?:[ACGTN]+|\*|<[\w:*]+>)(?:,(?:[ACGTN]+|\*|<[\w:*]+>))*$/;
const UNKNOWN_ANCHOR: Warning = {
  code: 'anchor_base_unknown',
  message:
    'VCF writes this allele with the base before it, and no installed reference has that base. It was kept with N there.',
};

export function requireContigName(chrom: string): void {
  if (!CONTIG_NAME.test(chrom)) throw invalidVariant(`"${excerpt(chrom)}" is not a chromosome.`);
}

export function toSite(genome: Genome | null, written: WrittenSite): Site {
  const { chrom, start, end, alt } = written;
  requireContigName(chrom);
  const longDeletion =
    written.ref === null && alt === '-' && end !== null && end - start + 1 >= MIN_STRUCTURAL_LENGTH;
  if (longDeletion) {
    const pos = Math.max(1, start - 1);
    return { chrom, pos, ref: basesOf(genome, chrom, pos, pos) ?? 'N', alt: '<DEL>', end, warnings: [] };
  }

  const ref = written.ref ?? referenceAllele(genome, written);
  const alts = alt.split(',').map((allele) => (allele === '-' ? '' : allele));
  const spelt = ALT_ALLELES.test(alt.replace(/(?<=^|,)-(?=,|$)/g, 'N')) && /^([ACGTN]+|-)$/.test(ref);
  if (!spelt || (ref === '-' && !/^[ACGTN,]+$/.test(alt))) {
    throw invalidVariant(
      `"${excerpt(ref)}" and "${excerpt(alt)}" are not a pair of alleles. Give bases, or - for none.`,
    );
  }
  if (ref !== '-' && !alts.includes('')) {
    return {
      chrom,
      pos: start,
      ref,
      alt,
      ...(alt.startsWith('<') && end !== null ? { end } : {}),
      warnings: [],
    };
  }

  // MAF and ANNOVAR start an insertion on the base before it. Ensembl ends it there.
  const before = ref === '-' ? Math.min(start, end ?? start) : start - 1;
  const deleted = ref === '-' ? '' : ref;
  const anchorAt = before > 0 ? before : deleted.length + 1;
  const anchor = basesOf(genome, chrom, anchorAt, anchorAt);
  const anchored = (bases: string) => (before > 0 ? (anchor ?? 'N') + bases : bases + (anchor ?? 'N'));
  const warnings = anchor ? [] : [UNKNOWN_ANCHOR];
  return {
    chrom,
    pos: Math.max(1, before),
    ref: anchored(deleted),
    alt: alts.map(anchored).join(','),
    warnings,
  };
}

function referenceAllele(genome: Genome | null, { chrom, start, end: writtenEnd, alt }: WrittenSite): string {
  const end = writtenEnd ?? start;
  if (end === start + 1 && alt !== '-') {
    throw new Problem(
      'ambiguous_variant',
      'This may be an insertion between two bases or a change of both. Add a ref column.',
    );
  }
  if (end < start) return '-';
  const bases = end - start < MAX_ALLELE_LENGTH ? basesOf(genome, chrom, start, end) : null;
  if (bases) return bases;
  throw new Problem(
    'no_sequence',
    `The row gives no reference allele, and no installed reference has ${chrom}:${start}.`,
  );
}

export function basesOf(genome: Genome | null, chrom: string, start: number, end: number): string | null {
  const contig = genome?.contig(chrom);
  return contig && genome!.hasSequence(contig, start, end) ? genome!.bases(contig, start, end) : null;
}

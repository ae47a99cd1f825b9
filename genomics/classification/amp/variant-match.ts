import type { TranscriptConsequence } from '../../consequence/transcript-consequence.js';
import type { Bundle } from '../../reference/bundle.js';
import { chainLayer } from '../../reference/layers/chain/index.js';
import type { CategoryEffect, ProteinEdit, VariantPattern } from '../../reference/layers/civic/types.js';
import type { Allele } from '../../reference/allele.js';

import type { Effect } from '../evidence/types.js';
import type { Alteration, Finding } from '../result.js';

export interface SomaticVariant {
  allele: Allele;
  consequence: TranscriptConsequence;
  effect: Effect;
  protein: string;
  rsids: readonly string[];
  /** The exon that it is expected to make the transcript skip. */
  skippedExon: number | null;
  activatesPromoter: boolean;
}

/** What is known of the variant's role, which a statement about "mutations" of a gene takes for granted. */
export interface Role {
  activates: boolean;
  inactivates: boolean;
}

const MATCH_OF_PATTERN: Record<VariantPattern['kind'], Finding['variant_match']> = {
  protein: 'exact',
  frameshift: 'exact',
  cdna: 'exact',
  rsid: 'exact',
  allele: 'exact',
  codon: 'codon',
  exons: 'category',
  region: 'category',
  promoter: 'category',
  amplification: 'exact',
  deletion: 'exact',
  fusion: 'exact',
  gene: 'gene',
};

/** An internal tandem duplication repeats at least this many residues. */
const MIN_DUPLICATED_RESIDUES = 3;

export function matchOf(pattern: VariantPattern): Finding['variant_match'] {
  const isCategory =
    pattern.kind === 'fusion'
      ? pattern.genes.includes(null)
      : pattern.kind === 'gene' && pattern.effect === 'duplication';
  return isCategory ? 'category' : MATCH_OF_PATTERN[pattern.kind];
}

/** `names` has each gene's present and former symbols, the 5' gene first. */
export function matchesAlteration(
  pattern: VariantPattern,
  type: Alteration['type'],
  names: string[][],
  role: Role,
): boolean {
  if (pattern.kind === 'gene')
    return role.inactivates && (pattern.effect === 'loss' || pattern.effect === 'any');
  if (pattern.kind !== 'fusion') return pattern.kind === type;
  return (
    type === 'fusion' && pattern.genes.every((gene, side) => gene === null || names[side].includes(gene))
  );
}

function lengthChange({ effect, allele }: SomaticVariant): number {
  if (effect.kind !== 'in_frame') return 0;
  const bases = allele.alt.length - allele.ref.length;
  // A deletion that starts in an intron takes more bases than the protein loses.
  return bases % 3 === 0 ? bases / 3 : Math.sign(bases) * effect.residuesChanged;
}

/** Compares whole proteins, since one in-frame change has many names. */
function makesEdit(variant: SomaticVariant, { first, last, inserted, stated }: ProteinEdit): boolean {
  const { effect, consequence, protein } = variant;
  if (!effect.codons || !stated.every(([codon, residue]) => protein[codon - 1] === residue)) return false;
  if (inserted === '*') return consequence.altResidues === '*' && effect.codons[0] === first;
  if (effect.kind === 'missense')
    return effect.newResidue === inserted && effect.codons[0] === first && first === last;
  if (effect.kind !== 'in_frame') return false;
  const replacement = inserted === 'dup' ? protein.slice(first - 1, last).repeat(2) : inserted;
  if (replacement.length - (last - first + 1) !== lengthChange(variant)) return false;
  const { proteinPosition, refResidues, altResidues } = consequence;
  if (altResidues === null) return inserted === '' && effect.codons[0] === first && effect.codons[1] === last;
  const from = refResidues
    ? proteinPosition![0]! - 1
    : Math.min(proteinPosition![0]!, proteinPosition![1] ?? Infinity);
  const changed = protein.slice(0, from) + altResidues + protein.slice(from + (refResidues?.length ?? 0));
  return changed === protein.slice(0, first - 1) + replacement + protein.slice(last);
}

function hasEffect(variant: SomaticVariant, wanted: CategoryEffect, role: Role): boolean {
  if (wanted === 'deletion') return lengthChange(variant) < 0;
  if (wanted === 'insertion') return lengthChange(variant) > 0;
  if (wanted === 'duplication')
    return lengthChange(variant) >= MIN_DUPLICATED_RESIDUES && /dup$/.test(variant.consequence.hgvsp ?? '');
  if (wanted === 'truncating') return variant.effect.kind === 'truncating';
  if (wanted === 'loss') return role.inactivates;
  return role.activates || (wanted === 'any' && role.inactivates);
}

/** A frameshift that escapes decay and rewrites only the protein's tail, as in NPM1, gives it a new function. */
function rewritesTail({ effect, consequence }: SomaticVariant): boolean {
  const isInLastExon = consequence.exons?.[0] === consequence.transcript.exons.length;
  return (
    isInLastExon &&
    consequence.terms.includes('frameshift_variant') &&
    effect.loss?.outcome === 'shorter_protein'
  );
}

/** Tests a variant against CIViC's patterns, whose GRCh37 coordinates it carries to the bundle's assembly. */
export class PatternMatcher {
  private readonly spans = new WeakMap<VariantPattern, { start: number; end: number } | null>();
  private readonly alleles = new WeakMap<VariantPattern, Omit<Allele, 'contig'> | null>();

  constructor(private readonly bundle: Bundle) {}

  matches(pattern: VariantPattern, variant: SomaticVariant, role: Role): boolean {
    const { effect, consequence, protein, allele } = variant;
    switch (pattern.kind) {
      case 'protein':
        return makesEdit(variant, pattern.edit);
      case 'codon':
        return (
          effect.kind === 'missense' &&
          effect.codons?.[0] === pattern.codon &&
          protein[pattern.codon - 1] === pattern.residue
        );
      case 'frameshift':
        return (
          protein[pattern.codon - 1] === pattern.residue &&
          Number(/:p\.\(?\D+(\d+)\D*fs/.exec(consequence.hgvsp ?? '')?.[1]) === pattern.codon
        );
      case 'cdna':
        return (
          consequence.hgvsc?.endsWith(`:${pattern.change.replace(/(del|dup)[ACGT\d]+$/, '$1')}`) ?? false
        );
      case 'rsid':
        return variant.rsids.includes(pattern.rsid);
      case 'allele': {
        const here = this.alleleOf(pattern);
        return here?.pos === allele.pos && here.ref === allele.ref && here.alt === allele.alt;
      }
      case 'exons':
        if (pattern.effect === 'skipping') return pattern.exons.includes(variant.skippedExon ?? 0);
        return (
          pattern.exons.includes(consequence.exons?.[0] ?? 0) && this.fitsPlace(variant, pattern.effect, role)
        );
      case 'region': {
        const [span, changed] = [this.spanOf(pattern), consequence.change];
        return (
          span !== null &&
          changed.start <= span.end &&
          changed.end >= span.start &&
          this.fitsPlace(variant, pattern.effect, role)
        );
      }
      case 'promoter':
        return variant.activatesPromoter;
      case 'amplification':
      case 'deletion':
      case 'fusion':
        return false;
      case 'gene':
        return (
          hasEffect(variant, pattern.effect, role) && (pattern.effect !== 'truncating' || role.inactivates)
        );
    }
  }

  /** In an exon or domain that CIViC singles out, an in-frame change or a new tail is a mutation without more proof. */
  private fitsPlace(variant: SomaticVariant, wanted: CategoryEffect, role: Role): boolean {
    return (
      hasEffect(variant, wanted, role) ||
      (wanted === 'any' &&
        ((variant.effect.kind === 'in_frame' && !variant.effect.inRepeat) || rewritesTail(variant)))
    );
  }

  private alleleOf(pattern: VariantPattern & { kind: 'allele' }): Omit<Allele, 'contig'> | null {
    if (this.bundle.assembly === 'GRCh37') return pattern;
    if (!this.alleles.has(pattern))
      this.alleles.set(pattern, this.bundle.layer(chainLayer)?.lift(pattern) ?? null);
    return this.alleles.get(pattern)!;
  }

  private spanOf(pattern: VariantPattern & { kind: 'region' }): { start: number; end: number } | null {
    if (this.bundle.assembly === 'GRCh37') return pattern;
    if (!this.spans.has(pattern)) {
      const [from, to] = [pattern.start, pattern.end].map(
        (pos) => this.bundle.layer(chainLayer)?.liftPosition(pattern.chrom, pos)?.pos,
      );
      this.spans.set(pattern, from && to ? { start: Math.min(from, to), end: Math.max(from, to) } : null);
    }
    return this.spans.get(pattern)!;
  }
}

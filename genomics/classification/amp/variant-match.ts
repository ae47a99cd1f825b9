import type { TranscriptConsequence } from '../../consequence/transcript-consequence.js';
import type { Bundle } from '../../reference/bundle.js';
import { chainLayer } from '../../reference/layers/chain/index.js';
import type { CategoryEffect, ProteinEdit, VariantPattern } from '../../reference/layers/civic/types.js';
import type { Allele } from '../../reference/allele.js';

import type { Effect } from '../evidence/types.js';
import type { Finding } from '../result.js';

export interface SomaticVariant {
  allele: Allele;
  consequence: TranscriptConsequence;
  effect: Effect;
  protein: string;
  rsids: readonly string[];
}

/** What is known of the variant's role, which a statement about "mutations" of a gene takes for granted. */
export interface Role {
  activates: boolean;
  inactivates: boolean;
}

export const MATCH_OF_PATTERN: Record<VariantPattern['kind'], Finding['variant_match']> = {
  protein: 'exact',
  frameshift: 'exact',
  cdna: 'exact',
  rsid: 'exact',
  allele: 'exact',
  codon: 'codon',
  exons: 'category',
  region: 'category',
  gene: 'gene',
};

function lengthChange({ effect, allele }: SomaticVariant): number {
  return effect.kind === 'in_frame' ? (allele.alt.length - allele.ref.length) / 3 : 0;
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
  const from = refResidues
    ? proteinPosition![0]! - 1
    : Math.min(proteinPosition![0]!, proteinPosition![1] ?? Infinity);
  const changed = protein.slice(0, from) + altResidues + protein.slice(from + (refResidues?.length ?? 0));
  return changed === protein.slice(0, first - 1) + replacement + protein.slice(last);
}

function hasEffect(variant: SomaticVariant, wanted: CategoryEffect, role: Role): boolean {
  if (wanted === 'deletion') return lengthChange(variant) < 0;
  if (wanted === 'insertion') return lengthChange(variant) > 0;
  if (wanted === 'truncating') return variant.effect.kind === 'truncating';
  if (wanted === 'loss') return role.inactivates;
  return role.activates || (wanted === 'any' && role.inactivates);
}

/** The exon whose donor or acceptor the variant breaks. */
function skippedExon({ consequence: { terms, introns, exons } }: SomaticVariant): number | null {
  const intron = introns?.[0] ?? null;
  if (terms.includes('splice_donor_variant')) return intron ?? exons?.[0] ?? null;
  if (terms.includes('splice_acceptor_variant')) return intron === null ? (exons?.[0] ?? null) : intron + 1;
  return terms.includes('splice_donor_5th_base_variant') ? intron : null;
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
        if (pattern.effect === 'skipping') return pattern.exons.includes(skippedExon(variant) ?? 0);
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
      case 'gene':
        return (
          hasEffect(variant, pattern.effect, role) && (pattern.effect !== 'truncating' || role.inactivates)
        );
    }
  }

  /** In an exon or domain that CIViC singles out, an in-frame change is a mutation without more proof. */
  private fitsPlace(variant: SomaticVariant, wanted: CategoryEffect, role: Role): boolean {
    return (
      hasEffect(variant, wanted, role) ||
      (wanted === 'any' && variant.effect.kind === 'in_frame' && !variant.effect.inRepeat)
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

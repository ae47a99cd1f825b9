import { decimalParameter, flagParameter, textInteger } from '../../../common/parameters.js';
import { lettersOf } from '../../../genomics/rows/zygosity.js';
import { allOf, anyOf, type Statement } from '../statement.js';
import { LARGEST_COUNT } from './bounds.js';
import { subjectOf } from './calls.js';
import { CLINVAR_PATHOGENIC } from './clinvar.js';
import { ANY_ANNOTATION, defineFilter } from './filter.js';

export const FREQUENCY = `coalesce(gnomad_af, sv_gnomad_af, CASE WHEN sv_gnomad_status = 'absent' THEN 0 END)`;

/** DGV counts carriers, each with at least one allele of two. */
const LEAST_DGV_FREQUENCY = 'sv_dgv_reliable_af / 2';

/** A common variant that overlaps it by half lends its frequency, though it may spare the gene that is lost. */
const RANKED_PATHOGENIC = 'sv_rank >= 4';

/** The reference allele has at most what the alternate one leaves. */
export function hasRareReference(statement: Statement, highest: number): string {
  return `gnomad_af >= ${statement.number(1 - highest)}`;
}

function showsReferenceAllele(statement: Statement, sample: string | undefined): string {
  const letters = sample === undefined ? 'zygosity' : `zygosity[${statement.sampleNumber(sample)}]`;
  return anyOf(lettersOf(['heterozygous', 'reference']).map((letter) => `contains(${letters}, '${letter}')`));
}

/** An unknown frequency is not a high one. */
export const frequencyFilter = defineFilter({
  parameters: {
    max_af: decimalParameter(0, 1).optional().meta({
      title: 'Frequency ≤',
      description:
        "gnomAD's frequency and, of a structural variant, also half of DGV's share of carriers. An unknown frequency passes, and so does a call with a reference allele that rare.",
    }),
    max_homozygotes: textInteger(0, LARGEST_COUNT)
      .optional()
      .meta({ title: 'Homozygotes ≤', description: 'Homozygotes in gnomAD. An unknown count passes.' }),
    keep_clinvar_pathogenic: flagParameter.meta({
      title: 'Keep ClinVar pathogenic',
      description:
        'Pathogenic and likely pathogenic variants, by ClinVar or by structural rank, pass `max_af` and `max_homozygotes`. Default: true.',
    }),
  },
  needs: {
    max_af: { options: ANY_ANNOTATION, layers: ['gnomad', 'gnomad_sv', 'dgv'] },
    max_homozygotes: { options: ['snv_annotation'], layers: ['gnomad'] },
  },
  condition(statement, given) {
    const { max_af, max_homozygotes, keep_clinvar_pathogenic = true } = given;
    if (max_af === undefined && max_homozygotes === undefined) return undefined;
    const rare = allOf([
      max_af !== undefined && `coalesce(${FREQUENCY}, 0) <= ${statement.number(max_af)}`,
      max_af !== undefined && `coalesce(${LEAST_DGV_FREQUENCY}, 0) <= ${statement.number(max_af)}`,
      max_homozygotes !== undefined &&
        `coalesce(gnomad_homozygotes, 0) <= ${statement.integer(max_homozygotes)}`,
    ]);
    const rareReference =
      max_af !== undefined &&
      allOf([hasRareReference(statement, max_af), showsReferenceAllele(statement, subjectOf(given))]);
    return anyOf([
      rare,
      rareReference,
      keep_clinvar_pathogenic && anyOf([CLINVAR_PATHOGENIC, RANKED_PATHOGENIC]),
    ]);
  },
});

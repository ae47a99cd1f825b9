import type { AmpEvidence } from '../../genomics/classification/amp/types.js';
import type { OncogenicityClass } from '../../genomics/classification/codes.js';
import { combine } from '../../genomics/classification/combine.js';
import { gatherEvidence } from '../../genomics/classification/gather.js';
import { judge } from '../../genomics/classification/judge.js';
import { classificationRequestSchema } from '../../genomics/classification/request.js';
import type { AmpResult, Oncogenicity } from '../../genomics/classification/result.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import { parseJoinedCoordinates } from '../../genomics/variant/variant-data.js';
import { readTruth, type Row } from './truth.js';

/** 1 is oncogenic, 0 uncertain and -1 benign, in the experts' spelling and in ours. */
const SIDES: Record<string, number> & Record<OncogenicityClass, number> = {
  O: 1,
  LO: 1,
  VUS: 0,
  LB: -1,
  B: -1,
  Oncogenic: 1,
  'Likely Oncogenic': 1,
  'Uncertain Significance (VUS)': 0,
  'Likely Benign': -1,
  Benign: -1,
};

export interface OncogenicityScores {
  calls: { row: Row; result: Oncogenicity; agrees: boolean }[];
  agreeing: number;
  opposite: number;
}

/** The test bundle lacks gnomAD for most of these genes. A row without a frequency stays unknown. */
function withQuotedFrequency(evidence: AmpEvidence, row: Row): AmpEvidence {
  const quoted = [row.gnomad_exomes_af, row.gnomad_genomes_af].filter(Boolean).map(Number);
  if (quoted.length === 0 || evidence.population.status !== 'not_covered') return evidence;
  const highest = Math.max(...quoted);
  const counts = { group: null, alleleNumber: null, homozygotes: null, hemizygotes: null };
  return { ...evidence, population: { status: 'found', highest, filtering: highest, ...counts } };
}

function score(rows: Row[], evidenceOf: (row: Row) => AmpEvidence): OncogenicityScores {
  const calls = rows.map((row) => {
    const result = (combine(judge(evidenceOf(row))) as AmpResult).oncogenicity!;
    return { row, result, agrees: SIDES[result.classification] === SIDES[row.classification] };
  });
  return {
    calls,
    agreeing: calls.filter(({ agrees }) => agrees).length,
    opposite: calls.filter(({ row, result }) => SIDES[result.classification] * SIDES[row.classification] < 0)
      .length,
  };
}

/** Against the classes with which the ClinGen/CGC/VICC working group validated its procedure. */
export async function scoreOncogenicity(
  bundle: Bundle,
): Promise<Record<'bundleAlone' | 'withFrequencies' | 'withoutOwnClinvar', OncogenicityScores>> {
  const rows = await readTruth('extra/oncogenicity_horak2022.tsv');
  const gather = (row: Row, use_clinvar_assertion = true) => {
    const body = {
      variant_data: parseJoinedCoordinates(row.key),
      classification_type: 'amp',
      use_clinvar_assertion,
    };
    return gatherEvidence(bundle, classificationRequestSchema.parse(body)) as AmpEvidence;
  };
  return {
    bundleAlone: score(rows, gather),
    withFrequencies: score(rows, (row) => withQuotedFrequency(gather(row), row)),
    withoutOwnClinvar: score(rows, (row) => gather(row, false)),
  };
}

import { asProblem } from '../../common/problem.js';
import { ACMG_CODES, type AcmgCode, sideOf } from '../../genomics/classification/codes.js';
import { combine } from '../../genomics/classification/combine.js';
import type { AcmgEvidence, Population } from '../../genomics/classification/evidence/types.js';
import { gatherEvidence } from '../../genomics/classification/gather.js';
import { judge } from '../../genomics/classification/judge.js';
import { classificationRequestSchema } from '../../genomics/classification/request.js';
import type { AcmgResult } from '../../genomics/classification/result.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import { type Coordinates, parseJoinedCoordinates } from '../../genomics/variant/variant-data.js';
import { isInReference, readTruth, type Row } from './truth.js';

const TRUE_SIDES: Record<string, number> = { P: 1, LP: 1, VUS: 0, LB: -1, B: -1 };

export interface Call {
  row: Row;
  result: AcmgResult;
}

export interface CriterionScore {
  code: AcmgCode;
  byPanels: number;
  byRules: number;
  both: number;
  f1: number;
}

export interface AcmgScores {
  calls: Call[];
  /** Pathogenic or likely so, uncertain, benign or likely so. */
  accuracy: number;
  opposite: Call[];
  /** Of the calls that leave VUS, the share that the panel puts on the same side. */
  precision: number;
  criteria: CriterionScore[];
}

export async function erepoRows(bundle: Bundle): Promise<{ row: Row; variant: Coordinates }[]> {
  const rows = await readTruth('acmg/erepo.tsv.gz');
  return rows.flatMap((row) => {
    const variant = parseJoinedCoordinates(row[`vcf_${bundle.assembly.toLowerCase()}`]);
    return variant && isInReference(bundle, variant) ? { row, variant } : [];
  });
}

function numberIn(cell: string): number | null {
  return cell === '' ? null : Number(cell);
}

function quotedPopulation(values: Row): Population | null {
  const frequency = numberIn(values.quoted_max_af);
  if (frequency === null) return values.quoted_absent_from_gnomad === '1' ? { status: 'absent' } : null;
  if (frequency === 0) return { status: 'absent' };
  return {
    status: 'found',
    highest: frequency,
    filtering: frequency,
    group: null,
    alleleNumber: null,
    homozygotes: null,
    hemizygotes: null,
  };
}

/** Puts the frequency and scores that the panel had in place of the bundle's. An empty cell changes nothing. */
function withValues(evidence: AcmgEvidence, values: Row): AcmgEvidence {
  const { predictions, population } = evidence;
  return {
    ...evidence,
    population: quotedPopulation(values) ?? population,
    predictions: {
      ...predictions,
      revel: numberIn(values.revel) ?? numberIn(values.quoted_revel) ?? predictions.revel,
      spliceai: numberIn(values.quoted_spliceai) ?? predictions.spliceai,
    },
  };
}

function scoreCriterion(code: AcmgCode, calls: Call[]): CriterionScore {
  const byPanel = ({ row }: Call) =>
    row.criteria_met.split(',').some((label) => label.split('_')[0] === code);
  const applied = calls.filter(({ result }) => result.criteria_applied.includes(code));
  const [byPanels, byRules, both] = [
    calls.filter(byPanel).length,
    applied.length,
    applied.filter(byPanel).length,
  ];
  return { code, byPanels, byRules, both, f1: (2 * both) / (byPanels + byRules || 1) };
}

export function score(calls: Call[]): AcmgScores {
  const sides = ({ row, result }: Call) => [TRUE_SIDES[row.classification], sideOf(result.classification)];
  const agreeing = calls.filter((call) => sides(call)[0] === sides(call)[1]);
  const isDecisive = (call: Call) => sides(call)[1] !== 0;
  // A few records list no criteria, which says nothing of any one of them.
  const withCriteria = calls.filter(({ row }) => row.criteria_met !== '');
  return {
    calls,
    accuracy: agreeing.length / calls.length,
    opposite: calls.filter((call) => sides(call)[0] * sides(call)[1] < 0),
    precision: agreeing.filter(isDecisive).length / calls.filter(isDecisive).length,
    criteria: ACMG_CODES.map((code) => scoreCriterion(code, withCriteria)),
  };
}

/** Scores the expert panels' variants inside the bundle, each with its own ClinVar record hidden. */
export async function scoreErepo(
  bundle: Bundle,
  { withAssays = true } = {},
): Promise<{ bundleAlone: AcmgScores; withValues: AcmgScores; refused: string[] }> {
  const valuesByUuid = new Map((await readTruth('acmg/erepo_evidence.tsv.gz')).map((row) => [row.uuid, row]));
  const alone: Call[] = [];
  const supplied: Call[] = [];
  const refused: string[] = [];
  for (const { row, variant } of await erepoRows(bundle)) {
    const request = classificationRequestSchema.parse({
      variant_data: variant,
      classification_type: 'acmg',
      use_clinvar_assertion: false,
    });
    try {
      const evidence = gatherEvidence(bundle, request) as AcmgEvidence;
      if (!withAssays) evidence.assays = [];
      const values = valuesByUuid.get(row.uuid);
      alone.push({ row, result: combine(judge(evidence)) as AcmgResult });
      if (values) supplied.push({ row, result: combine(judge(withValues(evidence, values))) as AcmgResult });
    } catch (error) {
      if (!asProblem(error)) throw error;
      refused.push(`${row.key}: ${(error as Error).message}`);
    }
  }
  return { bundleAlone: score(alone), withValues: score(supplied), refused };
}

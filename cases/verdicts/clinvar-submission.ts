import { createHash } from 'node:crypto';
import { Problem } from '../../common/problem.js';
import { VUS } from '../../genomics/classification/codes.js';
import type { Condition, Criterion } from '../../genomics/classification/result.js';
import { isStructural, type Verdict } from '../../storage/reviews/verdict.js';
import { VerdictStore } from '../../storage/reviews/verdict-store.js';
import type { Lab } from '../lab.js';
import { codeWithStrength } from '../reports/wording.js';
import { variantKey } from '../reviews/verdicts.js';

const MOST_RECORDS = 10_000;
const ACMG_GUIDELINE = { db: 'PubMed', id: '25741868' };
const CNV_GUIDELINE = { db: 'PubMed', id: '31690835' };
const DATABASES: Record<string, string | undefined> = { OMIM: 'OMIM', ORPHA: 'Orphanet', MONDO: 'MONDO' };
const MODES: Record<string, string | undefined> = {
  'autosomal dominant': 'Autosomal dominant inheritance',
  'autosomal recessive': 'Autosomal recessive inheritance',
  'x-linked': 'X-linked inheritance',
  'x-linked dominant': 'X-linked dominant inheritance',
  'x-linked recessive': 'X-linked recessive inheritance',
  'y-linked': 'Y-linked inheritance',
  mitochondrial: 'Mitochondrial inheritance',
};

function conditionOf({ id, name }: Partial<Pick<Condition, 'id' | 'name'>>): object {
  const [prefix, number] = id?.split(':') ?? [];
  const db = DATABASES[prefix];
  return db
    ? { db, id: { OMIM: number, Orphanet: `ORPHA${number}` }[db] ?? id }
    : { name: name ?? 'not provided' };
}

/** Without their reasons, which can quote a patient's calls or a reviewer's words. */
const metCodes = (criteria: Criterion[]): string[] =>
  criteria.filter(({ state }) => state === 'met').map(codeWithStrength);

/** Null for what ClinVar has no place for: other contigs, and structural variants that are no gain or loss. */
function variantOf(verdict: Verdict): object | null {
  const { assembly } = verdict;
  const chromosome = isStructural(verdict) ? verdict.contig : verdict.allele?.contig;
  if (!/^(\d\d?|X|Y|MT)$/.test(chromosome ?? '')) return null;
  if (isStructural(verdict)) {
    const { sv } = verdict.result;
    if (!sv?.dosage_change) return null;
    return {
      variantType: `copy number ${sv.dosage_change}`,
      chromosomeCoordinates: { assembly, chromosome, start: sv.start, stop: sv.end },
    };
  }
  const { pos, ref, alt } = verdict.allele!;
  const { gene } = verdict.result.variant_info;
  return {
    chromosomeCoordinates: {
      assembly,
      chromosome,
      start: pos,
      stop: pos + ref.length - 1,
      referenceAllele: ref,
      alternateAllele: alt,
    },
    ...(gene && { gene: [{ symbol: gene }] }),
  };
}

function recordOf(verdict: Verdict): { localKey: string } | null {
  const variant = variantOf(verdict);
  if (variant === null) return null;
  const result = isStructural(verdict) ? null : verdict.result;
  const condition = conditionOf(result?.condition ?? { id: verdict.condition });
  const hashOf = (value: unknown): string =>
    createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 24);
  const localID = hashOf([verdict.assembly, variantKey(verdict)]);
  const record = {
    recordStatus: 'novel',
    localID,
    localKey: hashOf([localID, condition]),
    variantSet: { variant: [variant] },
    conditionSet: { condition: [condition] },
    germlineClassification: {
      germlineClassificationDescription:
        verdict.classification === VUS
          ? 'Uncertain significance'
          : verdict.classification.replace(/ \w/, (start) => start.toLowerCase()),
      dateLastEvaluated: verdict.reviewed_at.toISOString().slice(0, 10),
      modeOfInheritance: MODES[result?.condition?.inheritance?.toLowerCase() ?? ''],
      ...(result
        ? { comment: `Criteria met: ${metCodes(result.criteria).join(', ') || 'none'}.` }
        : { citation: [CNV_GUIDELINE] }),
    },
    observedIn: [
      { alleleOrigin: 'germline', affectedStatus: 'unknown', collectionMethod: 'clinical testing' },
    ],
  };
  return record;
}

/** The latest signed germline verdict on each variant and condition. It holds no comment, name or other text about a patient. */
export async function clinvarSubmission(
  { database }: Pick<Lab, 'database'>,
  accountId: string,
  since?: string,
): Promise<object> {
  const records = new Map<string, object>();
  for (const verdict of await new VerdictStore(database).germline(accountId, since)) {
    const record = recordOf(verdict);
    if (record && !records.has(record.localKey)) records.set(record.localKey, record);
  }
  if (records.size === 0)
    throw new Problem(
      'conflict',
      'There is no signed germline verdict to submit, and ClinVar takes no empty submission.',
    );
  if (records.size > MOST_RECORDS)
    throw new Problem(
      'too_large',
      `ClinVar takes ${MOST_RECORDS} records at once. Give a later date as since.`,
    );
  return { assertionCriteria: ACMG_GUIDELINE, germlineSubmission: [...records.values()] };
}

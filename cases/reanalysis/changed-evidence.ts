import { isInputProblem } from '../../common/problem.js';
import { describeVariant } from '../../genomics/classification/wording.js';
import type { ClassificationResult } from '../../genomics/classification/result.js';
import { classifyVariant } from '../../genomics/classification/classify.js';
import { combine } from '../../genomics/classification/combine.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import { clinvarLayer } from '../../genomics/reference/layers/clinvar/index.js';
import type { ClinvarClass } from '../../genomics/reference/layers/clinvar/record.js';
import type { NewAlert } from '../../storage/cases/alert-store.js';
import { ClassificationStore } from '../../storage/classification/classification-store.js';
import { type ClassifiedVerdict, isClassified } from '../../storage/reviews/verdict.js';
import type { Case } from '../case.js';
import type { Lab } from '../lab.js';
import { settingOf, withCaseFacts } from '../reviews/classify-in-case.js';
import { standing, verdictsOf } from '../reviews/verdicts.js';
import { sideOf } from '../verdicts/on-rows.js';

const SIDES = ['pathogenic', 'benign', 'uncertain'];

function clinvarClassIn(bundle: Bundle, { allele }: ClassifiedVerdict): ClinvarClass | null {
  const contig = bundle.genome.contig(allele!.contig);
  const record = contig && bundle.layer(clinvarLayer)?.lookup({ ...allele!, contig });
  return record && typeof record === 'object' ? record.classification : null;
}

/** The class that today's data give, with all that the reviewers added. Null where the variant can no longer be placed. */
async function judgedAgain(
  lab: Lab,
  bundle: Bundle,
  { id, result }: ClassifiedVerdict,
): Promise<ClassificationResult | null> {
  const stored = await new ClassificationStore(lab.database).find(id);
  if (stored === null) return null;
  const setting = await settingOf(lab, stored);
  const request = { ...stored.request, variant_data: result.variant_info.normalized };
  try {
    const fresh = await withCaseFacts(
      lab,
      setting,
      bundle,
      request,
      classifyVariant(bundle, request, setting.options),
    );
    const uncited = <Claim>(claim: Claim) => ({ ...claim, evidence_ids: [] });
    return combine(fresh, {
      changes: result.amendments.changes.map(uncited),
      proposals: result.amendments.proposals.map(uncited),
    });
  } catch (error) {
    if (isInputProblem(error)) return null;
    throw error;
  }
}

async function changeUnder(
  lab: Lab,
  bundle: Bundle,
  verdict: ClassifiedVerdict,
): Promise<{ side: string; message: string } | null> {
  const signed = sideOf(verdict.classification);
  const now = clinvarClassIn(bundle, verdict);
  // Without the bundle that it was signed on, a disagreement is shown once in any case.
  const earlier = await lab.bundles.open(verdict.result.reference.id).catch(() => null);
  const before = earlier && clinvarClassIn(earlier, verdict);
  const side = now && sideOf(now);
  const wasAgreed = before !== null && sideOf(before) === signed;
  if (
    side &&
    side !== signed &&
    side !== (before && sideOf(before)) &&
    (SIDES.includes(side) || (side === 'conflicting' && wasAgreed))
  )
    return {
      side,
      message: `It was signed as ${verdict.classification}, and ClinVar now has it as ${now.replace('_', ' ')}.`,
    };
  const again = await judgedAgain(lab, bundle, verdict);
  if (again === null || sideOf(again.classification) === signed) return null;
  return {
    side: sideOf(again.classification),
    message: `It was signed as ${verdict.classification}, and the criteria now give ${again.classification}.`,
  };
}

/** The case's signed germline variants whose evidence has changed sides in the current bundle. */
export async function changedEvidence(lab: Lab, ofCase: Case): Promise<NewAlert[]> {
  const alerts: NewAlert[] = [];
  for (const verdict of standing(await verdictsOf(lab, ofCase)).filter(isClassified)) {
    const current = await lab.bundles.current(verdict.assembly);
    if (verdict.classification_type !== 'acmg' || !current || current.id === verdict.result.reference.id)
      continue;
    const change = await changeUnder(lab, await lab.bundles.open(current.id), verdict);
    if (change)
      alerts.push({
        kind: 'evidence_changed',
        identity: `${verdict.id} ${change.side}`,
        variant: describeVariant(verdict.result.variant_info),
        message: change.message,
      });
  }
  return alerts;
}

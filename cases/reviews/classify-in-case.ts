import { asProblem } from '../../common/problem.js';
import type { Warning } from '../../common/warning.js';
import type { CaseFacts } from '../../genomics/classification/case-facts.js';
import { classifyVariant, reclassify } from '../../genomics/classification/classify.js';
import type { GatherOptions } from '../../genomics/classification/gather.js';
import type { AdvisedResult } from '../../genomics/classification/model/types.js';
import type { ClassificationRequest } from '../../genomics/classification/request.js';
import type { ClassificationResult } from '../../genomics/classification/result.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import type {
  Classification,
  CompletedClassification,
  Owned,
} from '../../storage/classification/classification.js';
import { type Case, phenotypeTermsOf } from '../case.js';
import { caseFacts } from '../case-facts.js';
import type { Lab } from '../lab.js';
import { readPolicy } from '../policy.js';
import { locate } from '../reports/locate.js';
import { tierInTumour } from '../tumour/classify.js';
import { laboratoryKnowledge } from '../tumour/knowledge.js';
import { alleleOfResult } from './classified-allele.js';
import { caseOfOwner } from './owner.js';

/** What a laboratory brings to a classification beside the request. */
export interface Setting {
  ofCase: Case | null;
  options: Pick<GatherOptions, 'useClinvarCriteria' | 'laboratory'>;
}

export type ConditionChoice = Pick<ClassificationRequest, 'condition' | 'inheritance'>;

const NOT_IN_CASE = 'variant_not_in_case';

type Asked = Partial<Pick<ClassificationRequest, 'classification_type' | 'phenotype_terms'>>;

/** A request that names no phenotype or tumour type gets the case's. */
export function termsFor(
  ofCase: Case | null,
  { classification_type, phenotype_terms = [] }: Asked,
): string[] {
  if (ofCase === null || phenotype_terms.length > 0) return phenotype_terms;
  if (classification_type === 'amp') return ofCase.tumour_type ? [ofCase.tumour_type] : [];
  return phenotypeTermsOf(ofCase);
}

export async function settingOf(lab: Lab, { accountId, jobId, caseId }: Owned): Promise<Setting> {
  const [ofCase, policy, laboratory] = await Promise.all([
    caseOfOwner(lab, accountId, { job_id: jobId, case_id: caseId }),
    readPolicy(lab.database, accountId),
    laboratoryKnowledge(lab, accountId),
  ]);
  return { ofCase, options: { useClinvarCriteria: policy.clinvar_criteria, laboratory } };
}

async function optionsFor(
  lab: Lab,
  { ofCase, options }: Setting,
  bundle: Bundle,
  result: ClassificationResult,
): Promise<GatherOptions> {
  const allele = alleleOfResult(result);
  if (ofCase?.type !== 'germline' || allele === null || result.classification_type !== 'acmg') return options;
  const facts = await caseFacts(lab, ofCase, bundle, { allele, gene: result.variant_info.gene || null });
  return { ...options, caseFacts: facts };
}

/** A reviewer should know before signing that the report will leave the variant out. */
async function absenceWarnings(
  lab: Lab,
  ofCase: Case,
  bundle: Bundle,
  result: ClassificationResult,
): Promise<Warning[]> {
  const variant = {
    classification_type: result.classification_type,
    assembly: bundle.assembly,
    allele: alleleOfResult(result),
    result,
  };
  const { absence } = await locate(lab, { ofCase, bundle, checks: [] }, variant);
  return absence ? [{ code: NOT_IN_CASE, message: `${absence.reason} The report will leave it out.` }] : [];
}

/** Judges a variant again with what its case shows, which can be looked up only once `alone` has resolved it. */
export async function withCaseFacts(
  lab: Lab,
  setting: Setting,
  bundle: Bundle,
  request: ClassificationRequest,
  alone: ClassificationResult,
): Promise<ClassificationResult> {
  const { ofCase } = setting;
  if (ofCase === null) return alone;
  const options = await optionsFor(lab, setting, bundle, alone);
  let result = options.caseFacts ? classifyVariant(bundle, request, options) : alone;
  if (result.classification_type === 'amp')
    result = await tierInTumour(lab, { ofCase, bundle, options }, request, result);
  return {
    ...result,
    warnings: [...(await absenceWarnings(lab, ofCase, bundle, result)), ...result.warnings],
  };
}

/** The one that the reviewer has been reading, unless it has been removed. */
export async function bundleOfResult({ bundles }: Lab, { reference }: ClassificationResult): Promise<Bundle> {
  return bundles.open(reference.id).catch(async (error: unknown) => {
    if (asProblem(error)?.code !== 'reference_not_installed') throw error;
    return bundles.open((await bundles.requireCurrent(reference.assembly)).id);
  });
}

type Judged = Pick<CompletedClassification, 'request' | 'result'>;

/** Reads all that is needed to judge a classification for another disease, so that a transaction need not wait for it. */
export async function conditionChange(
  lab: Lab,
  stored: CompletedClassification,
  choice: ConditionChoice,
): Promise<(current: Judged) => Judged> {
  if (choice.condition === undefined && choice.inheritance === undefined) return (current) => current;
  const bundle = await bundleOfResult(lab, stored.result);
  const options = await optionsFor(lab, await settingOf(lab, stored), bundle, stored.result);
  return (current) => {
    const { condition = current.request.condition, inheritance } = choice;
    const request = { ...current.request, condition, inheritance };
    const result: AdvisedResult = reclassify(bundle, request, current.result, options);
    const absence = current.result.warnings.filter(({ code }) => code === NOT_IN_CASE);
    return { request, result: { ...result, warnings: [...absence, ...result.warnings] } };
  };
}

/** What a model may know of the case. */
export async function factsForModel(lab: Lab, stored: Classification): Promise<CaseFacts | null> {
  const setting = await settingOf(lab, stored);
  if (setting.ofCase === null) return null;
  const result = stored.result!;
  return (await optionsFor(lab, setting, await bundleOfResult(lab, result), result)).caseFacts ?? null;
}

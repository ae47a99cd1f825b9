import { met, notAssessed, notMet } from '../assessment.js';
import type { AcmgEvidence, PhenotypeFit } from '../evidence/types.js';
import type { Assessment } from '../result.js';
import { percent, plural, shortList } from '../wording.js';
import { givenCase } from './rule.js';

/** The disease must explain most of the phenotype, and few of HPO's 5,000 genes may do as well. */
const SPECIFIC = { score: 0.7, genes: 25 };
/** A phenotype that this many genes explain as well, such as developmental delay alone, points to none of them. */
const HETEROGENEOUS_GENES = 1000;
const UNRELATED_SCORE = 0.3;

const WHY_NOT_COMPARED = {
  none_given: 'No phenotype was given.',
  not_installed: 'HPO is not installed.',
  not_understood: 'None of the phenotype terms is an HPO id, name or synonym.',
  gene_not_described: 'HPO describes no such disease of this gene.',
};

/** ClinGen's grades of how well a phenotype points to a gene. */
export type Consistency = 'specific' | 'consistent' | 'heterogeneous' | 'unrelated' | 'unknown';

export function consistencyOf(fit: PhenotypeFit): Consistency {
  if (fit.status !== 'compared') return 'unknown';
  if (fit.score < UNRELATED_SCORE) return 'unrelated';
  if (fit.genesFittingAsWell > HETEROGENEOUS_GENES) return 'heterogeneous';
  const isSpecific = fit.score >= SPECIFIC.score && fit.genesFittingAsWell <= SPECIFIC.genes;
  return isSpecific && fit.lacking.length === 0 ? 'specific' : 'consistent';
}

export function describeFit({ phenotype, variant }: AcmgEvidence): string {
  if (phenotype.status !== 'compared') return WHY_NOT_COMPARED[phenotype.status];
  const { score, diseaseName, genesFittingAsWell } = phenotype;
  const fit = `${diseaseName}, the best-fitting disease of ${variant.gene}, explains ${percent(score)} of the phenotype`;
  return score < UNRELATED_SCORE
    ? `${fit}.`
    : `${fit}; ${plural(genesFittingAsWell - 1, 'other gene')} in HPO would do as well.`;
}

export function PP4(evidence: AcmgEvidence): Assessment {
  const { phenotype } = evidence;
  const reason = describeFit(evidence);
  if (phenotype.status !== 'compared') return notAssessed(reason);
  const consistency = consistencyOf(phenotype);
  if (consistency === 'unrelated') return notMet(reason, ['hpo']);
  if (consistency === 'specific') return met('supporting', reason, ['hpo']);
  const lacking = shortList(phenotype.lacking.map(({ name }) => name));
  const doubt = lacking
    ? `But the patient lacks what nearly all who have it show: ${lacking}.`
    : 'The terms alone do not show that it is specific.';
  return notAssessed(`${reason} ${doubt}`, ['hpo']);
}

export const BP5 = givenCase(
  'another cause of the disease in the patient',
  (evidence, { other_diagnoses }) => {
    if (other_diagnoses.length === 0) return notAssessed('The case has no signed diagnosis in another gene.');
    const ids = ['case:diagnoses'];
    const found = `The case has a signed diagnosis in another gene: ${shortList(other_diagnoses.map(({ name }) => name))}.`;
    const consistency = consistencyOf(evidence.phenotype);
    if (evidence.disease.inheritance === 'autosomal recessive')
      return notMet(`${found} But anyone may also carry a recessive allele.`, ids);
    if (consistency === 'unrelated')
      return notMet(
        `${found} But the patient does not have this gene's disease, so it says nothing of this variant.`,
        [...ids, 'hpo'],
      );
    if (consistency === 'specific')
      return notMet(
        `${found} But the phenotype is specific for this gene, so the patient may have both diseases.`,
        [...ids, 'hpo'],
      );
    return met('supporting', found, ids);
  },
);

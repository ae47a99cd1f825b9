import { met, notAssessed, notMet } from '../assessment.js';
import type { AcmgEvidence } from '../evidence/types.js';
import type { Assessment } from '../result.js';
import { percent, plural } from '../wording.js';

/** The disease must explain most of the phenotype, and few of HPO's 5,000 genes may do as well. */
const SPECIFIC = { score: 0.7, genes: 25 };
const UNRELATED_SCORE = 0.3;

const WHY_NOT_COMPARED = {
  none_given: 'No phenotype was given.',
  not_installed: 'HPO is not installed.',
  not_understood: 'None of the phenotype terms is an HPO id, name or synonym.',
  gene_not_described: 'HPO describes no disease of this gene.',
};

export function PP4({ phenotype, variant }: AcmgEvidence): Assessment {
  if (phenotype.status !== 'compared') return notAssessed(WHY_NOT_COMPARED[phenotype.status]);
  const { score, diseaseId, genesFittingAsWell } = phenotype;
  const fit = `${diseaseId}, the best-fitting disease of ${variant.gene}, explains ${percent(score)} of the phenotype`;
  if (score < UNRELATED_SCORE) return notMet(`${fit}.`, ['hpo']);
  const reason = `${fit}; ${plural(genesFittingAsWell - 1, 'other gene')} in HPO would do as well.`;
  if (score >= SPECIFIC.score && genesFittingAsWell <= SPECIFIC.genes)
    return met('supporting', reason, ['hpo']);
  return notAssessed(`${reason} The terms alone do not show that it is specific.`, ['hpo']);
}

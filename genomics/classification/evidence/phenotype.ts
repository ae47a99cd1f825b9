import type { Warning } from '../../../common/warning.js';
import { BoundedCache } from '../../consequence/bounded-cache.js';
import { type MatchedPhenotypes, matchPhenotypes } from '../../phenotype/match.js';
import { PhenotypeProfile } from '../../phenotype/profile.js';
import type { HpoReader } from '../../reference/layers/hpo/index.js';
import type { PhenotypeFit } from './types.js';

/** A batch is mostly one patient's variants, or a few patients'. */
const CACHED_PATIENTS = 16;

export class PhenotypeComparer {
  private readonly patients: BoundedCache<string, MatchedPhenotypes & { profile: PhenotypeProfile }> | null;

  constructor(hpo: HpoReader | null) {
    this.patients =
      hpo &&
      new BoundedCache(CACHED_PATIENTS, (texts) => {
        const matched = matchPhenotypes(hpo.ontology(), JSON.parse(texts));
        return { ...matched, profile: new PhenotypeProfile(hpo, matched.terms) };
      });
  }

  compare(texts: string[], gene: string): { fit: PhenotypeFit; warnings: Warning[] } {
    if (texts.length === 0) return { fit: { status: 'none_given' }, warnings: [] };
    if (!this.patients) return { fit: { status: 'not_installed' }, warnings: [] };
    const { terms, unmatched, profile } = this.patients.get(JSON.stringify(texts));
    const message = `Not HPO ids, names or synonyms, and so left out of PP4: ${unmatched.join('; ')}.`;
    const warnings = unmatched.length > 0 ? [{ code: 'phenotype_not_matched', message }] : [];
    if (terms.length === 0) return { fit: { status: 'not_understood' }, warnings };
    const similarity = profile.similarity(gene);
    if (!similarity) return { fit: { status: 'gene_not_described' }, warnings };
    const genesFittingAsWell = profile.genesFitting(similarity.score);
    return { fit: { status: 'compared', terms, genesFittingAsWell, ...similarity }, warnings };
  }
}

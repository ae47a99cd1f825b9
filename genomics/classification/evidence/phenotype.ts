import type { Warning } from '../../../common/warning.js';
import { BoundedCache } from '../../consequence/bounded-cache.js';
import { matchPhenotypes } from '../../phenotype/match.js';
import type { NamedTerm } from '../../phenotype/ontology.js';
import { PhenotypeProfile } from '../../phenotype/profile.js';
import type { DiseaseAnnotationsReader } from '../../reference/layers/disease-annotations/index.js';
import type { HpoReader } from '../../reference/layers/hpo/index.js';
import type { PhenotypeFit } from './types.js';

/** A batch is mostly one patient's variants, or a few patients'. */
const CACHED_PATIENTS = 16;
/** HPO's "very frequent" starts here. */
const USUAL_FREQUENCY = 0.8;

export interface PatientTerms {
  terms: string[];
  /** Looked for, and not found. */
  excluded: string[];
}

export class PhenotypeComparer {
  private readonly patients = new BoundedCache(CACHED_PATIENTS, (texts: string) => {
    const matched = matchPhenotypes(this.hpo!.ontology(), JSON.parse(texts));
    return { ...matched, profile: new PhenotypeProfile(this.hpo!, matched.terms) };
  });

  constructor(
    private readonly hpo: HpoReader | null,
    private readonly annotations: DiseaseAnnotationsReader | null,
  ) {}

  /** With the gene's best-fitting disease, or the best of `diseaseIds`. */
  compare(
    patient: PatientTerms,
    gene: string,
    diseaseIds?: string[],
  ): { fit: PhenotypeFit; warnings: Warning[] } {
    if (patient.terms.length === 0) return { fit: { status: 'none_given' }, warnings: [] };
    if (!this.hpo) return { fit: { status: 'not_installed' }, warnings: [] };
    const { terms, unmatched, profile } = this.patients.get(JSON.stringify(patient.terms));
    const message = `Not HPO ids, names or synonyms, and so left out of PP4: ${unmatched.join('; ')}.`;
    const warnings = unmatched.length > 0 ? [{ code: 'phenotype_not_matched', message }] : [];
    if (terms.length === 0) return { fit: { status: 'not_understood' }, warnings };
    const similarity = profile.similarity(gene, diseaseIds);
    if (!similarity) return { fit: { status: 'gene_not_described' }, warnings };
    const genesFittingAsWell = profile.genesFitting(similarity.score);
    const lacking = this.usualFeatures(patient.excluded, similarity.diseaseId);
    const diseaseName = this.annotations?.disease(similarity.diseaseId)?.name ?? similarity.diseaseId;
    const fit = {
      status: 'compared',
      terms,
      genesFittingAsWell,
      lacking,
      diseaseName,
      ...similarity,
    } as const;
    return { fit, warnings };
  }

  /** Those of the terms that nearly everyone with the disease shows. */
  private usualFeatures(texts: string[], diseaseId: string): NamedTerm[] {
    const ontology = this.hpo!.ontology();
    return matchPhenotypes(ontology, texts).terms.filter(({ id }) =>
      this.annotations
        ?.features(diseaseId)
        .some(
          ([feature, frequency]) => (frequency ?? 0) >= USUAL_FREQUENCY && ontology.lineage(feature).has(id),
        ),
    );
  }
}

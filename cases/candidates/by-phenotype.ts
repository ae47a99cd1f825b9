import { invalidField } from '../../common/problem.js';
import type { Warning } from '../../common/warning.js';
import type { TermEvidence } from '../../genomics/phenotype/likelihood.js';
import type { NamedTerm } from '../../genomics/phenotype/ontology.js';
import type { Lab } from '../lab.js';
import { bundleWithHpo, understandPhenotype } from '../phenotype.js';

const DISEASES_EXPLAINED = 20;

export interface PhenotypeRanking {
  genes: { gene: string; score: number; disease_id: string }[];
  diseases: { id: string; name: string; score: number; genes: string[]; terms?: TermEvidence[] }[];
  hpo_terms: NamedTerm[];
  warnings: Warning[];
}

/** The genes and diseases that best explain a phenotype, with no variant in hand. */
export async function rankByPhenotype(
  lab: Lab,
  {
    phenotype_terms,
    excluded_terms,
    limit,
  }: { phenotype_terms: string[]; excluded_terms: string[]; limit: number },
): Promise<PhenotypeRanking> {
  const { likelihood, terms, warnings } = understandPhenotype(
    await bundleWithHpo(lab),
    phenotype_terms,
    excluded_terms,
  );
  if (!likelihood)
    throw invalidField('phenotype_terms', 'none of them is an HPO term of the installed release');
  return {
    genes: [...likelihood.genes().values()].slice(0, limit).map(({ gene, probability, diseases }) => ({
      gene,
      score: probability,
      disease_id: diseases[0].disease.id,
    })),
    diseases: likelihood
      .diseases()
      .slice(0, limit)
      .map(({ disease, probability }, at) => ({
        id: disease.id,
        name: disease.name ?? disease.id,
        score: probability,
        genes: disease.genes.map(({ symbol }) => symbol),
        terms: at < DISEASES_EXPLAINED ? likelihood.explain(disease) : undefined,
      })),
    hpo_terms: terms,
    warnings,
  };
}

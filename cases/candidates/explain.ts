import { plural } from '../../genomics/classification/wording.js';
import type { GeneLikelihood, TermEvidence } from '../../genomics/phenotype/likelihood.js';
import type { NamedTerm } from '../../genomics/phenotype/ontology.js';
import type { TermMatch } from '../../genomics/phenotype/profile.js';
import type { InheritanceFit } from '../../genomics/prioritisation/ranker.js';
import type { RuleClass } from '../../genomics/prioritisation/rule-class.js';
import type { Phenotype } from '../phenotype.js';

export interface PhenotypeFit {
  gene: string;
  /** The share of the phenotype that the disease explains. */
  score: number;
  disease_id: string;
  disease_name: string | null;
  /** Among all disease genes, by the phenotype alone. */
  gene_rank: number;
  matches: TermMatch[];
  terms: TermEvidence[];
}

const INHERITANCE_REASONS: Record<InheritanceFit, string | null> = {
  fits: null,
  de_novo: 'It arose de novo.',
  healthy_parent: 'It comes from a healthy parent, and no second allele was found.',
  carrier: 'The disease is recessive, and no second allele was found that may be in trans.',
};

export function phenotypeFit(
  { profile, likelihood }: Phenotype,
  { gene, rank, diseases }: GeneLikelihood,
): PhenotypeFit {
  const [{ disease }] = diseases;
  const similarity = profile!.similarity(gene, [disease.id]);
  const named = ({ id, name }: NamedTerm): NamedTerm => ({ id, name });
  return {
    gene,
    score: similarity?.score ?? 0,
    disease_id: disease.id,
    disease_name: disease.name,
    gene_rank: rank,
    matches:
      similarity?.matches.map(({ term, shared }) => ({ term: named(term), shared: named(shared) })) ?? [],
    terms: likelihood!.explain(disease),
  };
}

/** Why a candidate stands where it does, in a sentence for each part of its score. */
export function reasonsOf(
  { classification, points }: RuleClass,
  fit: PhenotypeFit | null,
  inheritance: InheritanceFit,
  { likelihood }: Phenotype,
): string[] {
  const byClass = classification
    ? `The rules give ${classification}${points === null ? '' : `, with ${plural(points, 'point')}`}.`
    : 'The rules cannot classify it, so it counts as uncertain.';
  const byPhenotype = fit
    ? `By the phenotype, ${fit.gene} is number ${fit.gene_rank} of ${plural(likelihood!.genes().size, 'disease gene')}, for ${fit.disease_name ?? fit.disease_id}.`
    : likelihood && 'HPO describes no disease of its gene.';
  return [byClass, byPhenotype, INHERITANCE_REASONS[inheritance]].filter((reason) => reason !== null);
}

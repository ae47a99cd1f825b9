import type { HpoReader } from '../reference/layers/hpo/index.js';
import type { NamedTerm } from './ontology.js';

export interface TermMatch {
  term: NamedTerm;
  /** The most specific term that covers both the patient's and one of the disease's. */
  shared: NamedTerm;
}

export interface GeneSimilarity {
  /** The share of the phenotype's information that the disease explains, from 0 to 1. */
  score: number;
  /** The gene's disease that fits best, such as `OMIM:219700`. */
  diseaseId: string;
  matches: TermMatch[];
}

interface Generalisation {
  id: string;
  information: number;
}

/** One patient's HPO terms, to compare with any number of genes. Rare features weigh more (Resnik's measure). */
export class PhenotypeProfile {
  /** For each term, itself and its ancestors, most informative first. */
  private readonly ladders: Generalisation[][];
  private readonly information: number;
  private readonly rungsByFeature = new Map<string, number[]>();
  private scoresOfAllGenes: number[] | null = null;

  constructor(
    private readonly hpo: HpoReader,
    private readonly terms: readonly NamedTerm[],
  ) {
    this.ladders = terms.map(({ id }) =>
      [...hpo.ontology().lineage(id)]
        .map((ancestor) => ({ id: ancestor, information: hpo.information(ancestor) }))
        .sort((a, b) => b.information - a.information),
    );
    this.information = this.ladders.reduce((sum, [own]) => sum + own.information, 0);
  }

  /** Null where HPO describes no disease of the gene, or none of `diseaseIds`, which is not the same as a poor fit. */
  similarity(gene: string, diseaseIds?: readonly string[]): GeneSimilarity | null {
    let best: { score: number; diseaseId: string; rungs: number[]; size: number } | null = null;
    for (const [diseaseId, features] of this.hpo.features(gene)) {
      if (diseaseIds && !diseaseIds.includes(diseaseId)) continue;
      const rungs = this.lowestRungs(features);
      const explained = rungs.reduce((sum, rung, at) => sum + (this.ladders[at][rung]?.information ?? 0), 0);
      const score = this.information > 0 ? explained / this.information : 0;
      // Of two that fit alike, the one with fewer features that the patient does not show.
      const isBetter = !best || score > best.score || (score === best.score && features.length < best.size);
      if (isBetter) best = { score, diseaseId, rungs, size: features.length };
    }
    if (!best) return null;
    const matches = best.rungs.flatMap((rung, at) => {
      const shared = this.ladders[at][rung];
      return shared?.information
        ? [{ term: this.terms[at], shared: this.hpo.ontology().term(shared.id)! }]
        : [];
    });
    return { score: best.score, diseaseId: best.diseaseId, matches };
  }

  /** How many genes have a disease that fits at least this well. */
  genesFitting(score: number): number {
    this.scoresOfAllGenes ??= this.hpo.genes().map((gene) => this.similarity(gene)?.score ?? 0);
    return this.scoresOfAllGenes.filter((other) => other >= score).length;
  }

  /** For each of the patient's terms, the first rung of its ladder that covers any of the features. */
  private lowestRungs(features: readonly string[]): number[] {
    const lowest = this.ladders.map((ladder) => ladder.length);
    for (const feature of features) {
      const rungs = this.rungsOf(feature);
      for (let at = 0; at < rungs.length; at++)
        if (rungs[at] >= 0 && rungs[at] < lowest[at]) lowest[at] = rungs[at];
    }
    return lowest;
  }

  private rungsOf(feature: string): number[] {
    let rungs = this.rungsByFeature.get(feature);
    if (!rungs) {
      const lineage = this.hpo.ontology().lineage(feature);
      rungs = this.ladders.map((ladder) => ladder.findIndex(({ id }) => lineage.has(id)));
      this.rungsByFeature.set(feature, rungs);
    }
    return rungs;
  }
}

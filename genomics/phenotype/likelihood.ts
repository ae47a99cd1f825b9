import type { DiseaseIndex, IndexedDisease, Postings } from './disease-index.js';
import type { NamedTerm } from './ontology.js';

/** A patient's features are not independent, so their sum is scaled by this over the root of their number. */
const TEMPER = 1.7;
/** The cost of the features that a disease usually shows and the patient's list lacks. */
const UNMENTIONED = 0.5;
/** A term that more diseases than this show tells none apart. */
const BROADEST_SHARE = 0.4;
/** What a match is worth where the disease's term is a narrower one, a broader one, or a sibling. */
const INEXACT = { narrower: 0.3, broader: 0.5, related: 0.25 };
const LEAST_BACKGROUND = 0.001;
/** The ratio for a feature that the disease does not explain. */
const UNEXPLAINED = 0.3;
/** An excluded feature counts for little: many are age-dependent, or were listed because the disease was suspected. */
const ABSENCE = 0.1;

export interface TermEvidence {
  term: NamedTerm;
  excluded: boolean;
  /** The term, or a broader one, that the disease is known to show. Null where it shows neither. */
  shared: NamedTerm | null;
  /** The share of the disease's patients who show `shared`. */
  frequency: number | null;
  /** How many times likelier the term makes the disease; below 1 it counts against it. */
  likelihood_ratio: number;
}

export interface DiseaseFit {
  disease: IndexedDisease;
  /** The natural logarithm of the likelihood ratio of all the terms together. */
  logRatio: number;
}

export interface GeneLikelihood {
  gene: string;
  /** Before any variant is seen, and given that one of the index's genes is the cause. */
  probability: number;
  /** How many times as likely as the average gene it is. */
  ratio: number;
  rank: number;
  /** The best first. */
  diseases: DiseaseFit[];
}

/** A term that is implied by another of the patient's says nothing more. */
function withoutImplied(
  terms: readonly NamedTerm[],
  implies: (one: string, other: string) => boolean,
): NamedTerm[] {
  return terms.filter(({ id }) => !terms.some((other) => other.id !== id && implies(other.id, id)));
}

/** One patient's terms against every disease: the product of a likelihood ratio for each term. */
export class PhenotypeLikelihood {
  private readonly observed: NamedTerm[];
  private readonly excluded: NamedTerm[];
  /** Terms of one patient are far from independent, so their sum is tempered. */
  private readonly temper: number;
  private readonly logRatios: Float64Array;
  private ranked: Map<string, GeneLikelihood> | null = null;

  constructor(
    private readonly index: DiseaseIndex,
    observed: readonly NamedTerm[],
    excluded: readonly NamedTerm[],
  ) {
    const isKindOf = (one: string, other: string): boolean => index.ontology.lineage(one).has(other);
    this.observed = withoutImplied(observed, isKindOf);
    this.excluded = withoutImplied(
      excluded.filter(({ id }) => !observed.some((term) => isKindOf(term.id, id))),
      (one, other) => isKindOf(other, one),
    );
    this.temper = TEMPER / Math.sqrt(Math.max(1, this.observed.length));
    this.logRatios = new Float64Array(index.diseases.length);
    for (const { id } of this.observed) this.addObserved(id);
    for (const { id } of this.excluded) this.addExcluded(id);
    index.diseases.forEach((disease, place) => {
      this.logRatios[place] =
        this.temper * (this.logRatios[place] - UNMENTIONED * Math.log(1 + disease.expectedFeatures));
    });
  }

  /** Every gene with a described disease, the likeliest first. */
  genes(): ReadonlyMap<string, GeneLikelihood> {
    if (this.ranked) return this.ranked;
    const best = this.logRatios.reduce((most, one) => Math.max(most, one), -Infinity);
    const genes = [...this.index.byGene].map(([gene, places]) => ({
      gene,
      probability: places.reduce(
        (sum, place) => sum + this.index.diseases[place].prior * Math.exp(this.logRatios[place] - best),
        0,
      ),
      diseases: places.map((place) => this.fitAt(place)).sort((a, b) => b.logRatio - a.logRatio),
    }));
    const total = genes.reduce((sum, { probability }) => sum + probability, 0);
    genes.sort((a, b) => b.probability - a.probability || a.gene.localeCompare(b.gene));
    this.ranked = new Map(
      genes.map((one, at) => {
        const probability = one.probability / total;
        return [one.gene, { ...one, probability, ratio: probability * genes.length, rank: at + 1 }];
      }),
    );
    return this.ranked;
  }

  /** Every disease with a known gene, the likeliest first. */
  diseases(): (DiseaseFit & { probability: number })[] {
    const fits = this.index.diseases
      .map((_, place) => this.fitAt(place))
      .sort((a, b) => b.logRatio - a.logRatio);
    const odds = fits.map(({ logRatio }) => Math.exp(logRatio - fits[0].logRatio));
    const total = odds.reduce((sum, one) => sum + one, 0);
    return fits.map((fit, at) => ({ ...fit, probability: odds[at] / total }));
  }

  /** What each term says of the disease. An excluded term is listed only where the disease shows it. */
  explain(disease: IndexedDisease): TermEvidence[] {
    const place = this.index.diseases.indexOf(disease);
    const evidence = (
      term: NamedTerm,
      excluded: boolean,
      ratio: number,
      shown?: { id: string; frequency: number },
    ): TermEvidence => ({
      term,
      excluded,
      shared: shown ? this.index.ontology.term(shown.id) : null,
      frequency: shown?.frequency ?? null,
      likelihood_ratio: ratio ** this.temper,
    });
    const present = this.observed.map((term) => {
      const [best] = this.ladder(term.id)
        .flatMap(([id, postings]) => {
          const at = postings.diseases.indexOf(place);
          return at < 0
            ? []
            : { id, frequency: postings.frequencies[at], match: matcher(id === term.id, postings)(at) };
        })
        .sort((a, b) => b.match - a.match);
      return evidence(term, false, ratioOfMatch(best?.match ?? 0, disease), best);
    });
    const absent = this.excluded.flatMap((term) => {
      const postings = this.index.postings(term.id);
      const frequency = postings?.frequencies[postings.diseases.indexOf(place)];
      return frequency === undefined
        ? []
        : evidence(term, true, ratioOfAbsence(frequency), { id: term.id, frequency });
    });
    return [...present, ...absent];
  }

  private fitAt(place: number): DiseaseFit {
    return { disease: this.index.diseases[place], logRatio: this.logRatios[place] };
  }

  /** The term and the broader ones that still tell diseases apart. */
  private ladder(termId: string): [string, Postings][] {
    return [...this.index.ontology.lineage(termId)].flatMap((id): [string, Postings][] => {
      const postings = this.index.postings(id);
      return postings && postings.background < BROADEST_SHARE ? [[id, postings]] : [];
    });
  }

  private addObserved(termId: string): void {
    const { diseases } = this.index;
    const matches = new Float64Array(diseases.length);
    for (const [id, postings] of this.ladder(termId)) {
      const matchAt = matcher(id === termId, postings);
      postings.diseases.forEach((place, at) => (matches[place] = Math.max(matches[place], matchAt(at))));
    }
    matches.forEach(
      (match, place) => (this.logRatios[place] += Math.log(ratioOfMatch(match, diseases[place]))),
    );
  }

  private addExcluded(termId: string): void {
    const postings = this.index.postings(termId);
    postings?.diseases.forEach((place, at) => {
      this.logRatios[place] += Math.log(ratioOfAbsence(postings.frequencies[at]));
    });
  }
}

function ratioOfAbsence(frequency: number): number {
  return 1 - ABSENCE * frequency;
}

/** How much commoner a feature is in one disease than in all, discounted where it is not the patient's very term. */
function matcher(isOwn: boolean, { weights, named, background }: Postings): (at: number) => number {
  const rarity = 1 / (background + LEAST_BACKGROUND);
  const [asNamed, byKind] = isOwn ? [1, INEXACT.narrower] : [INEXACT.broader, INEXACT.related];
  return (at) => rarity * weights[at] * (named[at] ? asNamed : byKind);
}

function ratioOfMatch(match: number, { specificity }: IndexedDisease): number {
  return UNEXPLAINED + match * specificity;
}

import type { Bundle } from '../reference/bundle.js';
import {
  type Disease,
  type DiseaseFeature,
  diseaseAnnotationsLayer,
} from '../reference/layers/disease-annotations/index.js';
import { hpoLayer, type HpoReader } from '../reference/layers/hpo/index.js';
import type { Ontology } from './ontology.js';

// The constants here and in likelihood.ts were fitted on the tuning half of `bench ranking`.

/** Where a source names a feature and not how often it is seen. */
const UNSTATED_FREQUENCY = 0.7;
/** A rare feature of a disease counts for more than its frequency, since the frequencies are rough. */
const FREQUENCY_POWER = 0.7;
/** Orphanet describes a disease once for all its genes, and so its prior is shared among them. */
const ORPHANET_PRIOR = 1.7;
/** A disease with many features matches any patient by chance, so each match counts for less. */
const specificityOf = (expectedFeatures: number): number => (expectedFeatures + 5) ** -0.5;

export interface IndexedDisease extends Omit<Disease, 'name'> {
  /** Null where the bundle has only HPO's table of genes. */
  name: string | null;
  /** The number of features that a patient is expected to show. */
  expectedFeatures: number;
  /** Its weight for each of its genes, before the phenotype is known. */
  prior: number;
  /** A disease with many features matches by chance more often, so each match counts for less. */
  specificity: number;
}

/** The diseases that show a term or a kind of it, by their places in the index. */
export interface Postings {
  diseases: number[];
  /** The share of each one's patients who do. */
  frequencies: number[];
  /** Those shares drawn towards 1, since they come from few and selected patients. */
  weights: number[];
  /** Whether it names the term itself, and not only a kind of it. */
  named: boolean[];
  /** The frequency over all diseases. */
  background: number;
}

type Described = [
  Omit<IndexedDisease, 'expectedFeatures' | 'prior' | 'specificity'>,
  readonly DiseaseFeature[],
];

/** Few patients say little, so a counted share is drawn towards the unstated one. */
function frequencyOf([, share, patients]: DiseaseFeature): number {
  if (share === null) return UNSTATED_FREQUENCY;
  if (patients === null || share === 0) return share;
  return (share * patients + UNSTATED_FREQUENCY) / (patients + 1);
}

/** For each HPO term, the diseases with a known gene that show it. */
export class DiseaseIndex {
  readonly diseases: IndexedDisease[] = [];
  readonly byGene = new Map<string, number[]>();
  private readonly byTerm = new Map<string, Postings>();

  constructor(
    readonly ontology: Ontology,
    described: Iterable<Described>,
  ) {
    for (const [disease, features] of described) if (disease.genes.length > 0) this.add(disease, features);
    for (const postings of this.byTerm.values())
      postings.background = (1 + postings.frequencies.reduce((sum, one) => sum + one)) / this.diseases.length;
  }

  postings(termId: string): Postings | undefined {
    return this.byTerm.get(termId);
  }

  private add(disease: Described[0], features: readonly DiseaseFeature[]): void {
    const named = new Map<string, number>();
    const shown = new Map<string, number>();
    for (const feature of features) {
      const [id, frequency] = [this.ontology.term(feature[0])?.id, frequencyOf(feature)];
      if (id === undefined || frequency === 0) continue;
      named.set(id, frequency);
      for (const ancestor of this.ontology.lineage(id))
        shown.set(ancestor, Math.max(shown.get(ancestor) ?? 0, frequency));
    }
    if (named.size === 0) return;
    const place = this.diseases.length;
    const expectedFeatures = [...named.values()].reduce((sum, one) => sum + one);
    this.diseases.push({
      ...disease,
      prior: (disease.id.startsWith('ORPHA') ? ORPHANET_PRIOR : 1) / disease.genes.length,
      expectedFeatures,
      specificity: specificityOf(expectedFeatures),
    });
    for (const { symbol } of disease.genes)
      this.byGene.set(symbol, [...(this.byGene.get(symbol) ?? []), place]);
    for (const [id, frequency] of shown) {
      if (!this.byTerm.has(id))
        this.byTerm.set(id, { diseases: [], frequencies: [], weights: [], named: [], background: 0 });
      const postings = this.byTerm.get(id)!;
      postings.diseases.push(place);
      postings.frequencies.push(frequency);
      postings.weights.push(frequency ** FREQUENCY_POWER);
      postings.named.push(named.has(id));
    }
  }
}

/** HPO's table of genes has the same diseases, without their names and frequencies. */
function diseasesOfGenes(hpo: HpoReader): Iterable<Described> {
  const found = new Map<string, Described>();
  for (const symbol of hpo.genes()) {
    for (const [id, terms] of hpo.features(symbol)) {
      const inheritance = hpo.inheritance(symbol).find(([other]) => other === id)?.[1] ?? [];
      if (!found.has(id))
        found.set(id, [{ id, name: null, inheritance, genes: [] }, terms.map((term) => [term, null, null])]);
      found.get(id)![0].genes.push({ symbol, association: 'unknown' });
    }
  }
  return found.values();
}

const indexes = new WeakMap<Bundle, DiseaseIndex>();

/** Null where the bundle has no HPO. */
export function diseaseIndexOf(bundle: Bundle): DiseaseIndex | null {
  const hpo = bundle.layer(hpoLayer);
  if (!hpo) return null;
  if (!indexes.has(bundle)) {
    const annotations = bundle.layer(diseaseAnnotationsLayer);
    const described = annotations
      ?.all()
      .map((disease): Described => [disease, annotations.features(disease.id)]);
    indexes.set(bundle, new DiseaseIndex(hpo.ontology(), described ?? diseasesOfGenes(hpo)));
  }
  return indexes.get(bundle)!;
}

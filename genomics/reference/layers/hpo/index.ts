import { type Inheritance, MODE_OF_TERM } from '../../../../common/inheritance.js';
import { Problem } from '../../../../common/problem.js';
import { firstLines } from '../../../formats/text/lines.js';
import { tableRows } from '../../../formats/text/rows.js';
import { readObo } from '../../../phenotype/obo.js';
import { Ontology, type StoredOntology, storedOntology } from '../../../phenotype/ontology.js';
import { JsonFile } from '../../json-file.js';
import type { BuildContext, Layer, Source, SourceReport } from '../../layer.js';
import { download } from './download.js';

type ByDisease<Value> = [diseaseId: string, values: Value[]][];

export interface HpoReader {
  ontology(): Ontology;
  genes(): string[];
  /** The HPO terms of each of the gene's diseases. */
  features(gene: string): ByDisease<string>;
  /** The Mendelian modes of each of the gene's diseases that has one. */
  inheritance(gene: string): ByDisease<Inheritance>;
  /** The negative logarithm of the share of genes that show the term or a kind of it. */
  information(termId: string): number;
}

const MODE_OF_INHERITANCE = 'HP:0000005';
/** The frequency column's ways of saying that the disease lacks the feature. */
const EXCLUDED = /^(0\/\d+|0%|HP:0040285)$/;

const ONTOLOGY = new JsonFile<StoredOntology>('ontology.json');
const FEATURES = new JsonFile<[gene: string, ByDisease<string>][]>('features.json');
const INHERITANCE = new JsonFile<[gene: string, ByDisease<Inheritance>][]>('inheritance.json');
const GENE_COUNTS = new JsonFile<{ genes: number; byTerm: [string, number][] }>('gene-counts.json');

class GeneTable<Value> {
  private readonly genes = new Map<string, Map<string, Set<Value>>>();

  add(gene: string, diseaseId: string, value: Value): void {
    const diseases = this.genes.get(gene) ?? new Map<string, Set<Value>>();
    this.genes.set(gene, diseases.set(diseaseId, (diseases.get(diseaseId) ?? new Set<Value>()).add(value)));
  }

  entries(): [gene: string, ByDisease<Value>][] {
    return [...this.genes].map(([gene, diseases]) => [
      gene,
      [...diseases].map(([id, values]) => [id, [...values]]),
    ]);
  }
}

async function findOntology(sources: readonly Source[]): Promise<Source> {
  for (const source of sources) {
    if ((await firstLines(source, 5)).some((line) => /^(format-version:|\[Term\])/.test(line))) return source;
  }
  throw new Problem(
    'invalid_reference_source',
    'The hpo layer needs hp.obo. List it beside genes_to_phenotype.txt.',
  );
}

function countGenes(ontology: Ontology, genes: [string, ByDisease<string>][]): [string, number][] {
  const counts = new Map<string, number>();
  for (const [, diseases] of genes) {
    const shown = new Set<string>();
    for (const [, features] of diseases) {
      for (const feature of features) for (const id of ontology.lineage(feature)) shown.add(id);
    }
    for (const id of shown) counts.set(id, (counts.get(id) ?? 0) + 1);
  }
  return [...counts];
}

async function build({ sources, directory }: BuildContext): Promise<SourceReport[]> {
  const oboSource = await findOntology(sources);
  const { release, terms } = await readObo(oboSource, 'HP');
  const stored = storedOntology(terms);
  const ontology = new Ontology(stored);
  const features = new GeneTable<string>();
  const inheritance = new GeneTable<Inheritance>();

  async function readAnnotations(source: Source): Promise<SourceReport> {
    const skipped = { unknown_term: 0, excluded_feature: 0 };
    let records = 0;
    for await (const row of tableRows(source, { required: ['gene_symbol', 'hpo_id', 'disease_id'] })) {
      const term = ontology.term(row.hpo_id);
      if (!term) skipped.unknown_term++;
      else if (EXCLUDED.test(row.frequency ?? '')) skipped.excluded_feature++;
      else {
        records++;
        const lineage = ontology.lineage(term.id);
        const mode = [...lineage].map((id) => MODE_OF_TERM.get(id)).find(Boolean);
        if (mode) inheritance.add(row.gene_symbol, row.disease_id, mode);
        else if (!lineage.has(MODE_OF_INHERITANCE)) features.add(row.gene_symbol, row.disease_id, term.id);
      }
    }
    return { release, records, skipped };
  }

  const reports: SourceReport[] = [];
  for (const source of sources) {
    reports.push(source === oboSource ? { release, records: terms.length } : await readAnnotations(source));
  }
  const genes = features.entries();
  await ONTOLOGY.write(directory, stored);
  await FEATURES.write(directory, genes);
  await INHERITANCE.write(directory, inheritance.entries());
  await GENE_COUNTS.write(directory, { genes: genes.length, byTerm: countGenes(ontology, genes) });
  return reports;
}

/** The Human Phenotype Ontology, from `hp.obo` and `genes_to_phenotype.txt`. */
export const hpoLayer: Layer<HpoReader> = {
  name: 'hpo',
  version: 1,
  download,
  build,
  open({ directory }) {
    const features = FEATURES.lazily(directory, (genes) => new Map(genes));
    const inheritance = INHERITANCE.lazily(directory, (genes) => new Map(genes));
    const counts = GENE_COUNTS.lazily(directory, ({ genes, byTerm }) => ({ genes, byTerm: new Map(byTerm) }));
    return {
      ontology: ONTOLOGY.lazily(directory, (stored) => new Ontology(stored)),
      genes: () => [...features().keys()],
      features: (gene) => features().get(gene) ?? [],
      inheritance: (gene) => inheritance().get(gene) ?? [],
      information: (termId) => Math.log(Math.max(1, counts().genes / (counts().byTerm.get(termId) ?? 1))),
    };
  },
};

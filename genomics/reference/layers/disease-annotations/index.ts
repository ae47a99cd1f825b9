import { type Inheritance, MODE_OF_TERM } from '../../../../common/inheritance.js';
import { Problem } from '../../../../common/problem.js';
import { firstLines } from '../../../formats/text/lines.js';
import { tableRows } from '../../../formats/text/rows.js';
import { JsonFile } from '../../json-file.js';
import type { BuildContext, Layer, Source, SourceReport } from '../../layer.js';
import { download } from './download.js';
import { type Frequency, frequencyOf, pooled } from './frequency.js';

export interface Disease {
  /** Such as `OMIM:219700` or `ORPHA:586`. */
  id: string;
  name: string;
  /** Empty where HPO states none, as for all of Orphanet's diseases. */
  inheritance: Inheritance[];
  genes: DiseaseGene[];
}

export interface DiseaseGene {
  symbol: string;
  /** OMIM's `polygenic` also marks susceptibility to a disease. Orphanet's links are all `unknown`. */
  association: 'mendelian' | 'polygenic' | 'unknown';
}

/** The share of patients who show the feature: 0 where the disease lacks it, and null where nobody has said. */
export type DiseaseFeature = [termId: string, frequency: number | null, patientsCounted: number | null];

export interface DiseaseAnnotationsReader {
  all(): readonly Disease[];
  disease(id: string): Disease | null;
  ofGene(symbol: string): readonly Disease[];
  features(diseaseId: string): readonly DiseaseFeature[];
}

const DISEASES = new JsonFile<Disease[]>('diseases.json');
const FEATURES = new JsonFile<[diseaseId: string, DiseaseFeature[]][]>('features.json');

class Annotations {
  readonly diseases = new Map<string, Disease>();
  readonly features = new Map<string, Map<string, Frequency[]>>();

  async readFeatures(source: Source): Promise<SourceReport> {
    const report: SourceReport = { release: null, records: 0 };
    const rows = tableRows(source, {
      required: ['database_id', 'disease_name', 'hpo_id', 'aspect'],
      onPreamble: (line) => (report.release ??= /^#version: *(\S+)/.exec(line)?.[1] ?? null),
    });
    for await (const row of rows) {
      const id = row.database_id;
      if (!this.diseases.has(id)) {
        this.diseases.set(id, { id, name: row.disease_name, inheritance: [], genes: [] });
        this.features.set(id, new Map());
      }
      const { inheritance } = this.diseases.get(id)!;
      const features = this.features.get(id)!;
      const mode = row.qualifier === 'NOT' ? undefined : MODE_OF_TERM.get(row.hpo_id);
      if (mode && !inheritance.includes(mode)) inheritance.push(mode);
      if (row.aspect === 'P')
        features.set(row.hpo_id, [...(features.get(row.hpo_id) ?? []), frequencyOf(row)]);
      report.records++;
    }
    return report;
  }

  async readGenes(source: Source): Promise<SourceReport> {
    const report = { release: null, records: 0, skipped: { undescribed_disease: 0 } };
    for await (const row of tableRows(source, {
      required: ['gene_symbol', 'association_type', 'disease_id'],
    })) {
      const genes = this.diseases.get(row.disease_id)?.genes;
      const type = row.association_type.toLowerCase();
      const association = type === 'mendelian' || type === 'polygenic' ? type : 'unknown';
      if (!genes) report.skipped.undescribed_disease++;
      else if (row.gene_symbol !== '-' && !genes.some(({ symbol }) => symbol === row.gene_symbol)) {
        genes.push({ symbol: row.gene_symbol, association });
        report.records++;
      }
    }
    return report;
  }
}

async function build({ sources, directory }: BuildContext): Promise<SourceReport[]> {
  const annotations = new Annotations();
  const reports = new Map<Source, SourceReport>();
  for (const source of sources) {
    const [header = ''] = await firstLines(source, 1);
    if (!header.includes('association_type')) reports.set(source, await annotations.readFeatures(source));
  }
  if (reports.size === 0 || reports.size === sources.length) {
    throw new Problem(
      'invalid_reference_source',
      'The disease_annotations layer needs both phenotype.hpoa and genes_to_disease.txt.',
    );
  }
  const [{ release }] = reports.values();
  for (const source of sources)
    if (!reports.has(source)) reports.set(source, { ...(await annotations.readGenes(source)), release });
  await DISEASES.write(directory, [...annotations.diseases.values()]);
  await FEATURES.write(
    directory,
    [...annotations.features].map(([id, features]) => [
      id,
      [...features].map(([term, stated]): DiseaseFeature => [term, ...pooled(stated)]),
    ]),
  );
  return sources.map((source) => reports.get(source)!);
}

function indexed(all: Disease[]) {
  const byGene = new Map<string, Disease[]>();
  for (const disease of all)
    for (const { symbol } of disease.genes) byGene.set(symbol, [...(byGene.get(symbol) ?? []), disease]);
  return { all, byGene, byId: new Map(all.map((disease) => [disease.id, disease])) };
}

/** HPO's descriptions of diseases, from `phenotype.hpoa` and `genes_to_disease.txt`. */
export const diseaseAnnotationsLayer: Layer<DiseaseAnnotationsReader> = {
  name: 'disease_annotations',
  version: 1,
  download,
  build,
  open({ directory }) {
    const diseases = DISEASES.lazily(directory, indexed);
    const features = FEATURES.lazily(directory, (entries) => new Map(entries));
    return {
      all: () => diseases().all,
      disease: (id) => diseases().byId.get(id) ?? null,
      ofGene: (symbol) => diseases().byGene.get(symbol) ?? [],
      features: (diseaseId) => features().get(diseaseId) ?? [],
    };
  },
};

import { parse } from 'csv-parse/sync';
import { type Validity, VALIDITIES } from '../../../../common/gene-validity.js';
import { type Inheritance, MODE_OF_ABBREVIATION } from '../../../../common/inheritance.js';
import { messageOf, Problem } from '../../../../common/problem.js';
import { JsonFile } from '../../json-file.js';
import type { BuildContext, Layer, Source, SourceReport } from '../../layer.js';
import { download } from './download.js';

/** ClinGen's verdict on whether a gene causes one disease by one mode of inheritance. */
export interface Curation {
  /** A MONDO id. */
  diseaseId: string;
  disease: string;
  inheritance: Inheritance | null;
  /** Two altered copies cause a more severe form of the disease that one copy causes. */
  isSemidominant: boolean;
  validity: Validity;
  /** The gene curation expert panel. */
  panel: string;
  url: string;
}

export interface GeneValidityReader {
  ofGene(symbol: string): readonly Curation[];
}

const CURATIONS = new JsonFile<[gene: string, Curation[]][]>('curations.json');
const COLUMNS = ['GENE SYMBOL', 'DISEASE LABEL', 'DISEASE ID (MONDO)', 'MOI', 'CLASSIFICATION'];

async function readTable(source: Source): Promise<string[][]> {
  const lines: string[] = [];
  for await (const line of source.lines()) lines.push(line);
  try {
    return parse(lines.join('\n'), { relax_column_count: true, trim: true, skip_empty_lines: true });
  } catch (error) {
    throw new Problem('invalid_reference_source', `${source.name} is not CSV: ${messageOf(error)}`);
  }
}

async function readCurations(source: Source, byGene: Map<string, Curation[]>): Promise<SourceReport> {
  const table = await readTable(source);
  const headerAt = table.findIndex((cells) => COLUMNS.every((column) => cells.includes(column)));
  if (headerAt < 0) {
    throw new Problem(
      'invalid_reference_source',
      `${source.name} has no header with the columns ${COLUMNS.join(', ')}. Use ClinGen's gene-disease validity summary.`,
    );
  }
  const release = /\d{4}-\d\d-\d\d/.exec(table.slice(0, headerAt).join())?.[0] ?? null;
  const report = { release, records: 0, skipped: { unknown_classification: 0, in_earlier_source: 0 } };
  for (const cells of table.slice(headerAt + 1).filter(([gene]) => /^\w/.test(gene))) {
    const cell = (column: string) => cells[table[headerAt].indexOf(column)] ?? '';
    const validity = VALIDITIES.find((name) => cell('CLASSIFICATION').toLowerCase().startsWith(name));
    const diseaseId = cell('DISEASE ID (MONDO)');
    const inheritance = MODE_OF_ABBREVIATION.get(cell('MOI').toLowerCase()) ?? null;
    const earlier = byGene.get(cell('GENE SYMBOL')) ?? [];
    if (!validity) report.skipped.unknown_classification++;
    else if (earlier.some((other) => other.diseaseId === diseaseId && other.inheritance === inheritance))
      report.skipped.in_earlier_source++;
    else {
      const curation: Curation = {
        diseaseId,
        disease: cell('DISEASE LABEL'),
        inheritance,
        isSemidominant: cell('MOI') === 'SD',
        validity,
        panel: cell('GCEP'),
        url: cell('ONLINE REPORT'),
      };
      byGene.set(cell('GENE SYMBOL'), [...earlier, curation]);
      report.records++;
    }
  }
  return report;
}

async function build({ sources, directory }: BuildContext): Promise<SourceReport[]> {
  const byGene = new Map<string, Curation[]>();
  const reports: SourceReport[] = [];
  for (const source of sources) reports.push(await readCurations(source, byGene));
  await CURATIONS.write(directory, [...byGene]);
  return reports;
}

/** ClinGen's gene-disease validity curations. */
export const geneValidityLayer: Layer<GeneValidityReader> = {
  name: 'gene_validity',
  version: 1,
  download,
  build,
  open({ directory }) {
    const curations = CURATIONS.lazily(directory, (entries) => new Map(entries));
    return { ofGene: (symbol) => curations().get(symbol) ?? [] };
  },
};

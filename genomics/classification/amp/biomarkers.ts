import { parse } from 'csv-parse/sync';
import { z } from 'zod';
import { messageOf, Problem } from '../../../common/problem.js';
import type { CivicProfile, VariantPattern } from '../../reference/layers/civic/types.js';
import { patternsOf } from '../../reference/layers/civic/variant-names.js';

export const MAX_BIOMARKERS = 5000;

/** In CIViC's words, which the findings of every source share. */
const MEANINGS = {
  sensitive: { type: 'Predictive', significance: 'Sensitivity/Response' },
  resistant: { type: 'Predictive', significance: 'Resistance' },
  diagnostic: { type: 'Diagnostic', significance: 'Positive' },
  'better outcome': { type: 'Prognostic', significance: 'Better Outcome' },
  'poor outcome': { type: 'Prognostic', significance: 'Poor Outcome' },
};

function patternsOfName(gene: string, alteration: string): VariantPattern[][] {
  return alteration.split(/ or /i).map((name) => patternsOf({ gene, variant: name.replace(/^p\./, '') }));
}

const text = z.string().trim().min(1, 'is empty').max(300);

export const biomarkerSchema = z
  .object({
    gene: text,
    alteration: text.describe('As CIViC names it: V600E, V600, Exon 19 Deletion, Amplification, EML4::ALK.'),
    tumour_type: text,
    significance: z.enum(Object.keys(MEANINGS) as (keyof typeof MEANINGS)[]),
    therapy: text.nullable(),
    level: z.enum(['A', 'B', 'C', 'D']).describe("AMP's level in that tumour type."),
    citation: text,
  })
  .refine(
    ({ gene, alteration }) => patternsOfName(gene, alteration).every((patterns) => patterns.length > 0),
    {
      path: ['alteration'],
      error:
        'is not understood; write it like V600E, V600, Exon 19 Deletion, Loss-of-function, Amplification or EML4::ALK',
    },
  )
  .refine(
    ({ significance, therapy }) => (MEANINGS[significance].type === 'Predictive') === (therapy !== null),
    {
      path: ['therapy'],
      error: 'is needed for "sensitive" and "resistant", and for nothing else',
    },
  );

export type Biomarker = z.output<typeof biomarkerSchema>;

/** What a laboratory adds to the published evidence. */
export interface LaboratoryKnowledge {
  biomarkers: Biomarker[];
  /** Whether it has approved the present table of diagnostic markers. */
  markersApproved: boolean;
}

export const NO_LABORATORY_KNOWLEDGE: LaboratoryKnowledge = { biomarkers: [], markersApproved: false };

const REQUIRED_COLUMNS = ['gene', 'alteration', 'tumour_type', 'significance', 'level', 'citation'];

function badTable(fault: string): Problem {
  return new Problem('invalid_file', `The table of biomarkers cannot be used: ${fault}.`);
}

function linesOf(table: string): { record: string[]; info: { lines: number } }[] {
  const delimiter = /^.*\balteration\b.*$/im.exec(table)?.[0].match(/[\t;,]/)?.[0] ?? ',';
  try {
    const options = {
      delimiter,
      info: true,
      trim: true,
      relax_column_count: true,
      skip_records_with_empty_values: true,
    };
    return parse(table, options) as unknown as ReturnType<typeof linesOf>;
  } catch (error) {
    throw badTable(messageOf(error));
  }
}

/** Reads a CSV or TSV. One bad row refuses the whole table, since a dropped biomarker would go unseen. */
export function readBiomarkers(table: string): Biomarker[] {
  const lines = linesOf(table);
  const columnOf = (cell: string) => cell.toLowerCase().replace(' ', '_').replace('tumor', 'tumour');
  const headerAt = lines.findIndex(({ record }) =>
    REQUIRED_COLUMNS.every((name) => record.map(columnOf).includes(name)),
  );
  if (headerAt < 0) throw badTable(`it has no header with the columns ${REQUIRED_COLUMNS.join(', ')}`);
  if (lines.length - headerAt - 1 > MAX_BIOMARKERS) throw badTable(`it has more than ${MAX_BIOMARKERS} rows`);
  const columns = lines[headerAt].record.map(columnOf);
  return lines.slice(headerAt + 1).map(({ record, info }) => {
    if (record.slice(columns.length).some(Boolean))
      throw badTable(`line ${info.lines} has more cells than the header`);
    const row = Object.fromEntries(columns.map((name, at) => [name, record[at] ?? '']));
    const parsed = biomarkerSchema.safeParse({
      ...row,
      gene: row.gene.toUpperCase(),
      significance: row.significance.toLowerCase(),
      therapy: row.therapy || null,
      level: row.level.toUpperCase(),
    });
    if (parsed.success) return parsed.data;
    const [{ path, message }] = parsed.error.issues;
    throw badTable(`on line ${info.lines}, ${path.join('.')}: ${message}`);
  });
}

const indexes = new WeakMap<Biomarker[], Map<string, CivicProfile[]>>();

/** The table's rows on a gene, in the form of CIViC's profiles. A statement's id is its row's number. */
export function biomarkerProfiles(table: Biomarker[], gene: string): CivicProfile[] {
  if (!indexes.has(table)) {
    const byGene = new Map<string, CivicProfile[]>();
    table.forEach(({ gene, alteration, tumour_type, significance, therapy, level, citation }, index) => {
      const statement = {
        id: String(index + 1),
        ...MEANINGS[significance],
        supports: true,
        therapies:
          therapy === null
            ? []
            : [
                therapy
                  .split(/ *\+ */)
                  .sort()
                  .join(' + '),
              ],
        disease: tumour_type,
        diseaseId: null,
        level,
        rating: null,
        citation,
      };
      const name = alteration.includes('::') ? alteration : `${gene} ${alteration}`;
      const profile = { name, patterns: patternsOfName(gene, alteration).flat(), statements: [statement] };
      byGene.set(gene, [...(byGene.get(gene) ?? []), profile]);
    });
    indexes.set(table, byGene);
  }
  return indexes.get(table)!.get(gene) ?? [];
}

import { Problem } from '../../../common/problem.js';
import { lineBatches, type TextSource } from '../../formats/text/lines.js';
import { FIXED_COLUMNS, VcfHeader } from '../../formats/vcf/header.js';
import { VcfRecord } from '../../formats/vcf/record.js';
import type { Allele } from '../../reference/allele.js';
import { SEQUENCERS } from '../assay.js';
import type { Stages } from '../process/pipe.js';
import type { CallTask } from '../recipes/recipe.js';
import { rounded } from '../../../common/statistics.js';

/** One alternate allele, on its way to a VCF line. */
export interface Call extends Allele {
  quality: number;
  /** Empty for a call that passes. */
  filters: string[];
  /** `true` is a flag. */
  info: Record<string, string | number | true>;
  /** The FORMAT fields of each of the task's samples, `GT` first. */
  samples: Record<string, string | number | null>[];
}

/** Turns a program's record into calls. `columns` has the record's column for each of the task's samples. */
export type Translate = (record: VcfRecord, columns: number[], task: CallTask) => Call[];

const SHARED_HEADER = [
  '##INFO=<ID=LOW_CONFIDENCE,Number=0,Type=Flag,Description="Low confidence: an indel from a sequencer that miscounts homopolymers">',
  '##FORMAT=<ID=GT,Number=1,Type=String,Description="Genotype">',
  '##FORMAT=<ID=AD,Number=R,Type=Integer,Description="Reads for each allele">',
  '##FORMAT=<ID=DP,Number=1,Type=Integer,Description="Reads used at the site, those of other alleles included">',
];

/** The records of a VCF. One instance is reused from line to line. */
export async function* vcfRecords(source: TextSource): AsyncGenerator<VcfRecord> {
  let record: VcfRecord | null = null;
  for await (const lines of lineBatches(source)) {
    for (const line of lines) {
      if (line.startsWith('#CHROM')) record = new VcfRecord(new VcfHeader([], line.split('\t')));
      if (record === null || line === '' || line.startsWith('#')) continue;
      const bytes = Buffer.from(line);
      yield record.read(bytes, 0, bytes.length);
    }
  }
  if (record === null)
    throw new Problem('invalid_file', `${source.name} has no #CHROM line, so it is not a VCF.`);
}

/** Runs a pipe that prints VCF, and translates its records. */
export function readCalls(task: CallTask, translate: Translate, ...stages: Stages): Promise<Call[]> {
  return task.workspace.read(stages, async (output) => {
    const calls: Call[] = [];
    let columns: number[] | undefined;
    for await (const record of vcfRecords({ name: "The caller's output", stream: () => output })) {
      columns ??= task.samples.map(({ id }) => record.header.samples.indexOf(id));
      if (columns.includes(-1)) throw new Error(`${stages[0][0]} left a sample out of its VCF.`);
      calls.push(...translate(record, columns, task));
    }
    return calls;
  });
}

/** Writes calls as a VCF in the workspace, and gives its name. */
export function writeCalls(task: CallTask, definitions: string[], calls: Call[]): Promise<string> {
  const { assay, bundle, samples, workspace } = task;
  const doubtsIndels = SEQUENCERS[assay.sequencer].indelCaveat !== undefined;
  return workspace.write('calls.vcf', [
    '##fileformat=VCFv4.2',
    ...contigLines(bundle.genome.contigs),
    ...SHARED_HEADER,
    ...definitions,
    [...FIXED_COLUMNS, 'FORMAT', ...samples.map(({ id }) => id)].join('\t'),
    ...calls.map((call) =>
      formatCall(
        doubtsIndels && isIndel(call) ? { ...call, info: { ...call.info, LOW_CONFIDENCE: true } } : call,
      ),
    ),
  ]);
}

export function contigLines(contigs: readonly { name: string; length: number }[]): string[] {
  return contigs.map(({ name, length }) => `##contig=<ID=${name},length=${length}>`);
}

export function isIndel({ ref, alt }: { ref: string; alt: string }): boolean {
  return ref.length !== alt.length;
}

/** A FORMAT field with one number for each allele, or null where the sample lacks it. */
export function alleleNumbers(record: VcfRecord, column: number, key: string): number[] | null {
  const numbers = record.sampleField(column, key)?.split(',').map(Number);
  return numbers === undefined || numbers.some(Number.isNaN) ? null : numbers;
}

export function formatCall({ contig, pos, ref, alt, quality, filters, info, samples }: Call): string {
  const keys = [...new Set(samples.flatMap(Object.keys))];
  return [
    contig.name,
    pos,
    '.',
    ref,
    alt,
    rounded(quality, 1),
    filters.join(';') || 'PASS',
    Object.entries(info)
      .map(([key, value]) => (value === true ? key : `${key}=${value}`))
      .join(';') || '.',
    keys.join(':'),
    ...samples.map((fields) => keys.map((key) => fields[key] ?? '.').join(':')),
  ].join('\t');
}

import { textFile } from '../../formats/text/lines.js';
import type { VcfRecord } from '../../formats/vcf/record.js';
import { MIN_STRUCTURAL_LENGTH } from '../../reference/allele.js';
import { vcfRecords } from '../calls/call.js';
import { alleleIndexes } from '../calls/germline.js';
import { sum } from '../../../common/statistics.js';
import {
  carries,
  genotypeText,
  ploidyAt,
  type StructuralCall,
  structuralSite,
  type StructuralTask,
  type StructuralType,
} from './call.js';
import { duplicatedRegion, joinDuplications, KMER } from './duplications.js';

/** A program that finds structural variants in split reads, or in pairs that lie too far apart. */
export interface BreakpointCaller {
  program: string;
  /** Gives the path of a VCF with a column for each sample's `id`. */
  run(task: StructuralTask): Promise<string>;
  /** The FORMAT fields that count reads of the reference and of the variant. */
  countFields(record: VcfRecord): [string, string];
  /** For a program that gives one event as several calls. */
  joinPieces?(calls: StructuralCall[], task: StructuralTask): StructuralCall[];
}

/** A genotype assumes a pure sample, so in a tumour this many reads make a carrier. */
const SOMATIC_READS = 2;
/** From this length, chance hardly moves the depth, which a true loss or gain changes by half. */
const DEPTH_CHECK = { from: 5000, lossBelow: 0.8, gainAbove: 1.2 };

export const delly: BreakpointCaller = {
  program: 'delly',
  async run({ samples, fasta, workspace }) {
    const alignments = samples.map(({ alignment }) => alignment);
    await workspace.run(['delly', 'call', '--genome', fasta, '--outfile', 'delly.bcf', ...alignments]);
    await workspace.run(['bcftools', 'view', '--output', 'delly.vcf', 'delly.bcf']);
    return workspace.path('delly.vcf');
  },
  countFields: (record) => (record.info('PRECISE') === null ? ['DR', 'DV'] : ['RR', 'RV']),
};

export const sniffles: BreakpointCaller = {
  program: 'sniffles',
  async run({ assay, samples, threads, workspace }) {
    const mosaic = assay.pipeline === 'germline' ? [] : ['--non-germline'];
    const run = (...args: string[]): Promise<string> =>
      workspace.run(['sniffles', '--threads', String(threads), ...mosaic, ...args]);
    const output = ['--vcf', 'sniffles.vcf'];
    const candidates = samples.map(({ sample }) => `${sample.id}.snf`);
    for (const [position, { sample, alignment }] of samples.entries()) {
      const own = samples.length === 1 ? output : ['--snf', candidates[position]];
      await run('--input', alignment, '--sample-id', sample.id, ...own);
    }
    if (samples.length > 1) await run(...output, '--input', ...candidates);
    return workspace.path('sniffles.vcf');
  },
  countFields: () => ['DR', 'DV'],
  joinPieces: joinDuplications,
};

export async function callBreakpoints(
  caller: BreakpointCaller,
  task: StructuralTask,
): Promise<StructuralCall[]> {
  const calls: StructuralCall[] = [];
  for await (const record of vcfRecords(textFile(await caller.run(task)))) {
    const call = translate(record, caller, task);
    if (call) calls.push(call);
  }
  const whole = caller.joinPieces?.(calls, task) ?? calls;
  return whole.filter(({ samples }) => samples.some(carries));
}

function translate(record: VcfRecord, caller: BreakpointCaller, task: StructuralTask): StructuralCall | null {
  const { assay, bundle } = task;
  const contig = bundle.genome.contig(record.chrom)!;
  const called = record.info('SVTYPE') as StructuralType;
  const copied = called === 'INS' ? duplicatedRegion(bundle, contig, record.pos, record.alts[0]) : null;
  const type = copied ? 'DUP' : called;
  const isPoint = type === 'INS' || type === 'BND';
  const change = copied ?? {
    contig,
    start: record.pos + 1,
    end: isPoint ? record.pos : Number(record.info('END')),
  };
  const inserted = Number(record.info('INSLEN') ?? record.info('SVLEN')) || null;
  const length = type === 'BND' ? null : type === 'INS' ? inserted : change.end - change.start + 1;
  if (length !== null && length < MIN_STRUCTURAL_LENGTH) return null;

  const columns = task.samples.map(({ sample }) => record.header.samples.indexOf(sample.id));
  if (columns.includes(-1)) throw new Error(`${caller.program} left a sample out of its VCF.`);
  const samples = columns.map((column, at) => {
    const reads = caller.countFields(record).map((key) => Number(record.sampleField(column, key)) || 0);
    const alleles = alleleIndexes(record.sampleField(column, 'GT'));
    const isSomaticCarrier = assay.pipeline !== 'germline' && reads[1] >= SOMATIC_READS;
    const copies = isSomaticCarrier ? Math.max(1, sum(alleles ?? [])) : alleles && sum(alleles);
    return {
      GT: genotypeText(copies, ploidyAt(bundle, change, task.samples[at].sex)),
      AD: reads.join(),
      DP: sum(reads),
      GQ: Math.min(99, Number(record.sampleField(column, 'GQ')) || 0),
    };
  });

  const site = structuralSite(bundle, type, change, length);
  if (type === 'BND') site.alt = record.alts[0].replace(/^N(?=[[\]])|(?<=[[\]])N$/, site.ref);
  if (copied || record.info('IMPRECISE') !== null) site.info.IMPRECISE = true;
  for (const key of isPoint ? ['CIPOS'] : ['CIPOS', 'CIEND']) {
    const interval = copied ? `-${2 * KMER},${2 * KMER}` : record.info(key);
    if (interval !== null) site.info[key] = interval;
  }
  site.info.SV_CALLER = caller.program;
  const filters = (record.filter ?? 'PASS') === 'PASS' ? [] : ['weak_support'];
  const carriers = columns.filter((_column, at) => carries(samples[at]));
  const checksDepth =
    assay.pipeline === 'germline' && assay.dataType === 'wgs' && length! >= DEPTH_CHECK.from;
  if (checksDepth && carriers.every((column) => depthDisagrees(record, column, type)))
    filters.push('depth_disagrees');
  return { ...site, quality: record.qual ?? 0, filters, samples };
}

/** A repeat that has moved joins two distant places just as a deletion does. Delly's two flanks are as long as the call. */
function depthDisagrees(record: VcfRecord, column: number, type: StructuralType): boolean {
  const [inside, left, right] = ['RC', 'RCL', 'RCR'].map((key) => Number(record.sampleField(column, key)));
  // Either flank may hold a gap or another variant, so the call is given the benefit of the doubt.
  if (type === 'DEL') return inside > DEPTH_CHECK.lossBelow * 2 * Math.max(left, right);
  return type === 'DUP' && inside < DEPTH_CHECK.gainAbove * 2 * Math.min(left, right);
}

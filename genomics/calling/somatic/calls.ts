import type { VcfRecord } from '../../formats/vcf/record.js';
import type { Miss } from '../../reference/alleles/lookup.js';
import type { Bundle } from '../../reference/bundle.js';
import { gnomadLayer } from '../../reference/layers/gnomad/index.js';
import { type Allele, normalizeAllele } from '../../reference/allele.js';
import { alleleNumbers, type Call } from '../calls/call.js';
import { rounded, sum } from '../../../common/statistics.js';
import type { CallTask } from '../recipes/recipe.js';
import { errorRate, evidenceAgainstError } from './error-model.js';
import { type AlleleReads, judgeNormal, judgeTumour, PASS_EVIDENCE, type ReadBiases } from './judge.js';
import { judgeOrigin } from './origin.js';

export const MIN_CANDIDATE_READS = 2;
export const MIN_CANDIDATE_FRACTION = 0.01;

/** Weaker candidates are so many that they would bury the rest. */
const REPORT_EVIDENCE = 40;
const HOMOZYGOUS_FRACTION = 0.9;

interface Support extends AlleleReads {
  qualitySum: number;
}

/** The judged alleles of one pileup record. Those that fail are kept, with their reasons. */
export function somaticCalls(record: VcfRecord, columns: number[], task: CallTask): Call[] {
  const { genome } = task.bundle;
  const site = { contig: genome.contig(record.chrom)!, pos: record.pos, ref: record.ref.toUpperCase() };
  return record.alts.flatMap((alt, index) => {
    if (!/^[ACGT]+$/i.test(site.ref + alt)) return [];
    const allele = normalizeAllele(genome, { ...site, alt: alt.toUpperCase() });
    const supports = columns.map((column) => supportOf(record, column, index + 1));
    const call = judgeAllele(allele, supports, biasesOf(record), task);
    if (call === null) return [];
    const samples = supports.map((support, at) => ({
      GT: genotypeOf(
        support,
        task.samples[at].role === 'normal'
          ? call.filters.includes('germline')
          : support.reads >= MIN_CANDIDATE_READS,
      ),
      AD: `${alleleNumbers(record, columns[at], 'AD')?.[0] ?? 0},${support.reads}`,
      DP: support.depth,
      AF: support.depth === 0 ? null : rounded(support.reads / support.depth, 4),
    }));
    return [{ ...allele, ...call, samples }];
  });
}

type Verdict = Pick<Call, 'quality' | 'filters' | 'info'>;

function judgeAllele(
  allele: Allele,
  supports: Support[],
  biases: ReadBiases,
  task: CallTask,
): Verdict | null {
  const { assay, bundle, samples } = task;
  const [tumour, normal] = ['tumor', 'normal'].map(
    (role) => supports[samples.findIndex((sample) => sample.role === role)],
  );
  const reads = sum(supports.map((support) => support.reads));
  if (reads < MIN_CANDIDATE_READS) return null;
  const meanQuality = sum(supports.map(({ qualitySum }) => qualitySum)) / reads;
  const rate = errorRate(bundle.genome, allele, meanQuality, assay.sequencer);
  const { evidence: quality, filters } = judgeTumour(tumour, biases, rate);
  const isCandidate = quality >= REPORT_EVIDENCE && tumour.reads >= MIN_CANDIDATE_FRACTION * tumour.depth;

  if (assay.pipeline === 'somatic_tumor_only') {
    if (!isCandidate) return null;
    const frequency = populationFrequency(bundle, allele);
    const origin = judgeOrigin(tumour, frequency);
    const info: Call['info'] = { ORIGIN: origin };
    if (frequency !== 'not_covered') info.POPULATION_AF = frequency === 'absent' ? 0 : frequency;
    return { quality, filters: origin === 'likely_germline' ? [origin, ...filters] : filters, info };
  }

  const inNormal = judgeNormal(normal, tumour, rate);
  // Inherited alleles that the tumour lacks show loss of heterozygosity, or that these are two people.
  const isInherited =
    inNormal.filters.includes('germline') &&
    evidenceAgainstError(normal.reads, normal.depth, rate) >= PASS_EVIDENCE;
  if (!isCandidate && !isInherited) return null;
  const reasons = isInherited ? inNormal.filters : [...inNormal.filters, ...filters];
  const info: Call['info'] = { NLOD: rounded(inNormal.odds, 1) };
  if (reasons.length === 0) info.SOMATIC = true;
  return { quality, filters: reasons, info };
}

function populationFrequency(bundle: Bundle, allele: Allele): number | Miss {
  const found = bundle.layer(gnomadLayer)?.lookup(allele) ?? 'not_covered';
  if (typeof found === 'string') return found;
  // The counts of a record that failed gnomAD's own filters tell nothing either way.
  if (found.af === null || found.filters.length > 0) return found.ac === 0 ? 'absent' : 'not_covered';
  return Math.max(found.af, found.faf95 ?? 0);
}

function supportOf(record: VcfRecord, column: number, allele: number): Support {
  const [all, forward, qualities] = ['AD', 'ADF', 'QS'].map(
    (key) => alleleNumbers(record, column, key) ?? [],
  );
  return {
    depth: sum(all),
    forwardDepth: sum(forward),
    reads: all[allele] ?? 0,
    forwardReads: forward[allele] ?? 0,
    qualitySum: qualities[allele] ?? 0,
  };
}

function biasesOf(record: VcfRecord): ReadBiases {
  const score = (key: string): number | null => (record.info(key) === null ? null : Number(record.info(key)));
  return { position: score('RPBZ'), mappingQuality: score('MQBZ'), softClipping: score('SCBZ') };
}

function genotypeOf({ reads, depth }: AlleleReads, carries: boolean): string {
  if (depth === 0) return './.';
  if (!carries) return '0/0';
  return reads / depth >= HOMOZYGOUS_FRACTION ? '1/1' : '0/1';
}

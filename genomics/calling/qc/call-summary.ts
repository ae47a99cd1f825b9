import type { Warning } from '../../../common/warning.js';
import { textFile } from '../../formats/text/lines.js';
import type { RelatednessCheck } from '../../inheritance/relatedness.js';
import type { Bundle } from '../../reference/bundle.js';
import type { Assay, Sample } from '../assay.js';
import { isIndel, vcfRecords } from '../calls/call.js';
import { alleleIndexes } from '../calls/germline.js';
import { splitByZone } from '../zones.js';
import type { Contamination } from './contamination.js';
import { JobContamination } from './job-contamination.js';
import { RelatednessTally } from './relatedness.js';
import { RoleTally } from './roles.js';

/** Of calls that pass. */
export interface CallCounts {
  transitions: number;
  transversions: number;
  indels: number;
}

/** Of the small variants. */
export interface CallSummary {
  records: number;
  passing: number;
  /** How many records failed each filter. */
  filtered: Record<string, number>;
  all: CallCounts;
  /** The calls that each sample carries. */
  bySample: CallCounts[];
  lowConfidence: number;
  /** Passing calls of a tumour with no normal that no population frequencies cover. */
  unknownOrigin: number;
  relatedness: RelatednessCheck[];
  roleWarnings: Warning[];
  /** For each sample; null where it cannot be judged. */
  contamination: (Contamination | null)[];
}

const TRANSITIONS = new Set(['AG', 'GA', 'CT', 'TC']);

export async function summarizeCalls(
  vcf: string,
  { assay, bundle, samples }: { assay: Assay; bundle: Bundle; samples: Sample[] },
  signal?: AbortSignal,
): Promise<CallSummary> {
  const none = (): CallCounts => ({ transitions: 0, transversions: 0, indels: 0 });
  const summary = {
    records: 0,
    passing: 0,
    lowConfidence: 0,
    unknownOrigin: 0,
    all: none(),
    bySample: samples.map(none),
  };
  const filtered: Record<string, number> = {};
  const relatedness = new RelatednessTally(samples);
  const roles = new RoleTally(samples);
  const contamination = new JobContamination(assay, samples);
  for await (const record of vcfRecords(textFile(vcf))) {
    signal?.throwIfAborted();
    if (record.info('SVTYPE') !== null) continue;
    summary.records++;
    const { ref, pos, filter } = record;
    const [alt = ref] = record.alts;
    const [{ zone }] = splitByZone(bundle.assembly, {
      contig: bundle.genome.contig(record.chrom)!,
      start: pos,
      end: pos,
    });
    if (zone === 'autosomal') contamination.add(record);
    if (zone === 'autosomal' && !isIndel({ ref, alt })) {
      relatedness.add(record);
      roles.add(record);
    }
    if (filter !== null && filter !== 'PASS') {
      for (const name of filter.split(';')) filtered[name] = (filtered[name] ?? 0) + 1;
      continue;
    }
    summary.passing++;
    if (record.info('LOW_CONFIDENCE') !== null) summary.lowConfidence++;
    if (record.info('ORIGIN') === 'unknown') summary.unknownOrigin++;
    const kind = isIndel({ ref, alt })
      ? 'indels'
      : TRANSITIONS.has(ref + alt)
        ? 'transitions'
        : 'transversions';
    summary.all[kind]++;
    summary.bySample.forEach((counts, column) => {
      if (alleleIndexes(record.sampleField(column, 'GT'))?.includes(1)) counts[kind]++;
    });
  }
  return {
    ...summary,
    filtered,
    relatedness: relatedness.finish(),
    roleWarnings: roles.warnings(),
    contamination: contamination.finish(),
  };
}

import type { VcfRecord } from '../../formats/vcf/record.js';
import type { Assay, Sample } from '../assay.js';
import { alleleNumbers, isIndel } from '../calls/call.js';
import { alleleIndexes } from '../calls/germline.js';
import { type Contamination, ContaminationTally, ERROR_RATE } from './contamination.js';

const HOMOZYGOUS_FROM = 0.8;

/** Looks for another person's DNA in each sample of a job, at its autosomal calls. */
export class JobContamination {
  private readonly tallies: ContaminationTally[];
  private readonly normal: number;

  constructor(
    private readonly assay: Assay,
    private readonly samples: Sample[],
  ) {
    this.tallies = samples.map(() => new ContaminationTally());
    this.normal = samples.findIndex(({ role }) => role === 'normal');
  }

  add(record: VcfRecord): void {
    const { chrom, pos, ref, alts, filter } = record;
    const isSound = !isIndel({ ref, alt: alts[0] }) && filter === (this.normal < 0 ? 'PASS' : 'germline');
    for (const [column, tally] of this.tallies.entries()) {
      if (!alleleIndexes(record.sampleField(column, 'GT'))?.includes(1)) continue;
      const counts = isSound && (this.samples[column].role !== 'tumor' || this.isHomozygousInNormal(record));
      const depths = counts ? alleleNumbers(record, column, 'AD') : null;
      tally.add({ chrom, pos, depths: depths && [depths[0], depths[1]] });
    }
  }

  /** Null for a tumour with no normal, whose lost alleles cannot be told from a stranger's. */
  finish(): (Contamination | null)[] {
    const { pipeline, sequencer } = this.assay;
    return this.tallies.map((tally) =>
      pipeline === 'somatic_tumor_only'
        ? null
        : tally.estimate(sequencer === 'ont' ? ERROR_RATE.nanopore : ERROR_RATE.usual),
    );
  }

  private isHomozygousInNormal(record: VcfRecord): boolean {
    const [reference, alternate] = (this.normal >= 0 && alleleNumbers(record, this.normal, 'AD')) || [1, 0];
    return alternate >= HOMOZYGOUS_FROM * (reference + alternate);
  }
}

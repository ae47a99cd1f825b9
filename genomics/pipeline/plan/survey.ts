import { Problem } from '../../../common/problem.js';
import type { Warning } from '../../../common/warning.js';
import { UNPLACED_CONTIG } from '../../formats/table/carrier.js';
import { isBases } from '../../formats/vcf/alleles.js';
import type { VcfHeader } from '../../formats/vcf/header.js';
import { recordFault } from '../../formats/vcf/record-check.js';
import type { VcfRecord } from '../../formats/vcf/record.js';
import { quotedList, WarningTally } from '../../formats/vcf/warning-tally.js';
import type { Bundle } from '../../reference/bundle.js';
import { formatAllele, trimAllele } from '../../rows/allele-key.js';

/** Fields are checked against the specification in the first records only: a producer's habits show at once. */
const INSPECTED_RECORDS = 200;
const INSPECTED_BYTES = 2 ** 17;

/** What one pass over a file's records shows: its contigs, whether it is sorted, and how its fields are written. */
export class Survey {
  readonly contigs = new Set<string>();
  records = 0;
  /** The first line that is out of order, or null while the file is sorted. */
  unsortedLine: number | null = null;

  private readonly warnings = new WarningTally();
  private readonly inspected = new Set<string>();
  private inspectedBytes = 0;
  private chrom = '';
  private pos = 0;

  constructor(private readonly maxContigs: number) {}

  add(record: VcfRecord, line: number): void {
    if (record.chrom !== this.chrom) this.enterContig(record.chrom, line);
    else if (record.pos < this.pos) this.unsortedLine ??= line;
    this.pos = record.pos;
    if (this.records++ < INSPECTED_RECORDS && this.inspectedBytes < INSPECTED_BYTES)
      this.inspect(record, line);
  }

  fieldWarnings(): Warning[] {
    return this.warnings.list();
  }

  /** The order to sort into: the header's contigs as it lists them, then the others by name and number. */
  contigRanks(header: VcfHeader): Map<string, number> {
    const declared = [...header.contigs.keys()].filter((name) => this.contigs.has(name));
    const others = [...this.contigs].filter((name) => !header.contigs.has(name));
    const names = [...declared, ...others.sort(new Intl.Collator('en', { numeric: true }).compare)];
    return new Map(names.map((name, rank) => [name, name === UNPLACED_CONTIG ? names.length : rank]));
  }

  /** Throws where the bundle has none of the contigs that the records are on. */
  requireContigIn(bundle: Bundle): void {
    const names = [...this.contigs].filter((name) => name !== UNPLACED_CONTIG);
    if (names.length === 0 || names.some((name) => bundle.genome.contig(name))) return;
    const installed = bundle.synthetic
      ? 'Only the synthetic demo genome is installed, and it'
      : `The ${bundle.assembly} bundle ${bundle.id}`;
    throw new Problem(
      'reference_not_installed',
      `${installed} has none of the file's contigs (${quotedList(names)}). Install data that covers them with "varloom data install --assembly ${bundle.assembly}".`,
    );
  }

  private enterContig(chrom: string, line: number): void {
    if (this.contigs.has(chrom)) this.unsortedLine ??= line;
    this.contigs.add((this.chrom = chrom));
    if (this.contigs.size <= this.maxContigs) return;
    const detail = `By line ${line} the records name more than ${this.maxContigs} contigs. If that is right, raise VARLOOM_MAX_CONTIGS.`;
    throw new Problem('too_large', detail, { line });
  }

  private inspect(record: VcfRecord, line: number): void {
    this.inspectedBytes += record.end - record.start;
    if (record.end - record.start > INSPECTED_BYTES) return;
    const fault = recordFault(record);
    if (fault !== null) {
      const message = `Records depart from the VCF specification, and are kept as they are. On line ${line}, ${fault}.`;
      this.warnings.add({ code: 'nonstandard_record', message, line });
    }
    for (const alt of record.alts.filter(isBases)) {
      const variant = `${record.chrom}:${formatAllele(trimAllele({ pos: record.pos, ref: record.ref, alt }))}`;
      if (this.inspected.has(variant)) {
        this.warnings.add({
          code: 'duplicate_records',
          message: `Line ${line} repeats a variant. Repeats are kept.`,
          line,
        });
      }
      this.inspected.add(variant);
    }
  }
}

import type { Assembly } from '../../../common/assembly.js';
import { lastBase, lastRefBase } from '../../formats/vcf/alleles.js';
import type { VcfHeader } from '../../formats/vcf/header.js';
import { VcfRecord } from '../../formats/vcf/record.js';
import { quoted, WarningTally } from '../../formats/vcf/warning-tally.js';
import type { RowWriter } from '../../rows/row-writer.js';
import type { ReasonCounts } from '../counts.js';
import { JOINT_EFFECT_KEY, jointEffectInfo, type JointEffects } from '../joint-effect-info.js';
import type { PartSummary } from '../part-summary.js';
import type { Engines } from './engines.js';
import { NeighbourFinder } from './neighbour-finder.js';
import type { OutputHeader } from './output-header.js';
import type { PartFile } from './part-file.js';
import { RecordAnnotator, type RecordOutcome } from './record-annotator.js';
import { RecordCopier } from './record-copier.js';
import type { ShardLines } from './shard-lines.js';

interface ShardParts {
  assembly: Assembly;
  header: VcfHeader;
  output: OutputHeader;
  engines: Engines | null;
  rows: RowWriter | null;
  lines: ShardLines;
  part: PartFile;
}

/** Takes each record from its line to the part, the rows and the counts. */
export class ShardLoop {
  private readonly record: VcfRecord;
  private readonly annotator: RecordAnnotator;
  private readonly neighbours: NeighbourFinder | null;

  private readonly copier: RecordCopier;
  private readonly warnings = new WarningTally();
  private readonly reasons: ReasonCounts = {};
  private readonly unknownContigs = new Set<string>();
  private withoutSequence = 0;

  constructor(private readonly parts: ShardParts) {
    const { assembly, header, output, engines, lines, part } = parts;
    this.record = new VcfRecord(header);
    this.annotator = new RecordAnnotator(engines, assembly);
    this.neighbours =
      engines?.small && header.samples.length > 0
        ? new NeighbourFinder(lines, header, engines.small.annotator)
        : null;

    this.copier = new RecordCopier(part.out, output);
  }

  annotate(first: number, end: number): void {
    const { lines, rows } = this.parts;
    for (let number = first; number < end; number++) {
      const record = lines.read(number, this.record);
      const outcome = this.annotator.annotate(record);
      const jointEffects =
        outcome.small && (this.neighbours?.jointEffects(number, record, outcome.small) ?? null);
      this.write(record, outcome, jointEffects);
      this.count(record, outcome);
      rows?.write(record, jointEffects ? { ...outcome, jointEffects } : outcome);
    }
  }

  finish(): Omit<PartSummary, 'header'> {
    if (this.withoutSequence > 0) {
      const message =
        'The reference bundle has no sequence at some records. Their REF is unchecked, and only the gene models speak for them.';
      this.warnings.add({ code: 'no_sequence', message, count: this.withoutSequence });
    }
    return {
      records: this.parts.lines.count,
      reasons: this.reasons,
      unknownContigs: [...this.unknownContigs],
      undeclared: this.copier.undeclaredNames(),
      warnings: [...this.warnings.list(), ...(this.parts.engines?.small?.annotator.warnings ?? [])],
      index: this.parts.part.finish(),
    };
  }

  private write(
    record: VcfRecord,
    { small, structural }: RecordOutcome,
    jointEffects: JointEffects | null,
  ): void {
    const { copier } = this;
    const { engines, part } = this.parts;
    const { out } = part;
    copier.open(record);
    if (small) {
      const before = out.length;
      copier.separate();
      out.ascii('CSQ=');
      if (!engines!.small!.csq.write(out, record.ref, record.alts, small)) out.length = before;
    }
    if (jointEffects) this.addInfo(`${JOINT_EFFECT_KEY}=${jointEffectInfo(record.alts, jointEffects)}`);
    if (structural) this.addInfo(engines!.structural!.info(structural));
    copier.close(record);
    part.endRecord(record.chrom, record.pos, copier.hasExtentKey ? lastBase(record) : lastRefBase(record));
  }

  private addInfo(entries: string): void {
    if (entries === '') return;
    this.copier.separate();
    this.parts.part.out.text(entries);
  }

  private count(
    { chrom, pos }: VcfRecord,
    { small, structural, skipped, partlyRejected }: RecordOutcome,
  ): void {
    if (small?.some((allele) => allele?.status === 'annotated' && !allele.hasSequence))
      this.withoutSequence++;
    if (partlyRejected) {
      const message = `Some records are annotated only in part, because an ALT makes no sense or REF is not the reference's. The first is at ${quoted(`${chrom}:${pos}`)}.`;
      this.warnings.add({ code: 'partly_annotated', message, count: 1 });
    }
    if (structural?.some((allele) => allele?.status === 'annotated' && allele.caveats.length > 0)) {
      const message = `Some structural calls are ranked with a doubt, which is their first reason and is in SV_WARNING. The first is at ${quoted(`${chrom}:${pos}`)}.`;
      this.warnings.add({ code: 'doubtful_structural_calls', message, count: 1 });
    }
    if (skipped === null) return;
    (this.reasons[skipped] ??= { count: 0, first: `${chrom}:${pos}` }).count++;
    if (skipped === 'unknown_contig') this.unknownContigs.add(chrom);
  }
}

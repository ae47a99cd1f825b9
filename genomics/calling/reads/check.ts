import { Problem } from '../../../common/problem.js';
import type { Warning } from '../../../common/warning.js';
import { checkFastq, type FastqFile, summarizeFastq } from '../../formats/fastq/check.js';
import { FastqScanner } from '../../formats/fastq/scanner.js';
import { sniff } from '../../formats/sniff.js';
import { wholeLineChunks } from '../../formats/text/lines.js';
import { type Assay, SEQUENCERS } from '../assay.js';
import type { Stages } from '../process/pipe.js';
import type { Workspace } from '../process/workspace.js';
import type { CallingReference } from '../reference/calling-reference.js';
import { sum } from '../../../common/statistics.js';
import {
  blamingFile,
  checkCramReference,
  flagCounts,
  mitochondrionWarnings,
  NOT_READS,
  openAlignmentFile,
} from './alignment-file.js';
import { formatOf, headOf, type Lane, type LaneSummary, type ReadsSummary } from './lane.js';
import { type InstrumentClues, sequencerWarnings } from './sequencer.js';

interface CheckOptions {
  assay: Assay;
  lanes: Lane[];
  reference: CallingReference;
  onProgress?: (fraction: number) => void;
}

interface CheckedLane extends Omit<InstrumentClues, 'meanLength'> {
  summary: LaneSummary;
  warnings: Warning[];
}

const LONGEST_SHORT_READS = 1000;
const NO_QUALITY = 255;

/** Checks one sample's files through, and that they are the kind of reads that was declared. */
export async function checkReads(workspace: Workspace, options: CheckOptions): Promise<ReadsSummary> {
  const { assay, lanes } = options;
  const summaries: LaneSummary[] = [];
  const warnings: Warning[] = [];
  for (const [position, lane] of lanes.entries()) {
    const onProgress = (fraction: number): void => options.onProgress?.((position + fraction) / lanes.length);
    const checked = await checkLane(workspace, lane, { ...options, onProgress });
    const [{ name }] = lane;
    const meanLength = Math.round(checked.summary.bases / checked.summary.reads);
    if (!SEQUENCERS[assay.sequencer].longReads && meanLength > LONGEST_SHORT_READS) {
      throw badReads(
        `${name} has reads of ${meanLength} bases on average, too long for ${assay.sequencer}. Set sequencer_type to pacbio or ont.`,
      );
    }
    if (summaries.push(checked.summary) > 1 && checked.summary.aligned !== summaries[0].aligned) {
      throw badReads(
        `Only one of ${lanes[0][0].name} and ${name} is aligned. Send all of a sample's reads aligned, or none.`,
      );
    }
    warnings.push(
      ...checked.warnings,
      ...sequencerWarnings(assay.sequencer, name, { ...checked, meanLength }),
    );
  }
  const total = (key: 'reads' | 'bases' | 'q20Bases' | 'q30Bases'): number =>
    sum(summaries.map((lane) => lane[key]));
  return {
    reads: total('reads'),
    bases: total('bases'),
    q20Bases: total('q20Bases'),
    q30Bases: total('q30Bases'),
    lanes: summaries,
    warnings: warnings.filter(({ code }, at) => warnings.findIndex((other) => other.code === code) === at),
  };
}

async function checkLane(workspace: Workspace, lane: Lane, options: CheckOptions): Promise<CheckedLane> {
  const heads = await Promise.all(lane.map(async ({ path }) => (await headOf(path)).head));
  for (const [mate, head] of heads.entries()) {
    const format = formatOf(head);
    if (format !== 'fastq' && lane.length === 1)
      return checkAlignmentFile(workspace, lane[0], format, options);
    const found = sniff(head);
    if (found.kind === 'other') {
      throw badReads(
        `${lane[mate].name} is ${found.name}, not FASTQ. Send FASTQ, plain or gzipped, or send a BAM or CRAM by itself as sample_N_alignment.`,
      );
    }
  }
  const counts = await checkFastq(lane, { signal: workspace.signal, onProgress: options.onProgress });
  return {
    summary: { ...counts, format: 'fastq', paired: lane.length === 2, aligned: false },
    firstReadName: /^\s*@(\S+)/.exec(heads[0].toString('latin1'))?.[1] ?? '',
    platforms: [],
    warnings: [],
  };
}

async function checkAlignmentFile(
  workspace: Workspace,
  given: FastqFile,
  format: 'bam' | 'cram',
  { assay, reference }: CheckOptions,
): Promise<CheckedLane> {
  const file = await openAlignmentFile(workspace, given, format, reference);
  const { name, samples, platforms } = file;
  if (samples.length > 1) {
    throw badReads(
      `${name} holds the reads of ${samples.length} samples, such as ${samples[0]} and ${samples[1]}. Split it with "samtools split".`,
    );
  }
  const warnings = mitochondrionWarnings(file, reference);
  if (format === 'cram')
    warnings.push(...(await blamingFile(file, () => checkCramReference(file, reference, workspace.signal))));

  const flags = await blamingFile(file, () => flagCounts(workspace, file.path));
  if (flags.primary === 0) throw badReads(`${name} holds no reads. Send the right file.`);
  const scanner = new FastqScanner(name);
  let firstReadName = '';
  // samtools fastq would make up the qualities that a read lacks.
  const asFastq: Stages = [
    ['samtools', 'view', '-u', '--expr', `max(qual) < ${NO_QUALITY}`, ...file.input],
    ['samtools', 'fastq', '-n', '-F', NOT_READS, '-'],
  ];
  await blamingFile(file, () =>
    workspace.read(asFastq, async (output) => {
      for await (const chunk of wholeLineChunks({ name, stream: () => output })) {
        const marks = scanner.scan(chunk);
        firstReadName ||= marks[0]?.name ?? '';
      }
    }),
  );
  const counts = summarizeFastq([scanner]);
  if (counts.reads < flags.primary || counts.q20Bases === 0) {
    throw badReads(
      `${name} has reads without base qualities, which calling needs. Send reads with their qualities; from PacBio, HiFi reads and not subreads.`,
    );
  }

  const [aligned, paired] = [flags['primary mapped'] > 0, flags['paired in sequencing'] > 0];
  if (!aligned && paired && (flags.read1 !== flags.read2 || flags.read1 + flags.read2 !== flags.primary)) {
    throw badReads(
      `${name} has ${flags.read1} first and ${flags.read2} second mates among ${flags.primary} reads. Send every read with its mate.`,
    );
  }
  if (aligned && !SEQUENCERS[assay.sequencer].longReads && flags.duplicates === 0 && !file.isDeduplicated) {
    const message = `No read of ${name} is marked as a duplicate, and it was used as it is. Unless its library is PCR-free, mark duplicates first or send the reads unaligned.`;
    warnings.push({ code: 'duplicates_not_marked', message });
  }
  return { summary: { ...counts, format, paired, aligned }, firstReadName, platforms, warnings };
}

function badReads(detail: string): Problem {
  return new Problem('invalid_reads', detail);
}

import { createHash } from 'node:crypto';
import { mkdtemp } from 'node:fs/promises';
import { otherAssembly } from '../../../common/assembly.js';
import { Problem } from '../../../common/problem.js';
import type { Warning } from '../../../common/warning.js';
import { sliceReferences } from '../../formats/cram/slices.js';
import type { FastqFile } from '../../formats/fastq/check.js';
import { hasOtherAssemblyLength, HG19_MITOCHONDRION_LENGTH } from '../../reference/assemblies.js';
import type { Contig } from '../../reference/genome.js';
import type { Workspace } from '../process/workspace.js';
import type { CallingReference } from '../reference/calling-reference.js';
import { writeFasta } from '../reference/fasta.js';

/** A sequence of the file's header, and the bundle's contig that it is. Null where reads cannot be used there. */
interface HeaderSequence {
  name: string;
  length: number;
  contig: Contig | null;
}

/** A user's BAM or CRAM, whose header fits the bundle. */
export interface AlignmentFile extends FastqFile {
  sequences: HeaderSequence[];
  isSorted: boolean;
  /** Whether the header names a program that marks duplicates. */
  isDeduplicated: boolean;
  /** Values of the header's tags: the `SM` and `PL` of its read groups. */
  samples: string[];
  platforms: string[];
  /** The arguments with which samtools reads its bases. */
  input: string[];
}

/** Secondary and supplementary alignments repeat a read, and the instrument rejected those that failed its checks. */
export const NOT_READS = '0xB00';

export async function openAlignmentFile(
  workspace: Workspace,
  file: FastqFile,
  format: 'bam' | 'cram',
  reference: CallingReference,
): Promise<AlignmentFile> {
  const text = await blamingFile(file, async () => {
    await workspace.run(['samtools', 'quickcheck', '-u', file.path]);
    return workspace.run(['samtools', 'view', '--header-only', '--no-PG', file.path]);
  });
  const records = (type: string): Record<string, string | undefined>[] =>
    text
      .split('\n')
      .filter((line) => line.startsWith(`${type}\t`))
      .map((line) => Object.fromEntries(line.split('\t').map((tag) => [tag.slice(0, 2), tag.slice(3)])));
  const readGroups = (tag: string): string[] => [
    ...new Set(records('@RG').flatMap((tags) => tags[tag] ?? [])),
  ];
  const sequences = records('@SQ').map(({ SN, LN }) => placeSequence(file, SN ?? '', Number(LN), reference));
  if (sequences.length > 0 && sequences.every(({ contig }) => contig === null)) {
    throw new Problem(
      'reference_not_installed',
      `Bundle ${reference.bundle.id} has sequence for none of the contigs that ${file.name} was aligned to. Install a bundle that covers them, or send the reads unaligned.`,
    );
  }
  const decoding = format === 'cram' ? await cramOptions(workspace, sequences, reference) : [];
  return {
    ...file,
    sequences,
    isSorted: records('@HD')[0]?.SO === 'coordinate',
    isDeduplicated: /^@PG\t.*(markdup|dedup|sormadup|samblaster|dragen)/im.test(text),
    samples: readGroups('SM'),
    platforms: readGroups('PL'),
    input: [...decoding, file.path],
  };
}

/** Runs samtools on a user's file, where its failure means that the file is broken. */
export async function blamingFile<Result>({ name }: FastqFile, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    const isUnreadable = error instanceof Problem && /^samtools failed with exit code/m.test(error.message);
    if (!isUnreadable && !(error instanceof RangeError)) throw error;
    throw new Problem('invalid_reads', `${name} is cut short or corrupt. Copy it again, and send it whole.`, {
      cause: error,
    });
  }
}

function placeSequence(
  file: FastqFile,
  name: string,
  length: number,
  { bundle, layout }: CallingReference,
): HeaderSequence {
  const contig = bundle.genome.contig(name);
  const fits = contig?.length === length;
  const isOtherMitochondrion =
    contig?.mitochondrial && [length, contig.length].includes(HG19_MITOCHONDRION_LENGTH);
  const other = hasOtherAssemblyLength(bundle.assembly, name, length) ? otherAssembly(bundle.assembly) : null;
  if (!fits && (other || (contig && !isOtherMitochondrion))) {
    const cause = other
      ? `was aligned to ${other}, not ${bundle.assembly}: its ${name} has ${length} bases. Send it again as ${other}`
      : `was aligned to another reference: its ${name} has ${length} bases, and that of ${bundle.assembly} has ${contig!.length}. Send its reads unaligned ("samtools fastq")`;
    throw new Problem('assembly_mismatch', `${file.name} ${cause}.`);
  }
  return { name, length, contig: fits && layout.sequence.spans(contig).length > 0 ? contig : null };
}

/**
 * samtools gets every sequence that the header names, so it never looks elsewhere for one. Its own check of them
 * would fail wherever the bundle has an N, so `checkCramReference` takes its place.
 */
async function cramOptions(
  workspace: Workspace,
  sequences: HeaderSequence[],
  { bundle, layout }: CallingReference,
): Promise<string[]> {
  if (sequences.length === 0) return [];
  const fasta = await writeFasta(
    await mkdtemp(workspace.path('cram-')),
    sequences.map((sequence) => ({ ...sequence, start: 1 })),
    { genome: bundle.genome, known: layout.sequence, signal: workspace.signal },
  );
  return ['--reference', fasta, '--input-fmt-option', 'ignore_md5=1', '--input-fmt-option', 'decode_md=0'];
}

/** A CRAM holds only the differences from its reference, so another reference would silently change its reads. */
export async function checkCramReference(
  file: AlignmentFile,
  { bundle }: CallingReference,
  signal?: AbortSignal,
): Promise<Warning[]> {
  let [matching, unverified] = [0, 0];
  for await (const { contigIndex, start, end: spanEnd, md5 } of sliceReferences(file.path)) {
    signal?.throwIfAborted();
    const contig = file.sequences[contigIndex]?.contig;
    if (!contig) continue;
    const end = Math.min(spanEnd, contig.length);
    if (
      createHash('md5')
        .update(bundle.genome.bytes(contig, start, end))
        .digest('hex') === md5
    )
      matching++;
    else if (!bundle.genome.hasSequence(contig, start, end)) unverified++;
    else {
      throw new Problem(
        'assembly_mismatch',
        `${file.name} was compressed against other bases than bundle ${bundle.id} has at ${contig.name}:${start}-${end}. Convert it to BAM with its own reference ("samtools view -b -T"), and send that.`,
      );
    }
  }
  if (unverified <= matching) return [];
  const message = `Bundle ${bundle.id} has too little sequence to confirm that ${file.name} was compressed against the same reference. If it was not, calls may be wrong.`;
  return [{ code: 'cram_reference_unverified', message }];
}

export function mitochondrionWarnings(file: AlignmentFile, { bundle }: CallingReference): Warning[] {
  const other = file.sequences.find(
    ({ name, length }) => (bundle.genome.contig(name)?.length ?? length) !== length,
  );
  if (!other) return [];
  const message = `${file.name} was aligned to another mitochondrial sequence than the bundle's, so ${other.name} was not examined.`;
  return [{ code: 'other_mitochondrion', message }];
}

/** Counts of `samtools flagstat`, by its own names for them. */
export async function flagCounts(workspace: Workspace, path: string): Promise<Record<string, number>> {
  return JSON.parse(await workspace.run(['samtools', 'flagstat', '-O', 'json', path]))['QC-passed reads'];
}

import { Problem } from '../../common/problem.js';
import type { Warning } from '../../common/warning.js';
import { editAtGap } from '../consequence/alignment-gaps.js';
import { GenomicChange } from '../consequence/change.js';
import {
  cdnaToGenome,
  formatPosition,
  genomeToCdna,
  type TranscriptPosition,
  transcriptToCdna,
} from '../consequence/mapping.js';
import { cdnaLength, codingLength, lastStartingBy, type Transcript } from '../consequence/transcript.js';
import { normalizeAllele } from '../reference/allele.js';
import type { Genome } from '../reference/genome.js';
import { applyEdit, impliedReach, type Placement } from './apply-edit.js';
import { withCandidates } from './candidates.js';
import { invalidVariant, type LocatedEdit } from './hgvs/name.js';
import type { ResolvedVariant } from './variant-data.js';

/** Names such as TERT c.-124C>T reach past a transcript's end. Much further than this is a slip. */
const MAX_FLANK = 50_000;

/** Carries a `c.` or `n.` edit through the transcript's alignment onto the genome. */
export function mapEdit(
  genome: Genome,
  transcript: Transcript,
  system: 'c' | 'n',
  change: LocatedEdit,
): ResolvedVariant {
  const { id, contig, strand } = transcript;
  if (system === 'c' && !transcript.cds)
    throw invalidVariant(`${id} is not coding, so its positions are written n.`);
  if (transcript.unalignedDifference)
    throw differsFromGenome(transcript, 'and no alignment of the two is installed');

  const first = locate(transcript, change.start, system);
  const last = change.end ? locate(transcript, change.end, system) : first + impliedReach(change) * strand;
  const place: Placement = { contig, strand, first, last };
  const [low, high] = [Math.min(first, last), Math.max(first, last)];
  if (crossesAlignmentGap(transcript, low, high)) throw differsFromGenome(transcript, 'within this variant');

  const [firstCdna, lastCdna] = [first, last].map((pos) => genomeToCdna(transcript, pos));
  const exonicLength = firstCdna === null || lastCdna === null ? null : lastCdna - firstCdna + 1;
  const spansIntron = exonicLength !== null && exonicLength > 0 && exonicLength !== high - low + 1;
  if (spansIntron && exonicLength === 2 && change.edit.kind === 'insert') {
    const sides = [{ last: first + strand }, { first: last - strand }];
    throw withCandidates(
      'An intron lies between these two positions, and the insertion may be on either side of it.',
      sides.map((side) => applyEdit(genome, { ...place, ...side }, change.edit)),
    );
  }

  const warnings: Warning[] = [];
  if (spansIntron) {
    const message = `The positions are in different exons, so the variant takes in the introns between: ${high - low + 1} bases.`;
    warnings.push({ code: 'spans_intron', message });
  }
  if (low < transcript.start || high > transcript.end) {
    const message = `The variant reaches beyond ${id}, so its positions were counted on along the genome.`;
    warnings.push({ code: 'outside_transcript', message });
  }
  const allele = applyEdit(genome, place, change.edit);
  // In a repeat that holds a gap, the same edit of the genome gives another number of copies.
  if (editAtGap(genome, transcript, new GenomicChange(genome, normalizeAllele(genome, allele), true)))
    throw differsFromGenome(transcript, 'beside this variant');
  return { allele, transcript: id, warnings };
}

/** The genomic base of a position, which must exist on the transcript. */
export function locate(transcript: Transcript, position: TranscriptPosition, system: 'c' | 'n'): number {
  const { id, strand, exons } = transcript;
  const written = `${system}.${formatPosition(position)}`;
  const numbered = system === 'c' ? codingLength(transcript) : cdnaLength(transcript);
  if (!position.afterEnd && position.base > numbered) {
    throw invalidVariant(`${written} does not exist: the numbering of ${id} ends at ${system}.${numbered}.`);
  }
  const anchor = cdnaToGenome(transcript, transcriptToCdna(transcript, position, system));
  if (anchor === null) throw differsFromGenome(transcript, `at ${written}, a base that the genome lacks`);
  const pos = anchor + position.offset * strand;
  if (pos < transcript.start - MAX_FLANK || pos > transcript.end + MAX_FLANK) {
    throw invalidVariant(`${written} is far outside ${id}. Check the position, or send coordinates.`);
  }
  if (position.offset === 0) return pos;

  const index = lastStartingBy(exons, anchor);
  const [edge, neighbour] =
    pos > anchor
      ? [exons[index]?.end, exons[index + 1]?.start]
      : [exons[index]?.start, exons[index - 1]?.end];
  if (anchor !== edge) {
    const side = position.offset > 0 ? 'ends' : 'starts';
    throw invalidVariant(
      `${written} does not exist: no exon of ${id} ${side} at that base. Check the transcript.`,
    );
  }
  if (neighbour !== undefined && Math.abs(position.offset) >= Math.abs(neighbour - anchor)) {
    throw invalidVariant(
      `${written} does not exist: that intron has ${Math.abs(neighbour - anchor) - 1} bases.`,
    );
  }
  return pos;
}

function crossesAlignmentGap(
  { alignmentGaps, blocks, exons, strand }: Transcript,
  low: number,
  high: number,
): boolean {
  if (!alignmentGaps) return false;
  return blocks.slice(1).some((next, index) => {
    const block = blocks[index];
    if (low >= next.start || high <= block.end) return false;
    const [before, after] = strand === 1 ? [block, next] : [next, block];
    const skipsCdna = after.cdnaStart !== before.cdnaStart + before.end - before.start + 1;
    return skipsCdna || lastStartingBy(exons, block.end) === lastStartingBy(exons, next.start);
  });
}

function differsFromGenome({ id }: Transcript, where: string): Problem {
  return new Problem(
    'unsupported_variant',
    `${id} differs from the genome ${where}. Send the variant's coordinates.`,
  );
}

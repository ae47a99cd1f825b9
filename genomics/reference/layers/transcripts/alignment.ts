import type { AlignedBlock } from '../../../consequence/transcript.js';
import type { AlignmentPart } from '../../../formats/gff/gene-models.js';
import type { Span } from '../../genome.js';

/** Sorted, with spans that overlap joined. */
export function mergedSpans(spans: readonly Span[], joinTouching: boolean): Span[] {
  const merged: Span[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && start <= last.end + (joinTouching ? 1 : 0)) last.end = Math.max(last.end, end);
    else merged.push({ start, end });
  }
  return merged;
}

/** The blocks of a transcript that is its exons' bases and nothing else. */
export function blocksOfExons(exons: readonly Span[], strand: number): AlignedBlock[] {
  // Not `map`, whose arrays change kind once it is optimised, and so undo the optimising of all their readers.
  const blocks: AlignedBlock[] = [];
  for (const { start, end } of exons) blocks.push({ start, end, cdnaStart: 0 });
  let cdnaStart = 1;
  for (const block of strand === 1 ? blocks : blocks.toReversed()) {
    block.cdnaStart = cdnaStart;
    cdnaStart += block.end - block.start + 1;
  }
  return blocks;
}

/**
 * The blocks of a transcript with a stated alignment, or null where that contradicts itself or the exons.
 * In `Gap`, `I` is bases that only the transcript has and `D` bases that only the genome has.
 */
export function blocksOfAlignment(
  exons: readonly Span[],
  strand: number,
  parts: readonly AlignmentPart[],
): AlignedBlock[] | null {
  const unstated = exons
    .filter((exon) => !parts.some(({ start, end }) => start <= exon.end && end >= exon.start))
    .map((exon) => ({ ...exon, targetStart: 0, gap: null }));
  const blocks: AlignedBlock[] = [];
  let cdna = 1;
  for (const part of [...parts, ...unstated].sort((a, b) => (a.start - b.start) * strand)) {
    if (part.targetStart > 0 && part.targetStart < cdna) return null;
    cdna = Math.max(cdna, part.targetStart);
    const partLength = part.end - part.start + 1;
    let used = 0;
    for (const [, operation, digits] of (part.gap ?? `M${partLength}`).matchAll(/([A-Z])(\d+)/g)) {
      const length = Number(digits);
      if (operation === 'M') {
        const start = strand === 1 ? part.start + used : part.end - used - length + 1;
        blocks.push({ start, end: start + length - 1, cdnaStart: cdna });
      }
      if (operation !== 'D') cdna += length;
      if (operation !== 'I') used += length;
    }
    if (used !== partLength) return null;
  }
  blocks.sort((a, b) => a.start - b.start);
  return blocks[0]?.start === exons[0].start && blocks.at(-1)!.end === exons.at(-1)!.end ? blocks : null;
}

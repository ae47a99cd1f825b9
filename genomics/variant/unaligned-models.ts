import { Problem } from '../../common/problem.js';
import type { Warning } from '../../common/warning.js';
import type { Transcript } from '../consequence/transcript.js';
import type { Bundle } from '../reference/bundle.js';
import { chainLayer } from '../reference/layers/chain/index.js';
import type { Allele } from '../reference/allele.js';

/**
 * A RefSeq transcript has a sequence of its own, so counting along its exons is safe only where it is known to
 * match the genome. A MANE transcript matches GRCh38, and so GRCh37 wherever the two assemblies keep in step.
 */
export function checkUnalignedModel(
  bundle: Bundle,
  transcript: Transcript,
  coding: boolean,
  allele: Allele,
): Warning[] {
  const { id, contig, cds, strand, mane, alignmentUnknown } = transcript;
  if (!alignmentUnknown || (mane && bundle.assembly === 'GRCh38')) return [];
  const chain = mane ? bundle.layer(chainLayer) : null;
  if (!chain) {
    const message = `The installed gene models do not say whether ${id} differs from the genome, so its positions were counted along the exons. Check the coordinates.`;
    return [{ code: 'transcript_not_aligned', message }];
  }

  const numbered = coding && cds ? cds : transcript;
  const origin = strand === 1 ? numbered.start : numbered.end;
  const [low, high] = [Math.min(origin, allele.pos), Math.max(origin, allele.pos + allele.ref.length - 1)];
  const counted = transcript.exons.filter(({ start, end }) => start <= high && end >= low);
  if (counted.every(({ start, end }) => chain.isUnbroken(contig, Math.max(start, low), Math.min(end, high))))
    return [];
  throw new Problem(
    'unsupported_variant',
    `${id} differs in length from ${bundle.assembly} before this position, and no alignment of the two is installed. Use GRCh38, or send coordinates.`,
  );
}

/** A name that does not fit such a model may be right, so the refusal must not blame the name alone. */
export function withModelDoubt(refusal: Problem, { id, mane, alignmentUnknown }: Transcript): Problem {
  if (!alignmentUnknown || mane) return refusal;
  return new Problem(
    refusal.code,
    `${refusal.message} If the name is right, ${id} differs from the genome, and the installed gene models have no alignment to say where: send coordinates.`,
  );
}

import type { Bundle } from '../../reference/bundle.js';
import { withCandidates } from '../candidates.js';
import { type HgvsName, invalidVariant, type UncertainRange } from '../hgvs/name.js';
import { parsePosition } from '../hgvs/parse-nucleotide.js';
import { locate } from '../map-edit.js';
import { requireAssembly, requireContig } from '../resolve-genomic.js';
import { chooseTranscript } from '../transcript-choice.js';
import type { NamedEvent } from './event.js';

/** Places `c.(80+1_81-1)_(134+1_135-1)del`, `c.81-?_134+?del` or their like on `g.`. */
export function resolveUncertainRange(bundle: Bundle, name: HgvsName, range: UncertainRange): NamedEvent {
  const { contig, strand, place, warnings } = numberingOf(bundle, name);
  // `81-?` is somewhere in the intron before c.81, so the intron's last base is the first that is sure.
  const [outerFirst, first, last, outerLast] = range.bounds.map((bound) =>
    bound === '?' ? null : place(bound.replace('?', '1')),
  );
  if (first === null || last === null)
    throw invalidVariant('The name gives no base that is surely affected.');
  const known = [outerFirst, first, last, outerLast].filter((pos) => pos !== null);
  if (known.some((pos, index) => index > 0 && (pos - known[index - 1]) * strand < 0))
    throw invalidVariant('The range ends before it starts.');
  const [outerStart, start, end, outerEnd] =
    strand === 1 ? [outerFirst, first, last, outerLast] : [outerLast, last, first, outerFirst];
  if (start < 1 || end > contig.length) throw invalidVariant(`The range lies outside ${contig.name}.`);
  return {
    chrom: contig.name,
    type: range.type,
    start,
    end,
    outerStart,
    outerEnd,
    copyNumber: null,
    warnings,
  };
}

function numberingOf(bundle: Bundle, name: HgvsName) {
  if (name.system === 'g' || name.system === 'm') {
    requireAssembly(bundle, name.assembly);
    const contig = requireContig(bundle, name.reference ?? 'MT');
    return { contig, strand: 1, place: (text: string) => parsePosition(text).base, warnings: [] };
  }
  const { preferred, standIn, warnings } = chooseTranscript(bundle, name);
  if (!preferred) throw withCandidates(`${name.gene} has several transcripts, and none stands for it.`, []);
  const message = `${name.reference} is not installed as written, so the name was read on ${standIn}. Positions can differ between versions.`;
  return {
    contig: preferred.contig,
    strand: preferred.strand,
    place: (text: string) => locate(preferred, parsePosition(text), name.system === 'n' ? 'n' : 'c'),
    warnings: standIn ? [...warnings, { code: 'transcript_version', message }] : warnings,
  };
}

import { Problem } from '../../../common/problem.js';
import { formatPosition, genomeToTranscript } from '../../consequence/mapping.js';
import type { Transcript } from '../../consequence/transcript.js';
import type { Bundle } from '../../reference/bundle.js';
import { transcriptsLayer } from '../../reference/layers/transcripts/index.js';

const KIND = '(?<kind>del|dup)(?:etion|lication)?';
const EXONS = String.raw`ex(?:ons?)?\.? ?(?<first>\d{1,3})(?: ?(?:-|_|to) ?(?:ex(?:on)? ?)?(?<last>\d{1,3}))?`;
const SPELLINGS = [`${EXONS} ?${KIND}`, `${KIND} ?(?:of )?${EXONS}`].map(
  (change) => new RegExp(String.raw`^(?<subject>[\w.-]+)[:, ]+${change}$`, 'i'),
);

/** The number that a gene's old numbering has no exon for. */
const SKIPPED_EXON: Record<string, number | undefined> = { BRCA1: 4 };

export interface ExonName {
  subject: string;
  first: number;
  last: number;
  kind: string;
}

/** Reads `BRCA1 exon 13 dup` and `DMD deletion of exons 45-50`. */
export function parseExonName(text: string): ExonName | null {
  const {
    subject,
    first,
    last = first,
    kind,
  } = SPELLINGS.map((spelling) => spelling.exec(text)).find(Boolean)?.groups ?? {};
  return subject ? { subject, first: Number(first), last: Number(last), kind: kind.toLowerCase() } : null;
}

/** Exon numbers differ between transcripts and between eras, so such a name is refused with its readings. */
export function exonNameProblem(bundle: Bundle, { subject, first, last, kind }: ExonName): Problem {
  const transcripts = bundle.layer(transcriptsLayer);
  const transcript = transcripts?.byGene(subject)[0] ?? transcripts?.byAccession(subject)[0];
  const readings: string[] = [];
  const offer = (numbering: string, from: number, to: number): void => {
    const range = transcript && exonRange(transcript, from, to);
    if (range) readings.push(`${numbering} it is ${transcript.partnerId ?? transcript.id}:${range}${kind}.`);
  };
  offer("With the transcript's exons counted from 1,", first, last);
  const skipped = SKIPPED_EXON[transcript?.symbol ?? ''];
  if (skipped && last > skipped)
    offer(
      `In the old numbering, which skips exon ${skipped},`,
      first > skipped ? first - 1 : first,
      last - 1,
    );
  return new Problem(
    'ambiguous_variant',
    [
      'An exon number is ambiguous, since it depends on the numbering.',
      ...readings,
      'Give the HGVS name that is meant.',
    ].join(' '),
  );
}

/** `c.(80+1_81-1)_(134+1_135-1)`, or null where the transcript has no such exons. */
function exonRange(transcript: Transcript, first: number, last: number): string | null {
  const { strand, cds } = transcript;
  const exons = strand === 1 ? transcript.exons : transcript.exons.toReversed();
  if (first < 1 || first > last || last > exons.length) return null;
  const [opening, closing] = strand === 1 ? (['start', 'end'] as const) : (['end', 'start'] as const);
  const named = (pos: number): string => formatPosition(genomeToTranscript(transcript, pos));
  const intronAfter = (exon: number): string =>
    `(${named(exons[exon - 1][closing] + strand)}_${named(exons[exon][opening] - strand)})`;
  const from = first === 1 ? `(?_${named(exons[0][opening])})` : intronAfter(first - 1);
  const to = last === exons.length ? `(${named(exons[last - 1][closing])}_?)` : intronAfter(last);
  return `${cds ? 'c' : 'n'}.${from}_${to}`;
}

import { reverseComplement } from '../../consequence/genetic-code.js';
import { genomeToCdna } from '../../consequence/mapping.js';
import type { TranscriptConsequence } from '../../consequence/transcript-consequence.js';
import type { Genome } from '../../reference/genome.js';
import type { Effect } from '../evidence/types.js';

/** Where a change lies along the transcript from an exon's edge: the exon's outermost base is 0, and the intron is above. */
interface EdgeOffsets {
  exon: number;
  site: 'donor' | 'acceptor';
  from: number;
  to: number;
}

/** How far from an exon's edge a change may disturb splicing: the branch point lies up to 50 bases before an exon. */
const SPLICING_REACH = { exon: 2, donor: 20, acceptor: 50 };
/** The donor's bases, beside its GT, at which a substitution usually makes it fail. */
const CRITICAL_DONOR_BASES = [0, 3, 5];
const PYRIMIDINE_TRACT = { from: 3, to: 20, minLost: 5 };
/** How far into what is left of an exon a new acceptor is sought. */
const NEW_ACCEPTOR_REACH = 12;

const CORE_PROMOTER_BASES = 300;
const ETS_MOTIF = /CGGAA|TTCCG/g;
const ETS_FLANK = 4;

function nearestEdge({ transcript: { exons, strand }, change }: TranscriptConsequence): EdgeOffsets | null {
  const ordered = strand === 1 ? exons : exons.toReversed();
  const edges = ordered.flatMap((exon, index) => {
    const [first, last] = strand === 1 ? [exon.start, exon.end] : [exon.end, exon.start];
    const offsets = (site: EdgeOffsets['site'], edge: number, outward: number): EdgeOffsets => {
      const ends = [change.start, change.end].map((pos) => (pos - edge) * outward);
      return { exon: index + 1, site, from: Math.min(...ends), to: Math.max(...ends) };
    };
    return [
      ...(index > 0 ? [offsets('acceptor', first, -strand)] : []),
      ...(index < ordered.length - 1 ? [offsets('donor', last, strand)] : []),
    ];
  });
  const distance = ({ from, to }: EdgeOffsets) => Math.max(0, from, -to);
  const near = edges.filter(
    ({ site, from, to }) => from <= SPLICING_REACH[site] && to >= -SPLICING_REACH.exon,
  );
  return near.sort((a, b) => distance(a) - distance(b))[0] ?? null;
}

export interface SpliceBorder {
  exon: number;
  /** `certain` breaks the two canonical bases, `likely` another critical part of the site, and `possible` lies near it. */
  skipping: 'certain' | 'likely' | 'possible';
}

/** The exon at whose border a change lies, and how surely it makes the transcript skip that exon. */
export function spliceBorder(consequence: TranscriptConsequence): SpliceBorder | null {
  const edge = nearestEdge(consequence);
  if (!edge) return null;
  const { exon, site, from, to } = edge;
  const { terms, change } = consequence;
  if (terms.includes('splice_donor_variant') || terms.includes('splice_acceptor_variant'))
    return { exon, skipping: 'certain' };
  const lostOfTract = Math.min(to, PYRIMIDINE_TRACT.to) - Math.max(from, PYRIMIDINE_TRACT.from) + 1;
  const isLikely =
    site === 'donor'
      ? change.ref !== '' && CRITICAL_DONOR_BASES.some((offset) => from <= offset && offset <= to)
      : lostOfTract >= PYRIMIDINE_TRACT.minLost;
  return { exon, skipping: isLikely ? 'likely' : 'possible' };
}

/**
 * The in-frame deletion that results where a deletion takes an acceptor and the start of its exon, and the first AG
 * after the join keeps the frame. KIT's exon 11 is often lost in part in this way.
 */
export function newAcceptorDeletion(
  genome: Genome,
  consequence: TranscriptConsequence,
): Partial<Effect> | null {
  const { transcript, change, terms } = consequence;
  const edge = terms.includes('splice_acceptor_variant') ? nearestEdge(consequence) : null;
  if (!transcript.cds || edge?.site !== 'acceptor' || edge.from > 0 || change.ref === '') return null;
  const { contig, start, end, alt } = change;
  const isForward = transcript.strand === 1;
  const joined = isForward
    ? genome.bases(contig, start - 1, start - 1) +
      alt +
      genome.bases(contig, end + 1, end + NEW_ACCEPTOR_REACH)
    : reverseComplement(
        genome.bases(contig, start - NEW_ACCEPTOR_REACH, start - 1) +
          alt +
          genome.bases(contig, end + 1, end + 1),
      );
  const afterJoin = joined.indexOf('AG') + 1 - alt.length;
  const lostBases = 1 - edge.from + afterJoin;
  const resumesAt = genomeToCdna(transcript, isForward ? end + afterJoin + 1 : start - afterJoin - 1);
  if (!joined.includes('AG') || afterJoin < 0 || lostBases % 3 !== 0 || resumesAt === null) return null;
  const first = Math.ceil((resumesAt - lostBases - transcript.cds.cdnaStart) / 3) + 1;
  const residuesChanged = lostBases / 3;
  return first < 1
    ? null
    : { kind: 'in_frame', codons: [first, first + residuesChanged - 1], residuesChanged, loss: null };
}

/** Whether a change in the core promoter makes a new site for ETS factors, which is how those of TERT switch it on. */
export function activatesPromoter(
  genome: Genome,
  { transcript, change, terms }: TranscriptConsequence,
): boolean {
  const { contig, start, end, ref, alt } = change;
  const distance = Math.abs(start - (transcript.strand === 1 ? transcript.start : transcript.end));
  const isBeforeCoding = terms.includes('upstream_gene_variant') || terms.includes('5_prime_UTR_variant');
  if (!isBeforeCoding || distance > CORE_PROMOTER_BASES) return false;
  const [before, after] = [
    genome.bases(contig, start - ETS_FLANK, start - 1),
    genome.bases(contig, end + 1, end + ETS_FLANK),
  ];
  const sites = (bases: string) => (before + bases + after).match(ETS_MOTIF)?.length ?? 0;
  return sites(alt) > sites(ref);
}

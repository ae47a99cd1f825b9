import { type GenomicChange, onStrand } from '../../../consequence/change.js';
import { lastStartingBy, type Transcript } from '../../../consequence/transcript.js';
import type { Genome } from '../../genome.js';
import { MOTIF_REACH, motifScore, type MotifTables, type SiteKind } from './motifs.js';

/** One of the transcript's own splice sites. */
export interface NaturalSite {
  kind: SiteKind;
  /** The index of its boundary in the reference bases of a `SpliceWindow`, which it may lie outside. */
  boundary: number;
}

/** A place where the spliceosome could cut the changed sequence. */
interface CandidateSite {
  /** In the changed bases. */
  boundary: number;
  score: number;
}

const CONSENSUS_PAIR = { donor: 'GT', acceptor: 'AG' };
const MOTIF_LENGTH = MOTIF_REACH.acceptor.before + MOTIF_REACH.acceptor.after;

/** The pre-mRNA around a change, along the transcript, with and without the change. */
export class SpliceWindow {
  readonly ref: string;
  readonly alt: string;
  /** Where the change starts in both, and where it ends in each. */
  readonly start: number;
  readonly refEnd: number;
  readonly altEnd: number;

  /** Sites up to `reach` bases from the change can be scored. */
  constructor(
    private readonly tables: MotifTables,
    private readonly genome: Genome,
    private readonly transcript: Transcript,
    private readonly change: GenomicChange,
    reach: number,
  ) {
    this.start = reach + MOTIF_LENGTH;
    this.refEnd = this.start + change.ref.length;
    this.altEnd = this.start + change.alt.length;
    this.ref = this.referenceBases(0, this.refEnd + this.start);
    this.alt =
      this.ref.slice(0, this.start) + onStrand(change.alt, transcript.strand) + this.ref.slice(this.refEnd);
  }

  get isKnown(): boolean {
    return !this.ref.includes('N') && !this.alt.includes('N');
  }

  /** Those of the exons on both sides of the change, in the order of the transcript. */
  naturalSites(): NaturalSite[] {
    const { exons, strand } = this.transcript;
    const sites: NaturalSite[] = [];
    const first = Math.max(0, lastStartingBy(exons, this.change.start) - 1);
    const last = Math.min(exons.length - 1, lastStartingBy(exons, this.change.end) + 1);
    const [left, right]: SiteKind[] = strand === 1 ? ['acceptor', 'donor'] : ['donor', 'acceptor'];
    for (let at = first; at <= last; at++) {
      if (at > 0) sites.push({ kind: left, boundary: this.boundaryBefore(exons[at].start) });
      if (at < exons.length - 1)
        sites.push({ kind: right, boundary: this.boundaryBefore(exons[at].end + 1) });
    }
    return strand === 1 ? sites : sites.reverse();
  }

  touches({ kind, boundary }: NaturalSite): boolean {
    return (
      boundary + MOTIF_REACH[kind].after > this.start && boundary - MOTIF_REACH[kind].before < this.refEnd
    );
  }

  /** Null where the genome lacks its bases. */
  scoreBefore({ kind, boundary }: NaturalSite): number | null {
    const { before, after } = MOTIF_REACH[kind];
    const bases = this.referenceBases(boundary - before, boundary + after);
    return bases.includes('N') ? null : motifScore(this.tables, kind, bases, before);
  }

  /** Where a site that the change touches may now lie: counted from before the change, or from after it. */
  placesAfter({ boundary }: NaturalSite): number[] {
    const places = [boundary, boundary + this.altEnd - this.refEnd];
    return places.filter((place) => place >= MOTIF_LENGTH && place + MOTIF_LENGTH <= this.alt.length);
  }

  scoreAfter(site: NaturalSite): number {
    return Math.max(
      ...this.placesAfter(site).map((place) => motifScore(this.tables, site.kind, this.alt, place)),
    );
  }

  /** The sites with a GT or an AG whose boundaries lie from `first` to `last`, the strongest first. */
  candidates(kind: SiteKind, bases: string, first: number, last: number): CandidateSite[] {
    const pair = CONSENSUS_PAIR[kind];
    const shift = kind === 'donor' ? 0 : 2;
    const found: CandidateSite[] = [];
    const end = Math.min(last, bases.length - MOTIF_REACH[kind].after) - shift;
    let at = bases.indexOf(pair, Math.max(first, MOTIF_REACH[kind].before) - shift);
    for (; at >= 0 && at <= end; at = bases.indexOf(pair, at + 1))
      found.push({ boundary: at + shift, score: motifScore(this.tables, kind, bases, at + shift) });
    return found.sort((a, b) => b.score - a.score);
  }

  /** The index of the boundary that lies just before a position of the genome. */
  private boundaryBefore(pos: number): number {
    const { change, transcript } = this;
    return this.start + (transcript.strand === 1 ? pos - change.start : change.end + 1 - pos);
  }

  private referenceBases(from: number, to: number): string {
    const { change, genome, transcript } = this;
    const first =
      transcript.strand === 1 ? change.start - this.start + from : change.end + this.start - to + 1;
    return onStrand(genome.bases(change.contig, first, first + to - from - 1), transcript.strand);
  }
}

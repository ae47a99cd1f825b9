import type { Genome } from '../../reference/genome.js';
import type { TranscriptsReader } from '../../reference/layers/transcripts/types.js';
import { nearestCodingBases } from '../codon-reach.js';

/** Remembers where a shard's records lie, to say whether the next one may start a new shard. */
export class CodonGuard {
  private chrom = '';
  private firsts: number[] = [];
  /** For each record, the last base that it or any earlier one covers. */
  private reaches: number[] = [];
  private reach = 0;

  constructor(
    private readonly genome: Genome,
    private readonly transcripts: TranscriptsReader,
  ) {}

  add(chrom: string, first: number, last: number): void {
    if (chrom !== this.chrom) this.clear();
    this.chrom = chrom;
    this.firsts.push(first);
    this.reaches.push((this.reach = Math.max(this.reach, last)));
  }

  clear(): void {
    this.firsts = [];
    this.reaches = [];
    this.reach = 0;
  }

  /** Whether a record from `pos` on could share a codon, in any transcript, with a record added before. */
  sharesCodonWithEarlier(chrom: string, pos: number): boolean {
    const contig = this.genome.contig(chrom);
    if (chrom !== this.chrom || contig === null) return false;
    if (this.reach >= pos) return true;
    return this.transcripts
      .overlapping(contig, pos, pos)
      .some((transcript) => nearestCodingBases(transcript, pos, -1).some((base) => this.covers(base)));
  }

  private covers(base: number): boolean {
    const last = lastAtOrBefore(this.firsts, base);
    return last >= 0 && this.reaches[last] >= base;
  }
}

function lastAtOrBefore(sorted: number[], value: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

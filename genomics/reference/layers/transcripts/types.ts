import type { Transcript } from '../../../consequence/transcript.js';
import type { Contig } from '../../genome.js';
import type { Regions } from '../../regions.js';

export interface TranscriptsReader {
  /** Outside these, finding no transcript means nothing. Null where the sources state no regions. */
  readonly regions: Regions | null;
  /** The transcripts that share a base with the range, by start. */
  overlapping(contig: Contig, start: number, end: number): Transcript[];
  /**
   * Every installed version of a transcript or protein accession, also through its MANE partner's accessions.
   * The version asked for comes first; compare it with `id`, `partnerId` and so on to see whether it is there.
   */
  byAccession(accession: string): Transcript[];
  /** By symbol in any case, previous symbol, HGNC id or gene id. MANE Select or the best stand-in comes first. */
  byGene(gene: string): Transcript[];
  /** Whether any transcript is installed on the contig. */
  covers(contig: Contig): boolean;
}

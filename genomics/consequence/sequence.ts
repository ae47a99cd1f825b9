import { type Genome, UNKNOWN_BASE } from '../reference/genome.js';
import { BoundedCache } from './bounded-cache.js';
import { reverseComplementBytes, translateCodon } from './genetic-code.js';
import { cdnaLength, type CodingRegion, type Transcript } from './transcript.js';

const CACHED_TRANSCRIPTS = 1024;
/** SELENOP has ten selenocysteines. More stops than that mean a broken model. */
const MAX_SELENOCYSTEINES = 10;

/** A stretch of the spliced transcript, read from the genome. What the genome lacks is `N`. */
export function cdnaBases(genome: Genome, transcript: Transcript, from: number, to: number): string {
  const { contig, strand } = transcript;
  const bases = Buffer.alloc(Math.max(0, to - from + 1), UNKNOWN_BASE);
  for (const { start, end, cdnaStart } of transcript.blocks) {
    const first = Math.max(from, cdnaStart) - cdnaStart;
    const last = Math.min(to - cdnaStart, end - start);
    if (first > last) continue;
    const piece =
      strand === 1
        ? genome.bytes(contig, start + first, start + last)
        : reverseComplementBytes(genome.bytes(contig, end - last, end - first));
    bases.set(piece, cdnaStart + first - from);
  }
  return bases.toString('latin1');
}

/** The bases and residues of a coding transcript. Unknown bases are `N`, and their residues `X`. */
export class TranscriptSequence {
  readonly cdna: string;
  /** From the first codon, padded where it is incomplete, to the end of the transcript. */
  readonly frame: string;
  /** How much of `frame` is the CDS, with its stop codon. */
  readonly cdsLength: number;
  readonly mitochondrial: boolean;
  private translation: string | null = null;

  constructor(
    genome: Genome,
    readonly transcript: Transcript,
    readonly region: CodingRegion,
  ) {
    this.cdna = cdnaBases(genome, transcript, 1, cdnaLength(transcript));
    this.frame = 'N'.repeat(region.missingBases) + this.cdna.slice(region.cdnaStart - 1);
    this.cdsLength = region.missingBases + region.cdnaEnd - region.cdnaStart + 1;
    this.mitochondrial = transcript.contig.mitochondrial;
  }

  /** One letter for every whole codon of the CDS, the stop included. */
  get residues(): string {
    return (this.translation ??= this.translateCds());
  }

  /** Without its stop. */
  get protein(): string {
    return this.residues.endsWith('*') ? this.residues.slice(0, -1) : this.residues;
  }

  /** A ribosome starts at ATG or at a codon one base from it. A model that begins otherwise has no start to lose. */
  get hasStart(): boolean {
    return !this.region.startIncomplete && /^(?:[ACGT]TG|A[ACGT]G|AT[ACGT])/.test(this.frame);
  }

  private translateCds(): string {
    const { frame, transcript, mitochondrial } = this;
    const residues = Buffer.allocUnsafe(Math.floor(this.cdsLength / 3));
    const innerStops: number[] = [];
    for (let index = 0; index < residues.length; index++) {
      const residue = translateCodon(frame, index * 3, mitochondrial);
      residues[index] = residue.charCodeAt(0);
      if (residue === '*' && index < residues.length - 1) innerStops.push(index);
    }
    // Most GFF3 files do not mark selenocysteine, but a sound CDS reads through TGA for no other reason.
    const readsSelenocysteine =
      transcript.biotype === 'protein_coding' &&
      innerStops.length <= MAX_SELENOCYSTEINES &&
      innerStops.every((index) => frame.startsWith('TGA', index * 3));
    if (readsSelenocysteine) for (const index of innerStops) residues.write('U', index);
    // Whatever the start codon, the first residue is methionine.
    if (this.hasStart) residues.write('M');
    for (const [codon, residue] of Object.entries(transcript.recodedResidues ?? {})) {
      if (Number(codon) >= 1 && Number(codon) <= residues.length) residues.write(residue, Number(codon) - 1);
    }
    return residues.toString('latin1');
  }
}

export class TranscriptSequences {
  private readonly cache: BoundedCache<Transcript, TranscriptSequence>;

  constructor(genome: Genome) {
    this.cache = new BoundedCache(
      CACHED_TRANSCRIPTS,
      (transcript) => new TranscriptSequence(genome, transcript, transcript.cds!),
    );
  }

  /** Null for a transcript without a CDS, or one whose sequence the genome is known not to give. */
  of(transcript: Transcript): TranscriptSequence | null {
    return transcript.cds === null || transcript.unalignedDifference ? null : this.cache.get(transcript);
  }
}

import type { Contig, Genome } from '../reference/genome.js';
import type { Allele } from '../reference/allele.js';
import { reverseComplement } from './genetic-code.js';

/** Bases `start` to `end` of the genome become `alt`. An insertion has `start = end + 1`. */
export interface Replacement {
  readonly start: number;
  readonly end: number;
  readonly alt: string;
}

/** A change as HGVS names it along one strand: moved as far 3' as it goes. */
export interface NamedChange extends Replacement {
  /** The lowest and highest genomic position that the name cites. */
  readonly low: number;
  readonly high: number;
  /** What follows the position: `C>T`, `del`, `dup`, `insAC`, `delinsT`, `inv`. */
  readonly edit: string;
}

/** A normalised allele without its anchor base. All the transcripts that it touches share one. */
export class GenomicChange implements Replacement {
  readonly contig: Contig;
  readonly start: number;
  readonly end: number;
  readonly ref: string;
  readonly alt: string;
  private forward: NamedChange | null = null;
  private reverse: NamedChange | null = null;

  constructor(
    private readonly genome: Genome,
    { contig, pos, ref, alt }: Allele,
    readonly hasSequence: boolean,
  ) {
    if (ref.length !== alt.length && (ref.length === 1 || alt.length === 1)) {
      if (ref[0] === alt[0]) [pos, ref, alt] = [pos + 1, ref.slice(1), alt.slice(1)];
      else if (ref.at(-1) === alt.at(-1)) [ref, alt] = [ref.slice(0, -1), alt.slice(0, -1)];
    }
    this.contig = contig;
    this.start = pos;
    this.end = pos + ref.length - 1;
    this.ref = ref;
    this.alt = alt;
  }

  /** Null for an insertion or deletion where there is no sequence to move it along. */
  namedAlong(strand: 1 | -1): NamedChange | null {
    if (!this.hasSequence && (this.ref === '' || this.alt === '')) return null;
    return strand === 1 ? (this.forward ??= this.name(1)) : (this.reverse ??= this.name(-1));
  }

  /** The same insertion at the other end of the repeat that it lies in. Null where it has only one place. */
  rightAligned(): GenomicChange | null {
    const named = this.ref === '' ? this.namedAlong(1) : null;
    if (!named || named.start === this.start) return null;
    const { genome, contig } = this;
    const moved = new GenomicChange(genome, { contig, pos: named.start, ref: '', alt: named.alt }, true);
    moved.forward = named;
    moved.reverse = this.namedAlong(-1);
    return moved;
  }

  private name(strand: 1 | -1): NamedChange {
    const { start, end, ref, alt } = this;
    if (ref === '' || alt === '') return this.nameIndel(strand);
    let edit: string;
    if (ref.length === 1 && alt.length === 1) edit = substitution(ref, alt, strand);
    else if (ref.length === alt.length && alt === reverseComplement(ref)) edit = 'inv';
    else edit = `delins${onStrand(alt, strand)}`;
    return { start, end, alt, low: start, high: end, edit };
  }

  private nameIndel(strand: 1 | -1): NamedChange {
    const { genome, contig } = this;
    const unit = this.ref || this.alt;
    // Being left-aligned, it is already as far 3' as the minus strand allows.
    let shift = 0;
    if (strand === 1) {
      while (
        this.end + shift < contig.length &&
        genome.baseAt(contig, this.end + 1 + shift) === unit.charCodeAt(shift % unit.length)
      ) {
        shift++;
      }
    }
    const [start, end] = [this.start + shift, this.end + shift];
    if (this.alt === '') return { start, end, alt: '', low: start, high: end, edit: 'del' };

    const turn = shift % unit.length;
    const alt = unit.slice(turn) + unit.slice(0, turn);
    const low = strand === 1 ? start - alt.length : start;
    const high = low + alt.length - 1;
    if (genome.bases(contig, low, high) === alt) return { start, end, alt, low, high, edit: 'dup' };
    return { start, end, alt, low: end, high: start, edit: `ins${onStrand(alt, strand)}` };
  }
}

export function onStrand(bases: string, strand: number): string {
  return strand === 1 ? bases : reverseComplement(bases);
}

const substitutionTexts: (string | undefined)[] = new Array(2 * 32 * 32);

/** Most alleles are one of a dozen substitutions, so their texts are made once. */
function substitution(ref: string, alt: string, strand: number): string {
  const key = (strand === 1 ? 1024 : 0) + (ref.charCodeAt(0) & 31) * 32 + (alt.charCodeAt(0) & 31);
  return (substitutionTexts[key] ??= [onStrand(ref, strand), onStrand(alt, strand)].join('>'));
}

/** With `start = end + 1`, an insertion overlaps a range only if both its flanks lie in it. */
export function overlaps(start: number, end: number, rangeStart: number, rangeEnd: number): boolean {
  return end >= rangeStart && start <= rangeEnd;
}

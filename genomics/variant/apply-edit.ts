import { Problem } from '../../common/problem.js';
import { reverseComplement } from '../consequence/genetic-code.js';
import type { Contig, Genome } from '../reference/genome.js';
import { withCandidates } from './candidates.js';
import { type Edit, excerpt, invalidVariant, type LocatedEdit } from './hgvs/name.js';
import { type Allele, normalizeAllele } from '../reference/allele.js';

export const MAX_ALLELE_LENGTH = 100_000;

/** A stretch of the genome as a name sees it: on the minus strand `first` is the higher position. */
export interface Placement {
  contig: Contig;
  strand: 1 | -1;
  first: number;
  last: number;
}

/** The reference bases of a stretch, in the name's direction. Refuses where they are not known. */
export function basesAt(genome: Genome, { contig, strand, first, last }: Placement): string {
  const [start, end] = strand === 1 ? [first, last] : [last, first];
  if (start < 1 || end > contig.length) {
    throw invalidVariant(
      `Position ${start < 1 ? start : end} is outside ${contig.name} (1 to ${contig.length}).`,
    );
  }
  if (end - start >= MAX_ALLELE_LENGTH) throw tooLong();
  if (!genome.hasSequence(contig, start, end)) {
    throw new Problem(
      'no_sequence',
      `The installed reference has no sequence at ${contig.name}:${start}. Install a bundle that covers it.`,
    );
  }
  const bases = genome.bases(contig, start, end);
  return strand === 1 ? bases : reverseComplement(bases);
}

/** How far an edit with one written position reaches past it: older names give only the start, as in `68delAG`. */
export function impliedReach({ end, edit }: LocatedEdit): number {
  return end === null && 'stated' in edit && typeof edit.stated === 'string' ? edit.stated.length - 1 : 0;
}

/** The normalised allele that an edit makes of a stretch, once the bases that it states have been checked. */
export function applyEdit(genome: Genome, place: Placement, edit: Edit): Allele {
  if ((place.last - place.first) * place.strand < 0) throw invalidVariant('The range ends before it starts.');
  const present = basesAt(genome, place);
  if (edit.kind === 'insert') return applyInsertion(genome, place, present, edit.inserted);
  if (edit.kind === 'repeat') return applyRepeat(genome, place, edit.unit || present, edit.copies);

  const { stated } = edit;
  const statedLength = typeof stated === 'string' ? stated.length : (stated ?? present.length);
  if (statedLength !== present.length) {
    throw invalidVariant(`The name states ${statedLength} bases, but its positions span ${present.length}.`);
  }
  if (typeof stated === 'string' && stated !== present) throw refMismatch(place, stated, present);
  if (edit.kind === 'replace') return replace(genome, place, present, edit.inserted);
  if (edit.kind === 'duplicate') return replace(genome, place, present, present + present);
  return replace(genome, place, present, edit.kind === 'invert' ? reverseComplement(present) : present);
}

function applyInsertion(genome: Genome, place: Placement, flanks: string, inserted: string): Allele {
  const sides = [flanks[0] + inserted + flanks.slice(1), inserted + flanks, flanks + inserted];
  const [afterFirst, ...others] = sides.map((bases) => replace(genome, place, flanks, bases));
  if (flanks.length === 2) return afterFirst;
  if (flanks.length > 2)
    throw invalidVariant('An insertion lies between two adjacent positions, as in 76_77insT.');
  throw withCandidates('An insertion needs both of its flanking positions, as in 76_77insT.', others);
}

/** `12CAG[5]`: the whole run of the unit that starts here becomes so many copies. */
function applyRepeat(genome: Genome, place: Placement, unit: string, copies: number): Allele {
  if (unit.length * copies > MAX_ALLELE_LENGTH) throw tooLong();
  const { first, strand } = place;
  const stretch = (from: number, count: number): Placement => ({
    ...place,
    first: first + from * unit.length * strand,
    last: first + ((from + count) * unit.length - 1) * strand,
  });
  let present = 0;
  while (basesAt(genome, stretch(present, 1)) === unit) present++;
  if (present === 0) throw refMismatch(place, unit, basesAt(genome, stretch(0, 1)));
  const run = stretch(0, present);
  const coversRun = [first, stretch(0, 1).last, run.last].includes(place.last);
  if (!coversRun || basesAt(genome, stretch(-1, 1)) === unit) {
    throw invalidVariant(
      `The positions are not those of the whole ${excerpt(unit)} repeat. Write it as del or dup.`,
    );
  }
  return replace(genome, run, unit.repeat(present), unit.repeat(copies));
}

function replace(
  genome: Genome,
  { contig, strand, first, last }: Placement,
  from: string,
  to: string,
): Allele {
  if (from === to) throw invalidVariant('This is the reference sequence itself, so there is no variant.');
  const [ref, alt] = strand === 1 ? [from, to] : [reverseComplement(from), reverseComplement(to)];
  return normalizeAllele(genome, { contig, pos: Math.min(first, last), ref, alt });
}

function refMismatch({ contig, first, strand }: Placement, stated: string, present: string): Problem {
  const where = `${contig.name}:${first}${strand === 1 ? '' : ', read on the minus strand,'}`;
  return new Problem(
    'ref_mismatch',
    `The reference at ${where} has ${excerpt(present)}, not ${excerpt(stated)}.`,
  );
}

function tooLong(): Problem {
  return new Problem(
    'unsupported_variant',
    `The variant is longer than ${MAX_ALLELE_LENGTH} bases. Upload it in a VCF with sv_annotation.`,
  );
}

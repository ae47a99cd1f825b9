import type { Genome } from '../../reference/genome.js';
import { excerpt, invalidVariant } from '../../variant/hgvs/name.js';
import type { NamedEvent } from '../../variant/structural-names/event.js';
import { isMissing, parsePosition } from './cells.js';
import type { Role } from './headers.js';
import { basesOf, requireContigName, type Site } from './site.js';

const TYPES: [RegExp, string][] = [
  [/^((het|hom)\w* )?(del|deletion|(copy number |cn )?loss)$/, 'DEL'],
  [/^(dup tandem|tandem dup(lication)?)$/, 'DUP:TANDEM'],
  [/^(dup|duplication|amp|amplification|(copy number |cn )?gain)$/, 'DUP'],
  [/^(inv|inversion)$/, 'INV'],
  [/^(ins|insertion)$/, 'INS'],
  [/^(cnv|copy number varia(nt|tion))$/, 'CNV'],
  [/^((cn ?|copy neutral )?loh|roh|aoh|(loss|absence) of heterozygosity)$/, 'LOH'],
  [/^(cpx|complex (sv|rearrangement))$/, 'CPX'],
  [/^(bnd|tra|ctx|breakend|translocation)$/, 'BND'],
];

/** The symbolic allele that a word such as `DEL`, `loss` or `Tandem duplication` stands for. */
export function structuralType(cell: string): string | null {
  const words = cell
    .toLowerCase()
    .replace(/[^a-z]+/g, ' ')
    .trim();
  return TYPES.find(([pattern]) => pattern.test(words))?.[1] ?? null;
}

export interface WrittenEvent {
  chrom: string;
  /** The first base affected; for an insertion or a breakend, the base beside it. */
  start: number;
  end: number | null;
  type: string;
}

export function isPoint(type: string): boolean {
  return type === 'INS' || type === 'BND';
}

/** A row that gives a place and a kind of event, and no alleles. */
export function structuralSite(
  genome: Genome | null,
  { chrom, start, end, type }: WrittenEvent,
  cell: (role: Role) => string,
): Site {
  requireContigName(chrom);
  const info = structuralInfo(cell);
  if (type === 'BND') {
    const matePos = isMissing(cell('mate_pos')) ? end : parsePosition(cell('mate_pos'));
    if (isMissing(cell('mate_chrom')) || matePos === null)
      throw invalidVariant('A translocation needs its other end. Add the columns chr2 and pos2.');
    info.push(`POS2=${matePos}`);
  } else if (type !== 'INS' && (end === null ? isMissing(cell('sv_length')) : end < start)) {
    throw invalidVariant(`A ${type} needs an end that is not before its start.`);
  }
  const pos = isPoint(type) ? start : Math.max(1, start - 1);
  const ref = basesOf(genome, chrom, pos, pos) ?? 'N';
  return {
    chrom,
    pos,
    ref,
    alt: `<${type}>`,
    end: isPoint(type) ? undefined : (end ?? undefined),
    info,
    warnings: [],
  };
}

export function namedEventSite(genome: Genome | null, event: NamedEvent): Site {
  const { start, end, outerStart, outerEnd, copyNumber, warnings } = event;
  const info = [
    'IMPRECISE',
    ...(outerStart === null ? [] : [`CIPOS=${outerStart - start},0`]),
    ...(outerEnd === null ? [] : [`CIEND=0,${outerEnd - end}`]),
    ...(copyNumber === null ? [] : [`CN=${copyNumber}`]),
  ];
  return { ...structuralSite(genome, event, () => ''), info, warnings };
}

/** The second contig, the length and the copy number of a symbolic allele, as INFO entries. */
export function structuralInfo(cell: (role: Role) => string): string[] {
  const [length, copies] = [cell('sv_length').replace(/^-(?=\d)/, ''), cell('copy_number').replace(',', '.')];
  if (!isMissing(copies) && !/^\d+(\.\d+)?$/.test(copies))
    throw invalidVariant(`"${excerpt(copies)}" is not a copy number.`);
  const mateChrom = cell('mate_chrom');
  if (!isMissing(mateChrom)) requireContigName(mateChrom);
  return [
    ...(isMissing(mateChrom) ? [] : [`CHR2=${mateChrom}`]),
    ...(isMissing(length) || Number(length) === 0 ? [] : [`SVLEN=${parsePosition(length)}`]),
    ...(isMissing(copies) ? [] : [`CN=${copies}`]),
  ];
}

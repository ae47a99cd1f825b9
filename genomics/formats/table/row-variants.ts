import { type Assembly, otherAssembly } from '../../../common/assembly.js';
import { Problem, type ProblemCode } from '../../../common/problem.js';
import { knownChromosome } from '../../reference/assemblies.js';
import type { Bundle } from '../../reference/bundle.js';
import { assemblyInText } from '../../variant/assembly-names.js';
import { coordinatesOf, needsReference } from '../../variant/candidates.js';
import { excerpt, invalidVariant } from '../../variant/hgvs/name.js';
import { refuseUnmarkedName } from '../../variant/legacy-numbering.js';
import { resolveName } from '../../variant/resolve.js';
import { isStructuralName, resolveStructuralName } from '../../variant/structural-names/resolve.js';
import { type Coordinates, isRsid, parseJoinedCoordinates, parseSpdi } from '../../variant/variant-data.js';
import { writtenCoordinates } from '../../variant/written-coordinates.js';
import { STRUCTURAL_TYPES } from '../vcf/structural/call.js';
import { isMissing, parsePosition, plainText, splitLocation } from './cells.js';
import type { Role } from './headers.js';
import { cellOf, type Layout, type NameColumn, nameKind } from './layout.js';
import { siteOfRsid } from './rsid-site.js';
import { type Site, toSite, type WrittenSite } from './site.js';
import {
  isPoint,
  namedEventSite,
  structuralInfo,
  structuralSite,
  structuralType,
} from './structural-site.js';

type Place = Pick<WrittenSite, 'chrom' | 'start' | 'end'>;

/** After these a row's next name may be tried: they say that data is missing, not that the name is wrong. */
const MISSING_DATA: ProblemCode[] = [
  'reference_not_installed',
  'no_sequence',
  'unknown_transcript',
  'unknown_contig',
  'assembly_mismatch',
];
/** 25 and 26 are left alone, since programs disagree on them. */
const NUMBERED_SEX_CHROMOSOMES = new Map([
  ['23', 'X'],
  ['24', 'Y'],
  ['chr23', 'chrX'],
  ['chr24', 'chrY'],
]);
const SEX_CHROMOSOME_NUMBERED = {
  code: 'sex_chromosome_numbered',
  message: 'Chromosome 23 was read as X, and 24 as Y.',
};
const START_FROM_ONE = {
  code: 'start_counted_from_one',
  message:
    "A structural variant's start was read as its first base, counted from 1. For BED's starts, name the column chromStart.",
};
const NO_ALLELE = /^(|-|0|\.|NA?)$/;
const OLDER_BUILD = /^((NCBI|GRCh|b)? ?3[3-6]|hg1[5-8])\b|^(GRCm|mm\d|T2T|CHM13|hs1$)/i;

/** Reads each row's variant from its coordinates, or else from the most exact name that it has. */
export class RowVariants {
  /** The columns of names that gave at least one row its variant. */
  readonly namesUsed = new Set<NameColumn>();

  constructor(
    private readonly layout: Layout,
    private readonly assembly: Assembly,
    private readonly bundle: Bundle | null,
  ) {}

  /** Throws a `Problem` where the row has no variant. */
  read(cells: string[]): Site {
    const cell = (role: Role) => cellOf(this.layout, cells, role);
    if (this.layout.hasCoordinates && !isMissing(cell('pos') || cell('location'))) {
      this.requireBuild(cells, this.layout.assembly);
      return this.fromCoordinates(cell);
    }
    let firstProblem: Problem | null = null;
    for (const column of this.layout.names) {
      const name = plainText(cells[column.index]);
      // An rsID may stand for another allele than the exact name that failed.
      if (isMissing(name) || (firstProblem && column.kind === 'rsid')) continue;
      try {
        const site = this.fromName(name, column, cells);
        this.namesUsed.add(column);
        return site;
      } catch (error) {
        if (!(error instanceof Problem) || !MISSING_DATA.includes(error.code)) throw error;
        firstProblem ??= error;
      }
    }
    throw firstProblem ?? invalidVariant('The row gives no position and no name of a variant.');
  }

  private requireBuild(cells: string[], ofHeader: Assembly | null): void {
    const build = cellOf(this.layout, cells, 'build');
    const named =
      ofHeader ?? assemblyInText(build) ?? (OLDER_BUILD.test(build) ? excerpt(build) : this.assembly);
    if (named === this.assembly) return;
    throw new Problem(
      'assembly_mismatch',
      `The row is on ${named}, not ${this.assembly}. Send it apart, on its own assembly.`,
    );
  }

  private fromCoordinates(cell: (role: Role) => string): Site {
    const [named, startText, endText] = splitLocation(cell('location')) ?? [
      cell('chrom')
        .replace(/^(\d+)[.,]0+$/, '$1')
        .replace(/^chr(?:omosome)? /i, 'chr'),
      cell('pos') || cell('location'),
      cell('end'),
    ];
    const sexChromosome = this.bundle?.genome.contig(named) ? undefined : NUMBERED_SEX_CHROMOSOMES.get(named);
    // BED's first base is 0, which is no position.
    const fromZero = this.layout.counting === 'from_zero';
    const start = fromZero && startText === '0' ? 1 : parsePosition(startText) + Number(fromZero);
    const end = isMissing(endText) ? null : parsePosition(endText);
    const site = this.siteAt({ chrom: sexChromosome ?? named, start, end }, cell);
    return sexChromosome ? { ...site, warnings: [...site.warnings, SEX_CHROMOSOME_NUMBERED] } : site;
  }

  private siteAt(place: Place, cell: (role: Role) => string): Site {
    const { start, end } = place;
    const [ref, secondAllele, firstAllele] = (['ref', 'alt', 'first_allele'] as const).map((role) =>
      cell(role).toUpperCase().replaceAll(' ', ''),
    );
    // A MAF gives both of the tumour's alleles, and the second is not always the changed one.
    const alt =
      (secondAllele === ref || secondAllele === '') && firstAllele !== '' ? firstAllele : secondAllele;
    const type = spellsAllele(ref, alt) ? null : this.typeOf(alt, cell);
    if (type !== null) return this.eventAt(place, type, cell);
    if (ref === 'NA' || alt === 'NA') throw invalidVariant('An allele is missing (NA).');
    const replacesAll = /^[ACGT]+$/.test(ref) && (alt === '-' || (alt.length === ref.length && alt !== '*'));
    if (replacesAll && end === start + ref.length) {
      const detail = `${excerpt(ref)} cannot run from ${start} to ${end}: the start seems to count from 0. Count from 1, as VCF does.`;
      throw new Problem('ambiguous_variant', detail);
    }
    // ANNOVAR writes 0 for a reference allele that it leaves out.
    const refLeftOut = ref === '0' || this.layout.columns.ref === undefined;
    const site = toSite(this.bundle?.genome ?? null, { ...place, ref: refLeftOut ? null : ref, alt });
    return site.alt.startsWith('<') ? { ...site, info: structuralInfo(cell) } : site;
  }

  /** The kind of event of a row that spells no alleles. */
  private typeOf(alt: string, cell: (role: Role) => string): string | null {
    const word = cell('sv_type');
    const type = structuralType(alt) ?? structuralType(word);
    if (type !== null) return type;
    if (isMissing(word) && !isMissing(cell('copy_number'))) return 'CNV';
    if (this.layout.columns.alt !== undefined) return null;
    throw invalidVariant(`"${excerpt(word)}" is none of ${STRUCTURAL_TYPES.join(', ')}.`);
  }

  private eventAt(place: Place, type: string, cell: (role: Role) => string): Site {
    const { counting } = this.layout;
    const start = place.start + Number(counting === 'vcf' && !isPoint(type));
    const site = structuralSite(this.bundle?.genome ?? null, { ...place, start, type }, cell);
    const isInDoubt = counting === 'from_one' && this.layout.columns.pos !== undefined && !isPoint(type);
    return isInDoubt ? { ...site, warnings: [START_FROM_ONE] } : site;
  }

  private fromName(text: string, column: NameColumn, cells: string[]): Site {
    const joined = parseSpdi(text) ? null : parseJoinedCoordinates(text);
    if (joined && this.bundle) refuseUnmarkedName(this.bundle, text);
    if (joined || /^(chr)?\w\w?:g\./i.test(text)) this.requireBuild(cells, column.assembly);
    if (joined) return this.fromWritten(joined);
    const name = nameKind(text) === 'change' ? `${this.subjectOf(cells)}:${text}` : text;
    if (isStructuralName(name))
      return namedEventSite(
        this.bundle?.genome ?? null,
        resolveStructuralName(this.bundle, this.assembly, name),
      );
    try {
      return this.resolve(name, cells);
    } catch (error) {
      const lacksSequence =
        error instanceof Problem && ['no_sequence', 'reference_not_installed'].includes(error.code);
      const written = lacksSequence ? writtenCoordinates(name) : null;
      if (!written) throw error;
      return this.fromWritten(written);
    }
  }

  private subjectOf(cells: string[]): string {
    const transcript = cellOf(this.layout, cells, 'transcript');
    return isMissing(transcript) ? cellOf(this.layout, cells, 'gene') : transcript;
  }

  private resolve(name: string, cells: string[]): Site {
    if (!this.bundle) throw needsReference(name, this.assembly);
    if (isRsid(name)) return siteOfRsid(this.bundle, name, (role) => cellOf(this.layout, cells, role));
    const { allele, warnings } = resolveName(this.bundle, name);
    return { ...coordinatesOf(allele), warnings };
  }

  private fromWritten({ chrom: sequence, pos, ref, alt }: Coordinates): Site {
    const isAccession = /^[A-Z]{2}_/.test(sequence);
    const chrom = isAccession ? knownChromosome(this.assembly, sequence)?.name : sequence;
    if (chrom === undefined) {
      const other = otherAssembly(this.assembly);
      throw knownChromosome(other, sequence)
        ? new Problem('assembly_mismatch', `${sequence} belongs to ${other}, not ${this.assembly}.`)
        : new Problem('unknown_contig', `${sequence} is not a chromosome of ${this.assembly}.`);
    }
    const start = parsePosition(String(pos));
    const written = { chrom, start, end: ref === '' ? start - 1 : null, ref: ref || '-', alt: alt || '-' };
    return toSite(this.bundle?.genome ?? null, written);
  }
}

/** False where the cells are empty, or ALT is a word such as `deletion`. */
function spellsAllele(ref: string, alt: string): boolean {
  if (!NO_ALLELE.test(ref)) return true;
  if (alt === '-') return ref !== '-';
  return (
    alt.startsWith('<') || !(NO_ALLELE.test(alt) || (/^[A-Z_]+$/.test(alt) && structuralType(alt) !== null))
  );
}

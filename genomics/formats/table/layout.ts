import type { Assembly } from '../../../common/assembly.js';
import type { Warning } from '../../../common/warning.js';
import type { Genome } from '../../reference/genome.js';
import { attempt } from '../../variant/candidates.js';
import { parseHgvs } from '../../variant/hgvs/parse.js';
import { isStructuralName } from '../../variant/structural-names/resolve.js';
import { isRsid, parseJoinedCoordinates, parseSpdi } from '../../variant/variant-data.js';
import { isMissing, plainText, splitLocation } from './cells.js';
import { assemblyOfHeader, columnsByRole, countsFromZero, isVcfPosition, type Role } from './headers.js';
import { choosePosition } from './position-column.js';
import { ARRAY_GENOTYPE } from './rsid-site.js';
import { structuralType } from './structural-site.js';

/** From the most to the least exact. `change` is an HGVS name whose transcript or gene has a column of its own. */
const NAME_KINDS = ['spdi', 'coordinates', 'hgvs_g', 'hgvs', 'change', 'structural', 'rsid'] as const;
const PLACE_ROLES = ['chrom', 'pos', 'end', 'location', 'ref', 'alt', 'first_allele'] as const;
const OTHER_ROLES =
  'build id qual filter gene transcript sample genotype depth ref_count alt_count sv_length copy_number mate_chrom mate_pos allele_1 allele_2'.split(
    ' ',
  ) as Role[];
const JUDGED_CELLS = 20;

export type NameKind = (typeof NAME_KINDS)[number];

export interface NameColumn {
  index: number;
  kind: NameKind;
  assembly: Assembly | null;
}

/** Which column says what. */
export interface Layout {
  columns: Partial<Record<Role, number>>;
  /** The place and the alleles have columns of their own. */
  hasCoordinates: boolean;
  /** The assembly of all the positions, where their header or the file names one. */
  assembly: Assembly | null;
  /** The rows are one person's genotypes at rsIDs, as in the raw data of a consumer array. */
  isArrayExport: boolean;
  names: NameColumn[];
  /** What the position column counts: a variant's first base from 1 or from 0, or VCF's POS. */
  counting: 'from_one' | 'from_zero' | 'vcf';
  warnings: Warning[];
}

/** Columns of coordinates are known by their headers, and columns of names by what `rows` hold. */
export function findLayout(
  headers: string[],
  rows: string[][],
  assembly: Assembly,
  genome: Genome | null,
): Layout {
  const candidates = columnsByRole(headers);
  const fitness = (named: Assembly | null) => (named === assembly ? 0 : named === null ? 1 : 2);
  const best = (role: Role) => candidates(role).toSorted((a, b) => fitness(a.assembly) - fitness(b.assembly));
  const values = (index: number) =>
    rows
      .map((cells) => plainText(cells[index] ?? ''))
      .filter((cell) => !isMissing(cell))
      .slice(0, JUDGED_CELLS);
  const isLocation = ({ index }: { index: number }) =>
    values(index).some((cell) => splitLocation(cell) !== null);

  const columns: Layout['columns'] = {};
  for (const role of [...PLACE_ROLES, ...OTHER_ROLES]) columns[role] = best(role)[0]?.index;
  const positions = columns.chrom === undefined ? [] : best('pos').filter((column) => !isLocation(column));
  const rivals = positions.filter((column) => column.assembly === positions[0].assembly);
  const { pos, warnings } = choosePosition(rivals, columns, headers, rows, genome);
  columns.sv_type = best('sv_type').find(({ index }) => values(index).some(structuralType))?.index;
  columns.array_genotype = best('array_genotype').find(({ index }) =>
    values(index).some((cell) => ARRAY_GENOTYPE.test(cell)),
  )?.index;
  const location = pos ? undefined : best('location').find(isLocation);
  Object.assign(columns, { pos: pos?.index, location: location?.index }, pos ? {} : { chrom: undefined });

  const names = headers
    .flatMap((header, index): NameColumn[] => {
      const kind = commonKind(values(index));
      const usable = kind && (kind !== 'change' || (columns.transcript ?? columns.gene) !== undefined);
      return usable ? [{ index, kind, assembly: assemblyOfHeader(header) }] : [];
    })
    .sort((a, b) => rank(a) - rank(b) || fitness(a.assembly) - fitness(b.assembly));
  // VEP gives a location and one allele. REF then comes from the genome.
  const hasAlleles =
    columns.alt !== undefined && (location !== undefined || (pos !== undefined && columns.ref !== undefined));
  const hasIntervals =
    (columns.sv_type ?? columns.copy_number) !== undefined &&
    (location !== undefined || (pos !== undefined && (columns.end ?? columns.sv_length) !== undefined));
  // A name gives the exact allele, which an interval and a word such as "deletion" do not.
  const hasCoordinates =
    hasAlleles || (hasIntervals && names.every(({ kind }) => kind === 'rsid' || kind === 'structural'));
  const posHeader = pos ? headers[pos.index] : '';
  if (names.length === 0 && !hasCoordinates) {
    names.push(
      ...best('name')
        .slice(0, 1)
        .map((column) => ({ ...column, kind: 'hgvs' as const })),
    );
  }
  // PLINK's and association studies' two alleles always differ, and a person's often do not.
  const [first, second] = [columns.allele_1 ?? -1, columns.allele_2 ?? -1];
  const hasGenotypes =
    columns.genotype !== undefined ||
    columns.array_genotype !== undefined ||
    rows.some((cells) => /^[ACGTDI]$/.test(cells[first]) && cells[first] === cells[second]);
  return {
    columns,
    hasCoordinates,
    isArrayExport:
      !hasCoordinates && hasGenotypes && columns.sample === undefined && names[0]?.kind === 'rsid',
    assembly: hasCoordinates ? (pos ?? location)!.assembly : (names[0]?.assembly ?? null),
    names,
    counting: countsFromZero(posHeader) ? 'from_zero' : isVcfPosition(posHeader) ? 'vcf' : 'from_one',
    warnings: hasCoordinates ? warnings : [],
  };
}

function rank({ kind }: NameColumn): number {
  return NAME_KINDS.indexOf(kind);
}

export function nameKind(cell: string): NameKind | null {
  if (isRsid(cell)) return 'rsid';
  if (parseSpdi(cell)) return 'spdi';
  if (parseJoinedCoordinates(cell)) return 'coordinates';
  if (/^[cn]\.[-*(\dACGT]/.test(cell)) return 'change';
  if (isStructuralName(cell)) return 'structural';
  const [name] = /\b[cgmn]\./.test(cell) ? attempt(() => parseHgvs(cell)) : [];
  if (!name || name.system === 'p') return null;
  return name.system === 'g' || name.system === 'm' ? 'hgvs_g' : 'hgvs';
}

/** The least exact kind in a column that holds names for the most part. */
function commonKind(cells: string[]): NameKind | null {
  const kinds = cells.map(nameKind).filter((kind) => kind !== null);
  if (kinds.length * 2 < cells.length) return null;
  return NAME_KINDS.findLast((kind) => kinds.includes(kind)) ?? null;
}

/** A role's cell, ready to be parsed; empty where the table has no such column. */
export function cellOf({ columns }: Layout, cells: string[], role: Role): string {
  const index = columns[role];
  return index === undefined ? '' : plainText(cells[index]);
}

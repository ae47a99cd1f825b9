import type { Warning } from '../../../common/warning.js';
import type { Genome } from '../../reference/genome.js';
import { plainDigits, plainText } from './cells.js';
import type { Column, Role } from './headers.js';

/**
 * Of several columns that could hold the position, the one at which the most reference alleles are the
 * genome's. `Position` beside `Start` may be a place in the cDNA, or that of another spelling of the allele.
 */
export function choosePosition(
  rivals: Column[],
  columns: Partial<Record<Role, number>>,
  headers: string[],
  rows: string[][],
  genome: Genome | null,
): { pos: Column | undefined; warnings: Warning[] } {
  if (rivals.length < 2) return { pos: rivals[0], warnings: [] };
  const text = (cells: string[], index = -1) => plainText(cells[index] ?? '');
  const place = (cells: string[], { index }: Column) => Number(plainDigits(text(cells, index)));
  const fits = (cells: string[], column: Column): boolean => {
    const contig = genome?.contig(text(cells, columns.chrom));
    const [start, ref] = [place(cells, column), text(cells, columns.ref).toUpperCase()];
    if (!contig || !/^[ACGT]+$/.test(ref) || !(start >= 1 && start <= contig.length)) return false;
    return genome!.bases(contig, start, start + ref.length - 1) === ref;
  };
  const [first, ...others] = rivals
    .map((column) => ({ column, matches: rows.filter((cells) => fits(cells, column)).length }))
    .sort((a, b) => b.matches - a.matches);
  const asLikely = others.find(
    ({ column, matches }) =>
      matches === first.matches &&
      rows.some((cells) => Math.abs(place(cells, column) - place(cells, first.column)) > 1),
  );
  if (!asLikely) return { pos: first.column, warnings: [] };
  const [used, other] = [first, asLikely].map(({ column }) => headers[column.index]);
  const message = `"${used}" and "${other}" could both be the position, and they differ. "${used}" was used. If that is wrong, rename it.`;
  return { pos: first.column, warnings: [{ code: 'ambiguous_columns', message }] };
}

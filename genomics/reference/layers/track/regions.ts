import { Problem } from '../../../../common/problem.js';
import { readBed } from '../../../formats/bed/reader.js';
import type { Allele } from '../../allele.js';
import type { BuildContext, OpenContext, SourceReport } from '../../layer.js';
import { TableWriter } from '../../table/table-writer.js';
import { Table } from '../../table/table.js';
import { PRESENT } from './variants.js';

/** A region is stored once in each window that it touches, keyed by the window's number. */
const WINDOW_SHIFT = 14;
const COLUMN = { start: 0, end: 1 };
const NAME_COLUMN = 0;
const SHAPE = { numberColumns: 2, textColumns: 1, blockRows: 2048 };

export async function buildRegionTrack(
  { directory, genome, sources: [source], signal }: BuildContext,
  fields: readonly string[],
): Promise<SourceReport[]> {
  if (fields.length > 0)
    throw new Problem(
      'invalid_reference_source',
      `${source.name} is no VCF, so it has no INFO fields. Name none.`,
    );
  const table = new TableWriter(directory, SHAPE);
  const report = { release: null, records: 0, skipped: { unknown_contig: 0 } };
  for await (const { chrom, start, end, name } of readBed(source)) {
    const contig = genome.contig(chrom);
    if (contig === null) {
      report.skipped.unknown_contig++;
      continue;
    }
    const last = Math.min(end, contig.length);
    for (let window = Math.min(start, last) >> WINDOW_SHIFT; window <= last >> WINDOW_SHIFT; window++) {
      table.add(contig.index, window);
      table.setNumber(COLUMN.start, Math.min(start, last + 1));
      table.setNumber(COLUMN.end, last);
      table.setText(NAME_COLUMN, name ?? PRESENT);
    }
    report.records++;
  }
  await table.finish(signal);
  return [report];
}

/** Gives the names of the regions that hold a changed base, or both neighbours of an insertion. */
export function openRegionTrack({ directory }: OpenContext): (allele: Allele) => string[] | null {
  const table = new Table(directory);
  return ({ contig, pos, ref, alt }) => {
    const first = ref.length !== alt.length && ref[0] === alt[0] ? pos + 1 : pos;
    const last = pos + ref.length - 1;
    const names = new Set<string>();
    for (const [block, row] of table.rows(contig.index, pos >> WINDOW_SHIFT, last >> WINDOW_SHIFT)) {
      if (block.number(COLUMN.start, row) <= last && block.number(COLUMN.end, row) >= first)
        names.add(block.text(NAME_COLUMN, row));
    }
    return names.size === 0 ? null : [[...names].join(',')];
  };
}

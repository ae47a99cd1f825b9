import { Problem } from '../../../../common/problem.js';
import type { VcfRecord } from '../../../formats/vcf/record.js';
import type { Allele } from '../../allele.js';
import { AlleleStore } from '../../alleles/allele-store.js';
import { buildAlleleTables } from '../../alleles/allele-writer.js';
import { InfoFields } from '../../alleles/info-fields.js';
import { found } from '../../alleles/lookup.js';
import { importVcf } from '../../alleles/vcf-source.js';
import type { BuildContext, OpenContext, SourceReport } from '../../layer.js';

/** The record's ID and then its fields, parted by tabs. */
const VALUES_COLUMN = 1;
const SHAPE = { numberColumns: 1, textColumns: 2, blockRows: 2048 };
/** Stands for a flag that is set, and for a match that has no ID. */
export const PRESENT = '1';

export function buildVariantTrack(context: BuildContext, fields: readonly string[]): Promise<SourceReport[]> {
  return buildAlleleTables(context, SHAPE, async (source, writer) => {
    const seen = new Set<string>();
    const header = await importVcf({
      source,
      genome: context.genome,
      writer,
      info: new InfoFields(),
      onAllele(record, altIndex) {
        const values = fields.map((field) => valueFor(record, field, altIndex));
        values.forEach((value, at) => value !== '' && seen.add(fields[at]));
        writer.table.setText(VALUES_COLUMN, [record.id ?? PRESENT, ...values].join('\t'));
      },
    });
    const missing = fields.filter((field) => !seen.has(field) && !header.info.has(field));
    if (missing.length > 0) {
      const known = [...header.info.keys()].join(', ') || 'none';
      throw new Problem(
        'invalid_reference_source',
        `${source.name} has no INFO field ${missing.join(', ')}. It declares: ${known}.`,
      );
    }
    return header.values('fileDate')[0] ?? null;
  });
}

function valueFor(record: VcfRecord, field: string, altIndex: number): string {
  const value = record.info(field);
  if (value === null) return '';
  const number = record.header.info.get(field)?.number;
  const own =
    number === 'A' || number === 'R'
      ? value.split(',')[altIndex + (number === 'R' ? 1 : 0)]
      : value || PRESENT;
  return own === undefined || own === '.' ? '' : own;
}

export function openVariantTrack(context: OpenContext): (allele: Allele) => (string | null)[] | null {
  const store = new AlleleStore(context, (block, row) =>
    block
      .text(VALUES_COLUMN, row)
      .split('\t')
      .map((value) => value || null),
  );
  return (allele) => found(store.lookup(allele));
}

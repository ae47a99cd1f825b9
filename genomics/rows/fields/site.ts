import { decodeExtra, ROW_KEY } from '../../formats/table/carrier.js';
import type { VcfRecord } from '../../formats/vcf/record.js';
import { formatAllele, isSequence, trimAllele } from '../allele-key.js';
import { always, computed, type Declared, fromRow, hidden } from '../field.js';
import type { RowFacts } from '../row-facts.js';

/** Other producers use the key ORIGIN for other things. */
const ORIGINS = ['likely_germline', 'possibly_germline', 'likely_somatic'];

const row = fromRow((facts) => facts);
const allele = fromRow((facts) => (facts.namesAllele ? facts : null));

function declaredInfo(record: VcfRecord, key: string): string | null {
  return record.header.info.has(key) ? record.info(key) : null;
}

function normalizedSpelling({ record, altIndex, small }: RowFacts): string | null {
  const { pos, ref } = record;
  const alt = record.alts[altIndex];
  if (!small && !(isSequence(ref) && isSequence(alt))) return null;
  const normal = small?.allele ?? trimAllele({ pos, ref, alt });
  return normal.pos === pos && normal.ref === ref && normal.alt === alt ? null : formatAllele(normal);
}

/** What the file itself says of an allele. */
export const SITE_FIELDS = {
  row_id: always(
    computed(
      (z) => z.int(),
      'Row',
      (cells) => (cells.job_row_id ?? cells.row_id) as number,
      {
        description: 'Names the row within its job. Rows count from 0 in the order of the VCF.',
      },
    ),
  ),
  ...hidden({
    record: always(row.long('Place of the record in the VCF, from 0', (facts) => facts.recordNumber)),
    alt_index: always(row.integer('Place of the allele in ALT, from 0', (facts) => facts.altIndex)),
    contig: allele.text('Contig, as all of its names are spelled', (facts) => facts.contig),
    normalized: allele.text('pos:ref:alt, where normalising changes it', normalizedSpelling),
  }),
  chrom: allele.text('Chromosome', ({ record }) => record.chrom, {
    description:
      'As the file spells it. Null, like `pos`, `ref` and `alt`, for a table row that names no allele.',
    exported: true,
  }),
  pos: allele.long('Position', ({ record }) => record.pos, { exported: true }),
  ref: allele.text('REF', ({ record }) => record.ref, { exported: true }),
  alt: allele.text('ALT', ({ record, altIndex }) => record.alts[altIndex], { exported: true }),
  id: row.text('ID', ({ record }) => record.id, { exported: true }),
  qual: row.decimal('QUAL', ({ record }) => record.qual, {
    exported: true,
    filters: [{ name: 'min_qual', expectedOf: 'true' }],
    sort: 'qual',
  }),
  filter: row.text('FILTER', ({ record }) => record.filter, { exported: true }),
  low_confidence: row.flag(
    'Low confidence',
    ({ record }) => declaredInfo(record, 'LOW_CONFIDENCE') !== null || null,
    {
      description: "True where Varloom's own calling doubts the call, and otherwise null.",
      exported: true,
    },
  ) as Declared<true | null>,
  origin: row.choice(
    ORIGINS,
    'Origin',
    ({ record }) => {
      const origin = declaredInfo(record, 'ORIGIN');
      return origin !== null && ORIGINS.includes(origin) ? origin : null;
    },
    { description: 'Whether a tumour-only call looks germline or somatic.', exported: true },
  ),
  extra: {
    ...row.text('Other columns', ({ record, table }) => table.extra_columns && record.info(ROW_KEY)),
    description: "A table's other columns.",
    schema: (z) => z.record(z.string(), z.string().nullable()),
    read: ({ extra }, table) =>
      table.extra_columns && decodeExtra(table.extra_columns, extra as string | null),
  } as Declared<Record<string, string | null> | null, string | null>,
};

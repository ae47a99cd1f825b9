import { Problem } from '../../../../common/problem.js';

import { AlleleStore, bestRow } from '../../alleles/allele-store.js';
import { type AlleleWriter, buildAlleleTables } from '../../alleles/allele-writer.js';
import { InfoFields } from '../../alleles/info-fields.js';
import { RsidIndexWriter, rsidNumber } from '../../alleles/rsid-index.js';
import { importVcf } from '../../alleles/vcf-source.js';
import type { BuildContext, Layer, Source } from '../../layer.js';
import { encodeCount } from '../../table/values.js';
import { starsOf } from './assertions.js';
import { download } from './download.js';
import type { ClinvarRecord } from './record.js';
import {
  COLUMN,
  CONDITIONS_COLUMN,
  DETAIL_KEYS,
  DETAILS_COLUMN,
  listOf,
  SHAPE,
  StoredClinvarRecord,
} from './stored-record.js';

export type { ClinvarClass, ClinvarCondition, ClinvarRecord, SomaticAssertion } from './record.js';

export type ClinvarReader = AlleleStore<ClinvarRecord>;

export const clinvarLayer: Layer<ClinvarReader> = {
  name: 'clinvar',
  version: 2,
  download,
  build: (context) =>
    buildAlleleTables(context, SHAPE, (source, writer) => importClinvar(context, source, writer)),
  open: (context) =>
    new AlleleStore(context, (block, first, table, allele) => {
      const bestReviewed = bestRow(block, first, allele, (row) => block.number(COLUMN.stars, row));
      return new StoredClinvarRecord(block, bestReviewed, table, allele);
    }),
};

async function importClinvar(
  { genome, signal }: BuildContext,
  source: Source,
  writer: AlleleWriter,
): Promise<string | null> {
  const { table } = writer;
  const rsids = new RsidIndexWriter(writer.directory);
  const info = new InfoFields();
  const significance = info.field('CLNSIG');
  const reviewStatus = info.field('CLNREVSTAT');
  const conditions = [info.field('CLNDN'), info.field('CLNDISDB')];
  const details = DETAIL_KEYS.map((key) => info.field(key));
  const [rs, ...somatic] = ['RS', 'ONC', 'SCI'].map((key) => details[DETAIL_KEYS.indexOf(key)]);
  const joined = (fields: number[]): string =>
    fields
      .map((field) => info.text(field) ?? '')
      .join('\t')
      .trimEnd();
  let anyRecord = false;
  let anyAssertion = false;

  const header = await importVcf({
    source,
    genome,
    writer,
    info,
    onAllele(record, _altIndex, allele) {
      const status = info.text(reviewStatus);
      table.setNumber(COLUMN.variationId, encodeCount(Number(record.id ?? NaN)));
      table.setWord(COLUMN.significance, info.text(significance));
      table.setWord(COLUMN.reviewStatus, status);
      table.setNumber(COLUMN.stars, starsOf(status));
      table.setText(DETAILS_COLUMN, joined(details));
      table.setText(CONDITIONS_COLUMN, joined(conditions));
      for (const number of listOf(info.text(rs) ?? '').map(rsidNumber))
        if (number >= 0) rsids.add(number, allele);
      anyRecord = true;
      anyAssertion ||= [significance, ...somatic].some((field) => info.has(field));
    },
  });
  if (anyRecord && !anyAssertion) {
    throw new Problem(
      'invalid_reference_source',
      `${source.name} has no CLNSIG field. Give the clinvar layer ClinVar's own VCF.`,
    );
  }
  await rsids.finish(signal);
  return header.values('fileDate')[0] ?? null;
}

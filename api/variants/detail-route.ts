import { bundleOf } from '../../cases/job-table.js';
import { withLabKnowledge } from '../../cases/lab-knowledge.js';
import type { Warning } from '../../common/warning.js';
import { AlleleAnnotator } from '../../genomics/annotation/annotator.js';
import type { VcfRecord } from '../../genomics/formats/vcf/record.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import { formatOfAllele, infoOfAllele } from '../../genomics/rows/allele-fields.js';
import { type AlleleDetails, alleleDetails, NO_DETAILS } from '../../genomics/rows/details.js';
import { type StoredRow, variantRow } from '../../storage/variant-tables/stored-row.js';
import { placeAmongAlike, recordsLike } from '../../storage/variant-tables/vcf-records.js';
import { ok, route } from '../http/route.js';
import { ownJob } from '../jobs/own-job.js';
import { queryTable, requireRow } from './job-table.js';
import { RowParams, type VariantDetail, VariantDetailSchema } from './schemas.js';

const BUNDLE_REMOVED: Warning = {
  code: 'reference_removed',
  message:
    "The job's bundle is no longer installed, so every transcript is given only in the record's CSQ field.",
};

/** A bundle never changes, so annotating the allele again gives what the job found, and the table can stay lean. */
function detailsOf(bundle: Bundle, { chrom, pos, ref, alt, transcript }: StoredRow): AlleleDetails {
  const annotation = new AlleleAnnotator(bundle, {}).annotate(chrom!, pos!, ref!, alt!);
  return annotation.status === 'annotated' ? alleleDetails(annotation, transcript) : NO_DETAILS;
}

function fieldsOf(record: VcfRecord, altIndex: number): VariantDetail['record'] {
  const format = record.header.samples.map((name, sample) => [
    name,
    formatOfAllele(record, altIndex, sample),
  ]);
  return { alts: record.alts, info: infoOfAllele(record, altIndex), format: Object.fromEntries(format) };
}

export const detailRoute = route(
  {
    method: 'get',
    path: '/jobs/:id/variants/:row_id',
    tag: 'Variants',
    summary: "One variant with every transcript, frequency by ancestry, ClinVar and the record's own fields",
    params: RowParams,
    replies: { 200: VariantDetailSchema },
    audit: 'variants.read',
  },
  async (context) => {
    const job = await ownJob(context, context.params.id);
    const { row, table } = await queryTable(context, job, async (statement) => ({
      row: await requireRow(statement, context.params.row_id),
      table: statement.table,
    }));
    const alike = await recordsLike(context.services.blobs, job, row);
    const record =
      alike[
        alike.length > 1 ? await queryTable(context, job, (statement) => placeAmongAlike(statement, row)) : 0
      ];
    const bundle = await bundleOf(context.services, job);
    const isAnnotated = row.gnomad_status !== null;
    const shown = variantRow(row, table, [...table.samples.keys()]);
    const [variant] = await withLabKnowledge(
      context.services,
      { id: job.id, jobs: [job] },
      [shown],
      [row],
      context.signal,
    );
    return ok({
      variant,
      ...(isAnnotated && bundle ? detailsOf(bundle, row) : NO_DETAILS),
      record: record ? fieldsOf(record, row.alt_index) : null,
      warnings: isAnnotated && !bundle ? [BUNDLE_REMOVED] : [],
    } satisfies VariantDetail);
  },
);

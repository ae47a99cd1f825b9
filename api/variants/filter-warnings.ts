import type { Warning } from '../../common/warning.js';
import { shortList } from '../../genomics/classification/wording.js';
import type { BundleDescription } from '../../genomics/reference/description.js';
import type { Need } from '../../genomics/rows/field.js';
import type { Job } from '../../storage/jobs/job.js';
import { droppedRowChecks } from '../../storage/variant-tables/dropped-rows.js';
import { FILTER_NEEDS, type VariantFilter } from '../../storage/variant-tables/filter.js';
import { GENE_MODELS } from '../../storage/variant-tables/filters/effects.js';
import type { Context } from './job-table.js';
import { querySource, type TableSource } from './table-source.js';

const GENES_NAMED = 50;

function lack(job: Job, { options, layers }: Need): string | null {
  if (!options.some((option) => job.options[option])) return `the job did not ask for ${options[0]}`;
  const installed = (job.reference as BundleDescription | null)?.layers ?? {};
  return layers.some((layer) => layer in installed) ? null : `the job's bundle has no ${layers[0]} layer`;
}

/** Says where a filter had no data to go by, so that an empty list is not read as "there are none". */
export async function filterWarnings(
  context: Context,
  source: TableSource,
  filter: VariantFilter,
  unknownGenes: string[],
): Promise<Warning[]> {
  const asked = Object.entries(FILTER_NEEDS).filter(
    ([name]) => filter[name as keyof VariantFilter] !== undefined,
  );
  if (filter.inheritance?.mode === 'compound_heterozygous') asked.push(['inheritance', GENE_MODELS]);
  const lacking = asked.flatMap(([name, need]) => {
    const reasons = source.jobs.map((job) => need && lack(job, need));
    return reasons.length > 0 && reasons.every(Boolean) ? { name, reason: reasons[0] } : [];
  });
  const warnings = lacking.map(({ name, reason }): Warning => ({
    code: 'filter_without_data',
    message: `The ${name === 'genes' ? 'gene' : name} filter has no data to go by: ${reason}.`,
  }));
  for (const check of droppedRowChecks(
    filter,
    lacking.map(({ name }) => name),
  ))
    warnings.push(...(await querySource(context, source, check)));
  if (unknownGenes.length > 0) {
    const message = `The job's bundle has no gene model for ${shortList(unknownGenes, GENES_NAMED)}, so nothing is known of variants there.`;
    warnings.push({ code: 'unknown_genes', message, count: unknownGenes.length });
  }
  return warnings;
}

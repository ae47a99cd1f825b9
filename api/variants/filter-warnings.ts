import type { Warning } from '../../common/warning.js';
import { shortList } from '../../genomics/classification/wording.js';
import type { BundleDescription } from '../../genomics/reference/description.js';
import type { Need } from '../../genomics/rows/field.js';
import type { Job } from '../../storage/jobs/job.js';
import { FILTER_NEEDS, type VariantFilter } from '../../storage/variant-tables/filter.js';
import { GENE_MODELS } from '../../storage/variant-tables/filters/effects.js';

const GENES_NAMED = 50;

function lack(job: Job, { options, layers }: Need): string | null {
  if (!options.some((option) => job.options[option])) return `the job did not ask for ${options[0]}`;
  const installed = (job.reference as BundleDescription | null)?.layers ?? {};
  return layers.some((layer) => layer in installed) ? null : `the job's bundle has no ${layers[0]} layer`;
}

/** Says where a filter had no data to go by, so that an empty list is not read as "there are none". */
export function filterWarnings(jobs: Job[], filter: VariantFilter, unknownGenes: string[]): Warning[] {
  const asked = Object.entries(FILTER_NEEDS).filter(
    ([name]) => filter[name as keyof VariantFilter] !== undefined,
  );
  if (filter.inheritance?.mode === 'compound_heterozygous') asked.push(['inheritance', GENE_MODELS]);
  const warnings = asked.flatMap(([name, need]): Warning | [] => {
    const reasons = jobs.map((job) => need && lack(job, need));
    if (!reasons.every(Boolean)) return [];
    return {
      code: 'filter_without_data',
      message: `The ${name === 'genes' ? 'gene' : name} filter has no data to go by: ${reasons[0]}.`,
    };
  });
  if (unknownGenes.length > 0) {
    const message = `The job's bundle has no gene model for ${shortList(unknownGenes, GENES_NAMED)}, so nothing is known of variants there.`;
    warnings.push({ code: 'unknown_genes', message, count: unknownGenes.length });
  }
  return warnings;
}

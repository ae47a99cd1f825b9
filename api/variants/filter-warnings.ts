import type { Warning } from '../../common/warning.js';
import { shortList } from '../../genomics/classification/wording.js';
import type { BundleDescription } from '../../genomics/reference/description.js';
import type { Job } from '../../storage/jobs/job.js';
import type { VariantFilter } from '../../storage/variant-tables/filter.js';

const GENES_NAMED = 50;

interface Need {
  /** The job must have asked for one of these, and its bundle must have one of those. */
  options: ('snv_annotation' | 'sv_annotation' | 'enable_pathogenicity_scoring')[];
  layers: string[];
}

const ANY_ANNOTATION: Need['options'] = ['snv_annotation', 'sv_annotation'];
const GENE_MODELS: Need = { options: ANY_ANNOTATION, layers: ['transcripts'] };
const STRUCTURAL: Need = { options: ['sv_annotation'], layers: ['fasta'] };
const scores = (...layers: string[]): Need => ({ options: ['enable_pathogenicity_scoring'], layers });

const NEEDS: Partial<Record<keyof VariantFilter, Need>> = {
  genes: GENE_MODELS,
  consequence: GENE_MODELS,
  impact: GENE_MODELS,
  max_af: { options: ANY_ANNOTATION, layers: ['gnomad', 'gnomad_sv', 'dgv'] },
  max_homozygotes: { options: ['snv_annotation'], layers: ['gnomad'] },
  clinvar: { options: ANY_ANNOTATION, layers: ['clinvar', 'clinvar_sv'] },
  min_clinvar_stars: { options: ['snv_annotation'], layers: ['clinvar'] },
  max_sift: { options: ['snv_annotation'], layers: ['sift', 'gnomad'] },
  min_alphamissense: scores('alphamissense'),
  min_revel: scores('revel', 'gnomad'),
  min_spliceai: scores('spliceai', 'gnomad'),
  sv_type: STRUCTURAL,
  min_sv_rank: STRUCTURAL,
  min_sv_length: STRUCTURAL,
};

function lack(job: Job, { options, layers }: Need): string | null {
  if (!options.some((option) => job.options[option])) return `the job did not ask for ${options[0]}`;
  const installed = (job.reference as BundleDescription | null)?.layers ?? {};
  return layers.some((layer) => layer in installed) ? null : `the job's bundle has no ${layers[0]} layer`;
}

/** Says where a filter had no data to go by, so that an empty list is not read as "there are none". */
export function filterWarnings(job: Job, filter: VariantFilter, unknownGenes: string[]): Warning[] {
  const asked = Object.entries(NEEDS).filter(([name]) => filter[name as keyof VariantFilter] !== undefined);
  if (filter.inheritance?.mode === 'compound_heterozygous') asked.push(['inheritance', GENE_MODELS]);
  const warnings = asked.flatMap(([name, need]): Warning | [] => {
    const reason = lack(job, need);
    if (reason === null) return [];
    return {
      code: 'filter_without_data',
      message: `The ${name === 'genes' ? 'gene' : name} filter has no data to go by: ${reason}.`,
    };
  });
  if (unknownGenes.length > 0) {
    const message = `The job's bundle has no gene model for ${shortList(unknownGenes, GENES_NAMED)}, so nothing is known of variants there.`;
    warnings.push({ code: 'unknown_genes', message, count: unknownGenes.length });
  }
  return warnings;
}

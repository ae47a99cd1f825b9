import type { Assembly } from '../common/assembly.js';
import type { FormFields, FormFiles } from './multipart.js';

/** A local path or a URL, or one for each lane. */
type Lanes = string | string[];

/** It has FASTQ, or a BAM or CRAM as `alignment`. They must all be paths or all be URLs. */
export interface ReadsSample {
  label: string;
  r1?: Lanes;
  r2?: Lanes;
  alignment?: Lanes;
  relationship?: 'proband' | 'mother' | 'father' | 'sibling' | 'other';
  sex?: 'female' | 'male';
  sampleRole?: 'tumor' | 'normal';
}

export interface ReadsSubmission {
  pipeline_type: 'germline' | 'somatic_paired' | 'somatic_tumor_only';
  sequencer_type: 'illumina' | 'pacbio' | 'ont' | 'ultima' | 'mgi' | 'element';
  data_type: 'wgs' | 'wes';
  sample_name: string;
  assembly: Assembly;
  samples: ReadsSample[];
  /** A local path. */
  interval_file?: string;
  snv_annotation?: boolean;
  sv_calling?: boolean;
  sv_annotation?: boolean;
  /** Comma-separated ids of the jobs that make the panel of normals. */
  normal_jobs?: string;
  enable_pathogenicity_scoring?: boolean;
  split_by_sample?: boolean;
  webhook_url?: string;
  case_id?: string;
}

export const isUrl = (source: string): boolean => /^[a-z][a-z\d]+:\/\//i.test(source);

export function sourcesOf({ r1 = [], r2 = [], alignment = [] }: ReadsSample): string[] {
  return [r1, r2, alignment].flat();
}

/** A submission as the form that `/jobs/upload/calling` takes. */
export function readsForm({ samples, interval_file, ...fields }: ReadsSubmission): [FormFields, FormFiles] {
  const files: FormFiles = { interval_file };
  const metadata = samples.map((given, position) => {
    const { r1, r2, alignment, ...sample } = given;
    const index = position + 1;
    if (sourcesOf(given).some(isUrl))
      return { ...sample, index, inputMode: 'url', r1Url: r1, r2Url: r2, alignmentUrl: alignment };
    for (const [way, paths] of Object.entries({ r1, r2, alignment })) files[`sample_${index}_${way}`] = paths;
    return { ...sample, index, inputMode: 'file' };
  });
  const derived = {
    read_layout: samples.some(({ r2 }) => r2 !== undefined) ? 'paired' : 'single',
    sample_count: samples.length,
    samples_metadata: JSON.stringify(metadata),
  };
  return [{ ...fields, ...derived }, files];
}

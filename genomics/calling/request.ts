import { type Assay, type Relationship, type Sample, sampleIds, type SampleRole, type Sex } from './assay.js';

/** What a calling job was asked to do, under the API's names. It is kept as the job's `calling` details. */
export interface CallingRequest {
  pipeline_type: Assay['pipeline'];
  sequencer_type: Assay['sequencer'];
  data_type: Assay['dataType'];
  read_layout: Assay['layout'];
  /** In the order of their indexes, which is that of the VCF's columns. */
  samples: {
    index: number;
    label: string;
    relationship: Relationship | null;
    sex: Sex | null;
    role: SampleRole | null;
  }[];
}

export const INTERVAL_FIELD = 'interval_file';

export function assayOf(request: Omit<CallingRequest, 'samples'>): Assay {
  return {
    pipeline: request.pipeline_type,
    sequencer: request.sequencer_type,
    dataType: request.data_type,
    layout: request.read_layout,
  };
}

export function samplesOf({ samples }: CallingRequest): Sample[] {
  const ids = sampleIds(samples.map(({ label }) => label));
  return samples.map(({ label, relationship, sex, role }, position) => ({
    label,
    id: ids[position],
    relationship,
    sex,
    role,
  }));
}

/** The form fields that carry the reads of the sample with this index, counted from 1. */
export function readFields(index: number, layout: Assay['layout']): string[] {
  return layout === 'paired' ? [`sample_${index}_r1`, `sample_${index}_r2`] : [`sample_${index}_r1`];
}

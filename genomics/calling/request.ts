import { type Assay, type Relationship, type Sample, sampleIds, type SampleRole, type Sex } from './assay.js';
import { programsOf, recipeFor } from './recipes/registry.js';
import { structuralPrograms } from './structural/index.js';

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
  /** Absent from the jobs of the first release, as are the next two. */
  sv_calling?: boolean;
  /** The jobs that the panel of normals comes from. Null leaves the choice to Varloom. */
  normal_jobs?: string[] | null;
  recipe?: string;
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

export const MAX_LANES = 32;

/** The form fields that carry the FASTQ of the sample with this index, counted from 1. */
export function readFields(index: number, layout: Assay['layout']): string[] {
  return layout === 'paired' ? [`sample_${index}_r1`, `sample_${index}_r2`] : [`sample_${index}_r1`];
}

export function alignmentField(index: number): string {
  return `sample_${index}_alignment`;
}

/** Names the input that was sent in a field for a lane, which is counted from 0. */
export function laneField(field: string, lane: number): string {
  return lane === 0 ? field : `${field}.${lane + 1}`;
}

/** The inputs of the sample with this index, by lane and then by mate. */
export function lanesOf<Input extends { field: string }>(inputs: Input[], index: number): Input[][] {
  const fields = [...readFields(index, 'paired'), alignmentField(index)];
  return Array.from({ length: MAX_LANES }, (_, lane) =>
    fields.flatMap((field) => inputs.filter((input) => input.field === laneField(field, lane))),
  ).filter((lane) => lane.length > 0);
}

/** Every program that the job starts. */
export function programsFor(request: CallingRequest): string[] {
  const assay = assayOf(request);
  return [
    ...programsOf(recipeFor(assay, request.recipe), assay),
    ...(request.sv_calling ? structuralPrograms(assay) : []),
  ];
}

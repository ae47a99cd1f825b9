import type { FieldError } from '../../common/problem.js';
import { SEQUENCERS } from '../../genomics/calling/assay.js';
import { type CallingForm, entryField, type SampleEntry } from './form.js';

const SEX_OF_PARENT: Record<string, string> = { mother: 'female', father: 'male' };
const SOMATIC_SAMPLES = {
  somatic_paired: { count: 2, what: 'one tumor and one normal' },
  somatic_tumor_only: { count: 1, what: 'one tumor' },
};

/** Every way in which fields that are each valid disagree with one another. */
export function* conflictsOf(form: CallingForm, entries: SampleEntry[]): Generator<FieldError> {
  if (form.read_layout === 'paired' && SEQUENCERS[form.sequencer_type].longReads) {
    yield { field: 'read_layout', message: `must be single: ${form.sequencer_type} reads are not paired` };
  }
  if (form.normal_jobs && !(form.sv_calling && form.data_type === 'wes'))
    yield { field: 'normal_jobs', message: 'is only for sv_calling with data_type wes' };
  yield* countConflicts(form, entries);
  for (const [position, entry] of entries.entries()) {
    const earlier = entries.slice(0, position);
    const faults = [
      ...identityFaults(entry, earlier, entries.length),
      ...(form.pipeline_type === 'germline'
        ? familyFaults(entry, earlier)
        : somaticFaults(form, entry, earlier)),
    ];
    for (const [key, message] of faults) yield { field: entryField(position, key), message };
  }
}

type Faults = Generator<[key: keyof SampleEntry, message: string]>;

function* countConflicts(
  { sample_count: count, pipeline_type: pipeline }: CallingForm,
  entries: SampleEntry[],
): Generator<FieldError> {
  if (count !== entries.length) {
    yield {
      field: 'sample_count',
      message: `is ${count}, but samples_metadata has ${entries.length} entries`,
    };
  } else if (pipeline !== 'germline' && count !== SOMATIC_SAMPLES[pipeline].count) {
    const { count: needed, what } = SOMATIC_SAMPLES[pipeline];
    yield {
      field: 'sample_count',
      message: `must be ${needed}: ${pipeline} takes ${what} in samples_metadata`,
    };
  }
}

function* identityFaults({ index, label }: SampleEntry, earlier: SampleEntry[], count: number): Faults {
  if (index > count) yield ['index', `must be from 1 to ${count}`];
  if (earlier.some((other) => other.index === index)) yield ['index', 'repeats that of an earlier entry'];
  if (earlier.some((other) => other.label === label)) yield ['label', 'repeats that of an earlier entry'];
}

function* familyFaults({ relationship, sex, sampleRole }: SampleEntry, earlier: SampleEntry[]): Faults {
  if (relationship === null) yield ['relationship', 'is required for germline calling'];
  if (sampleRole !== null) yield ['sampleRole', 'is only for somatic calling'];
  const parentSex = SEX_OF_PARENT[relationship ?? ''];
  if (parentSex === undefined) return;
  if (earlier.some((other) => other.relationship === relationship))
    yield ['relationship', `names a second ${relationship}`];
  if (sex !== null && sex !== parentSex)
    yield ['sex', `must be ${parentSex} for a ${relationship}, as it sets the ploidy of X and Y`];
}

function* somaticFaults(
  form: CallingForm,
  { relationship, sampleRole }: SampleEntry,
  earlier: SampleEntry[],
): Faults {
  if (relationship !== null) yield ['relationship', 'is only for germline calling'];
  if (sampleRole === null) yield ['sampleRole', 'is required for somatic calling'];
  else if (form.pipeline_type === 'somatic_tumor_only') {
    if (sampleRole !== 'tumor') yield ['sampleRole', 'must be tumor. With a normal, use somatic_paired'];
  } else if (earlier.some((other) => other.sampleRole === sampleRole)) {
    yield ['sampleRole', `names a second ${sampleRole}, and a pair has one tumor and one normal`];
  }
}

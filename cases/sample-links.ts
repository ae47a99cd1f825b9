import { type CaseDetails, SAMPLE_ROLES, type SampleLink, type SampleRole } from '../storage/cases/case.js';
import type { Job, Sample } from '../storage/jobs/job.js';
import { probandOf } from './case.js';

export function roleOf({ role }: Sample): SampleRole | null {
  return SAMPLE_ROLES.find((known) => known === role) ?? null;
}

/** Links each sample to the person whose id, patient id or sample name it has. */
export function linksByName(details: CaseDetails, job: Job): SampleLink[] {
  const { people, type } = details;
  const proband = probandOf(details)!;
  if (job.samples.length === 0) {
    const isOnlyChoice = job.status === 'completed' && people.length === 1;
    return isOnlyChoice ? [{ sample: null, person: proband.id, role: null }] : [];
  }
  return job.samples.flatMap((sample) => {
    const { name } = sample;
    const role = type === 'somatic' ? roleOf(sample) : null;
    const person =
      people.find(({ id }) => id === name) ??
      people.find(({ patient_id, sample_names }) => patient_id === name || sample_names.includes(name)) ??
      // A tumour and its normal are one person, so they cannot both have that person's name.
      (role !== null && people.length === 1 ? proband : undefined);
    return person ? [{ sample: name, person: person.id, role }] : [];
  });
}

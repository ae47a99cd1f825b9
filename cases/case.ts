import type { Assembly } from '../common/assembly.js';
import type { Pedigree } from '../genomics/inheritance/pedigree.js';
import type { CaseRecord, Person, SampleLink } from '../storage/cases/case.js';
import type { Job } from '../storage/jobs/job.js';
import { firstJobId } from '../storage/jobs/lineage.js';

export interface CaseJob {
  job: Job;
  /** The job's samples that are people of the case. The rest of a cohort are other patients. */
  samples: SampleLink[];
}

/** The people who are tested, the question asked, and every job that holds their data. */
export interface Case extends CaseRecord {
  /** True where a job stands for its own case. The id is then the job's, and each person's id is a sample's name. */
  ofJob: boolean;
  jobs: CaseJob[];
}

export function newPerson(id: string, known: Partial<Person> = {}): Person {
  return {
    id,
    patient_id: null,
    proband: false,
    sex: null,
    affected: null,
    mother: null,
    father: null,
    phenotype_terms: [],
    excluded_terms: [],
    sample_names: [],
    ...known,
  };
}

/** Null only for a job of several samples that does not say who the patient is. */
export function probandOf({ people }: Pick<Case, 'people'>): Person | null {
  return people.find(({ proband }) => proband) ?? null;
}

/** The patient's observed features, as they were given. Without a proband, everyone has the same. */
export function phenotypeTermsOf(ofCase: Pick<Case, 'people'>): string[] {
  return (probandOf(ofCase) ?? ofCase.people[0]).phenotype_terms;
}

/** Null until the case has a job. */
export function assemblyOf({ jobs }: Pick<Case, 'jobs'>): Assembly | null {
  return jobs[0]?.job.options.assembly ?? null;
}

/** The completed jobs that hold the case's variants. A reanalysis takes the place of the job that it repeats. */
export function currentJobs({ jobs }: Pick<Case, 'jobs'>): CaseJob[] {
  const newest = new Map<string, CaseJob>();
  for (const linked of jobs) {
    const { job, samples } = linked;
    if (job.status !== 'completed' || samples.length === 0) continue;
    const other = newest.get(firstJobId(job));
    if (!other || other.job.createdAt < job.createdAt) newest.set(firstJobId(job), linked);
  }
  return [...newest.values()];
}

/** The family by person, with those who were not sequenced. Null without a proband. */
export function pedigreeOf(ofCase: Pick<Case, 'people'>): Pedigree | null {
  const proband = probandOf(ofCase);
  if (proband === null) return null;
  const members = ofCase.people.map(({ id, father, mother, sex, affected }) => ({
    sample: id,
    father,
    mother,
    sex,
    affected,
  }));
  return { proband: proband.id, members };
}

import { type Pedigree, pedigreeOfRelationships, sequencedPart } from '../genomics/inheritance/pedigree.js';
import type { Person, SampleLink } from '../storage/cases/case.js';
import { type JobCaseDetails, JobCaseStore } from '../storage/cases/job-case-store.js';
import type { Job } from '../storage/jobs/job.js';
import { type Case, newPerson, pedigreeOf, phenotypeTermsOf } from './case.js';
import { onlyCaseOf } from './find-case.js';
import type { Lab } from './lab.js';
import { roleOf } from './sample-links.js';

type Stores = Pick<Lab, 'database' | 'jobs'>;

const NOTHING_SAID: JobCaseDetails = {
  phenotype_terms: [],
  indication_genes: [],
  secondary_findings: null,
  pedigree: null,
};

/** What a case says of one of its jobs, with people under their samples' names. */
function detailsFromCase(holder: Case, job: Job): JobCaseDetails {
  const links = holder.jobs.find((linked) => linked.job.id === job.id)?.samples ?? [];
  const samples = new Map(links.flatMap(({ person, sample }) => (sample === null ? [] : [[person, sample]])));
  const pedigree = holder.type === 'germline' ? sequencedPart(pedigreeOf(holder)!, samples) : null;
  const { indication_genes, secondary_findings } = holder;
  const isOfProband = pedigree !== null || holder.people.length === 1;
  const terms = holder.type === 'somatic' ? [holder.tumour_type ?? []].flat() : phenotypeTermsOf(holder);
  return { phenotype_terms: isOfProband ? terms : [], indication_genes, secondary_findings, pedigree };
}

/** What was said through the job's own routes, or else by the one case that holds it. */
export async function readJobDetails(lab: Stores, job: Job): Promise<JobCaseDetails> {
  const own = await new JobCaseStore(lab.database).find(job.id);
  const holder = own ? null : await onlyCaseOf(lab, job);
  const details = own ?? (holder ? detailsFromCase(holder, job) : NOTHING_SAID);
  return { ...details, pedigree: details.pedigree ?? pedigreeOfRelationships(job.samples) };
}

function isTumourJob({ samples, options }: Job): boolean {
  return (
    samples.some(({ role }) => role === 'tumor') || /^\s*(tumou?r|somatic)\b/i.test(options.sample_type ?? '')
  );
}

function peopleOf(job: Job, pedigree: Pedigree | null, phenotype_terms: string[]): Person[] {
  if (pedigree) {
    return pedigree.members.map(({ sample, ...member }) => {
      const proband = sample === pedigree.proband;
      return newPerson(sample, { ...member, proband, phenotype_terms: proband ? phenotype_terms : [] });
    });
  }
  const samples = job.samples.filter(({ role }) => role !== 'normal');
  if (samples.length === 0) return [newPerson(job.options.sample_name, { proband: true, phenotype_terms })];
  return samples.map(({ name, sex }) =>
    newPerson(name, { proband: samples.length === 1, sex: sex as Person['sex'], phenotype_terms }),
  );
}

function linksOf(job: Job, people: Person[]): SampleLink[] {
  if (job.samples.length === 0) return [{ sample: null, person: people[0].id, role: null }];
  const ids = new Set(people.map(({ id }) => id));
  return job.samples.flatMap((sample) => {
    const role = roleOf(sample);
    const person = role === 'normal' && people.length === 1 ? people[0].id : sample.name;
    return ids.has(person) ? [{ sample: sample.name, person, role }] : [];
  });
}

/** The job as a case of its own, which is what the `/jobs/{id}/…` routes look at. */
export async function caseOfJob(lab: Stores, job: Job): Promise<Case> {
  return jobAsCase(job, await readJobDetails(lab, job));
}

export function jobAsCase(job: Job, details: JobCaseDetails): Case {
  const { pedigree, phenotype_terms, indication_genes, secondary_findings } = details;
  const somatic = isTumourJob(job);
  const people = peopleOf(job, somatic ? null : pedigree, phenotype_terms);
  return {
    id: job.id,
    ofJob: true,
    accountId: job.accountId,
    revision: 1,
    status: 'open',
    assignee: null,
    createdAt: job.createdAt,
    updatedAt: job.updatedAt,
    closedAt: null,
    name: job.options.sample_name,
    type: somatic ? 'somatic' : 'germline',
    people,
    indication: null,
    indication_genes,
    secondary_findings,
    parentage_confirmed: false,
    tumour_type: (somatic && phenotype_terms[0]) || null,
    tested_coding_mb: null,
    panels: [],
    jobs: [{ job, samples: linksOf(job, people) }],
  };
}

/** The case that work inside a job belongs to: the one that holds the job, or else the job's own. */
export async function caseAroundJob(lab: Stores, job: Job): Promise<Case> {
  return (await onlyCaseOf(lab, job)) ?? caseOfJob(lab, job);
}

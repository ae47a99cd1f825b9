import { invalidField } from '../common/problem.js';
import { shortList } from '../genomics/classification/wording.js';
import { type CaseDetails, SAMPLE_ROLES, type SampleLink, type SampleRole } from '../storage/cases/case.js';
import type { Job, Sample } from '../storage/jobs/job.js';
import { probandOf } from './case.js';

const NAMES_SHOWN = 10;

type LinkedJob = Pick<Job, 'samples' | 'status'>;

export function roleOf({ role }: Sample): SampleRole | null {
  return SAMPLE_ROLES.find((known) => known === role) ?? null;
}

/** Links each sample to the person whose id, patient id or sample name it has, unless another sample has too. */
export function linksByName(details: CaseDetails, job: LinkedJob): SampleLink[] {
  const { people, type } = details;
  const proband = probandOf(details)!;
  if (job.samples.length === 0) {
    const isOnlyChoice = job.status === 'completed' && people.length === 1;
    return isOnlyChoice ? [{ sample: null, person: proband.id, role: null }] : [];
  }
  const links = job.samples.flatMap((sample): SampleLink[] => {
    const { name } = sample;
    const role = type === 'somatic' ? roleOf(sample) : null;
    const person =
      people.find(({ id }) => id === name) ??
      people.find(({ patient_id, sample_names }) => patient_id === name || sample_names.includes(name)) ??
      // A tumour and its normal are one person, so they cannot both have that person's name.
      (role !== null && people.length === 1 ? proband : undefined);
    return person
      ? [{ sample: name, person: person.id, role: type === 'somatic' ? (role ?? 'tumor') : null }]
      : [];
  });
  return links.filter((link) => links.every((other) => other === link || columnOf(other) !== columnOf(link)));
}

/** The links that hold now. Those made before the job had read its file may name samples that it lacks. */
export function resolveLinks(
  details: CaseDetails,
  job: LinkedJob,
  stated: SampleLink[] | null,
): SampleLink[] {
  if (stated === null) return linksByName(details, job);
  return stated.filter(
    ({ sample, person }) =>
      details.people.some(({ id }) => id === person) &&
      (sample === null || job.status !== 'completed' || job.samples.some(({ name }) => name === sample)),
  );
}

export const NORMAL_SUFFIX = ':normal';

/** The key of a sample's calls in a case's rows: its person's id, which the tumour has where there are two. */
export function columnOf({ person, role }: Pick<SampleLink, 'person' | 'role'>): string {
  return role === 'normal' ? person + NORMAL_SUFFIX : person;
}

export type GivenLinks = Record<string, string | { person: string; role?: SampleRole | null }>;

function refuse(message: string): never {
  throw invalidField('samples', message);
}

/** Checks links as a user states them. A file without sample columns goes by its job's name. */
export function checkedLinks(details: CaseDetails, job: Job, given: GivenLinks): SampleLink[] {
  const names = job.samples.length > 0 ? job.samples.map(({ name }) => name) : [job.options.sample_name];
  const areKnown = job.status === 'completed' || job.samples.length > 0;
  const links = Object.entries(given).map(([name, target]): SampleLink => {
    const { person, role } = typeof target === 'string' ? { person: target, role: undefined } : target;
    const sample = job.samples.find((one) => one.name === name);
    if (areKnown && !names.includes(name))
      refuse(`the job has no sample "${name}". It has ${shortList(names, NAMES_SHOWN)}.`);
    if (!details.people.some(({ id }) => id === person))
      refuse(`"${person}" is not one of the case's people.`);
    if (role && details.type !== 'somatic') refuse('only the samples of a somatic case have a role.');
    const stated = details.type === 'somatic' ? (role ?? (sample && roleOf(sample)) ?? 'tumor') : null;
    return { sample: sample || !areKnown ? name : null, person, role: stated };
  });
  if (links.length === 0) refuse('link at least one sample to a person.');
  const twice = links.find((link, at) =>
    links.slice(0, at).some((other) => columnOf(other) === columnOf(link)),
  );
  if (twice) {
    const roles = details.type === 'somatic' ? ' Give one the role tumor and the other normal.' : '';
    refuse(`two samples of one job are both linked to "${twice.person}".${roles}`);
  }
  return links;
}

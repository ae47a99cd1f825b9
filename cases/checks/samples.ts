import type { Relation } from '../../genomics/inheritance/relatedness.js';
import type { Person, SampleLink } from '../../storage/cases/case.js';
import type { Job } from '../../storage/jobs/job.js';
import { type Case, currentJobs } from '../case.js';
import { columnOf } from '../sample-links.js';

/** One sample column of one of a case's jobs. */
export interface CaseSample extends SampleLink {
  sample: string;
  job: Job;
  /** What messages call it. */
  label: string;
}

export function samplesOf(ofCase: Case): CaseSample[] {
  const samples = currentJobs(ofCase).flatMap(({ job, samples: links }) =>
    links.flatMap((link) => (link.sample === null ? [] : [{ ...link, sample: link.sample, job }])),
  );
  return samples.map((one) => {
    const isRepeated = samples.some((other) => other !== one && columnOf(other) === columnOf(one));
    const name = one.role === null ? one.person : one.sample;
    return { ...one, label: isRepeated ? `${name} (in ${one.job.options.sample_name})` : name };
  });
}

/** The relations that the case states between its samples. `sites` says how many genotypes each sample has. */
export function relationsOf(
  people: readonly Person[],
  samples: readonly CaseSample[],
  sites: number[],
): Relation[] {
  const columnsOf = (person: string | null, tumour = false): number[] =>
    [...samples.keys()]
      .filter((at) => samples[at].person === person && (samples[at].role === 'tumor') === tumour)
      .sort((first, second) => sites[second] - sites[first]);
  // A joint file has reference calls, which separate files lack, so people are compared within one where they can be.
  const together = (...ids: (string | null)[]): number[] | null => {
    const choices = ids.map((id) => columnsOf(id));
    if (choices.some(({ length }) => length === 0)) return null;
    const joint = choices[0]
      .map((first) =>
        choices.map((some) => some.find((at) => samples[at].job === samples[first].job && sites[at] > 0)),
      )
      .find((columns) => !columns.includes(undefined));
    return (joint as number[] | undefined) ?? choices.map(([best]) => best);
  };

  const relations: Relation[] = [];
  const add = (check: Relation['check'], columns: number[] | null): void => {
    if (columns) relations.push({ check, columns });
  };
  for (const [place, { id, father, mother }] of people.entries()) {
    for (const parent of [father, mother]) add('parent_child', together(parent, id));
    add('trio', together(father, mother, id));
    for (const other of people.slice(0, place)) add('distinct_people', together(other.id, id));
    const [main, ...further] = columnsOf(id);
    for (const column of further) if (sites[column] > 0) add('same_person', [main, column]);
    if (main !== undefined) for (const tumour of columnsOf(id, true)) add('tumor_normal', [tumour, main]);
  }
  return relations;
}

import type { Caller } from '../../storage/accounts/key-store.js';
import type { Person } from '../../storage/cases/case.js';
import { type Case, phenotypeTermsOf, probandOf } from '../case.js';
import type { Lab } from '../lab.js';
import { standing, verdictsOf } from '../reviews/verdicts.js';
import { requireReviewer } from '../roles.js';

const IDENTITY: (keyof Person)[] = ['patient_id', 'sex', 'mother', 'father'];

/** What signed findings rest on: whose variants they are, and why they may be told. */
function premisesOf(ofCase: Case): string[] {
  const { type, tumour_type, indication, secondary_findings, people, jobs } = ofCase;
  const facts: unknown[][] = [
    ['type', type],
    ['tumour type', tumour_type],
    ['indication', indication],
    ['consent', secondary_findings || null],
    ['proband', probandOf(ofCase)?.id ?? null],
    ...ofCase.indication_genes.map((gene) => ['gene', gene.toUpperCase()]),
    ...phenotypeTermsOf(ofCase).map((term) => ['term', term]),
    ...people.flatMap((person) => IDENTITY.map((field) => [person.id, field, person[field]])),
    ...jobs.flatMap(({ job, samples }) =>
      ofCase.ofJob ? [] : samples.map(({ sample, role, person }) => [job.id, sample, role, person]),
    ),
  ];
  return facts.filter((fact) => fact.at(-1) !== null).map((fact) => JSON.stringify(fact));
}

/** Once something is signed, anyone may add to a case, but only a reviewer may change or remove what it states. */
export async function requireFindingsKept(
  lab: Pick<Lab, 'database'>,
  before: Case,
  after: Case,
  caller: Caller,
): Promise<void> {
  const kept = new Set(premisesOf(after));
  if (premisesOf(before).every((premise) => kept.has(premise))) return;
  if (standing(await verdictsOf(lab, before)).length > 0)
    requireReviewer(caller, 'Changing the people, data, indication or consent behind a signed finding');
}

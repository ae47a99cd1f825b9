import { invalidField, Problem } from '../common/problem.js';
import type { Caller } from '../storage/accounts/key-store.js';
import type { CaseDetails, CaseStatus } from '../storage/cases/case.js';
import { CaseStore } from '../storage/cases/case-store.js';
import type { Case } from './case.js';
import { findCase } from './find-case.js';
import type { Lab } from './lab.js';
import { requireFindingsKept } from './reports/findings-kept.js';
import { checkedPeople, type GivenPerson, peopleOfPed } from './people.js';
import { detailsOfPhenopacket } from './phenopacket.js';

/** What a user says of a case. The people come from one of `people`, `ped` and `phenopacket`. */
export interface CaseInput extends Partial<Omit<CaseDetails, 'people'>> {
  people?: GivenPerson[];
  ped?: string;
  /** With `ped`, who the proband is. */
  proband?: string;
  phenopacket?: unknown;
  assignee?: string | null;
}

export interface CaseChanges extends Omit<CaseInput, 'phenopacket'> {
  revision?: number;
  status?: CaseStatus;
}

const DEFAULTS = {
  type: 'germline',
  indication: null,
  indication_genes: [],
  secondary_findings: null,
  parentage_confirmed: false,
  tumour_type: null,
  tested_coding_mb: null,
} satisfies Partial<CaseDetails>;

function peopleOf(
  { people, ped, proband }: CaseInput,
  known: GivenPerson[] = [],
): CaseDetails['people'] | null {
  if (proband !== undefined && ped === undefined)
    throw invalidField('proband', 'goes with ped. Among people, mark the one who is the proband.');
  if (ped !== undefined) return peopleOfPed(ped, proband, people ?? known);
  return people ? checkedPeople(people) : null;
}

export async function createCase(lab: Lab, accountId: string, id: string, input: CaseInput): Promise<Case> {
  const { people: _people, ped: _ped, proband: _proband, phenopacket, assignee = null, ...stated } = input;
  const listed = peopleOf(input);
  if (listed && phenopacket !== undefined)
    throw invalidField('phenopacket', 'holds the people, so it cannot be sent with people or ped.');
  const imported = phenopacket === undefined ? null : detailsOfPhenopacket(phenopacket);
  const name = stated.name ?? imported?.name;
  const people = listed ?? imported?.people;
  if (name === undefined) throw invalidField('name', 'is required');
  if (people === undefined) throw invalidField('people', 'is required, unless you send ped or phenopacket');
  await new CaseStore(lab.database).create(
    { id, accountId, assignee },
    { ...DEFAULTS, ...imported, ...stated, name, people },
  );
  return findCase(lab, accountId, id);
}

function requireLinksKept(before: Case, after: CaseDetails): void {
  for (const { job, samples } of before.jobs) {
    const lost = samples.find(({ person }) => !after.people.some(({ id }) => id === person));
    const inJob = `the job "${job.options.sample_name}"`;
    if (lost) throw invalidField('people', `"${lost.person}" has a sample in ${inJob}. Unlink that first.`);
    if (samples.length > 0 && after.type !== before.type)
      throw invalidField(
        'type',
        `cannot change while ${inJob} is linked, since its samples' roles depend on it.`,
      );
  }
}

function detailsOf(ofCase: Case): CaseDetails {
  const {
    name,
    type,
    people,
    indication,
    indication_genes,
    secondary_findings,
    parentage_confirmed,
    tumour_type,
    tested_coding_mb,
  } = ofCase;
  return {
    name,
    type,
    people,
    indication,
    indication_genes,
    secondary_findings,
    parentage_confirmed,
    tumour_type,
    tested_coding_mb,
  };
}

/** Changes the fields that are given. With a `revision`, only if nobody has changed the case since. */
export async function changeCase(lab: Lab, caller: Caller, id: string, changes: CaseChanges): Promise<Case> {
  const { people: _people, ped: _ped, proband: _proband, revision, status, assignee, ...stated } = changes;
  const store = new CaseStore(lab.database);
  for (let saved = false; !saved;) {
    const before = await findCase(lab, caller.account.id, id);
    if (revision !== undefined && revision !== before.revision) {
      const detail = `Someone has changed the case since revision ${revision}; it is now at ${before.revision}. Read it again, and repeat your change.`;
      throw new Problem('conflict', detail);
    }
    const details = {
      ...detailsOf(before),
      ...stated,
      people: peopleOf(changes, before.people) ?? before.people,
    };
    requireLinksKept(before, details);
    await requireFindingsKept(lab, before, { ...before, ...details }, caller);
    saved = await store.update(before, details, assignee === undefined ? before.assignee : assignee);
  }
  if (status !== undefined) await store.setStatus(id, status);
  return findCase(lab, caller.account.id, id);
}

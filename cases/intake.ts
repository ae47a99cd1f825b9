import { invalidField, Problem } from '../common/problem.js';
import type { Caller } from '../storage/accounts/key-store.js';
import type { CaseDetails, CaseStatus } from '../storage/cases/case.js';
import { CaseStore } from '../storage/cases/case-store.js';
import { findPanel } from '../storage/workbench/saved-store.js';
import type { Case } from './case.js';
import { findCase } from './find-case.js';
import type { Lab } from './lab.js';
import { requireFindingsKept } from './reports/findings-kept.js';
import { checkedPeople, type GivenPerson, peopleOfPed } from './people.js';
import { detailsOfPhenopacket } from './phenopacket.js';

/** What a user says of a case. The people come from one of `people`, `ped` and `phenopacket`. */
export interface CaseInput extends Partial<Omit<CaseDetails, 'people' | 'panels'>> {
  /** The names of saved panels. */
  panels?: string[];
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
  panels: [],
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
  const {
    people: _people,
    ped: _ped,
    proband: _proband,
    phenopacket,
    panels,
    assignee = null,
    ...stated
  } = input;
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
    await withPanels(lab, accountId, { ...DEFAULTS, ...imported, ...stated, name, people }, panels),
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
  const names = ['name', 'people', ...Object.keys(DEFAULTS)] as (keyof CaseDetails)[];
  return Object.fromEntries(names.map((name) => [name, ofCase[name]])) as unknown as CaseDetails;
}

/** Adds the named panels' genes. A panel that has lost one of them was not tested, and is no longer named. */
async function withPanels(
  { database }: Lab,
  accountId: string,
  details: CaseDetails,
  names?: string[],
): Promise<CaseDetails> {
  if (names === undefined) {
    const kept = new Set(details.indication_genes);
    return {
      ...details,
      panels: details.panels.filter(({ genes }) => genes.every((gene) => kept.has(gene))),
    };
  }
  const panels: CaseDetails['panels'] = [];
  for (const name of new Set(names)) {
    const ordered = details.panels.find((panel) => panel.name === name);
    const saved = ordered ? null : await findPanel(database, accountId, name);
    if (!ordered && !saved) throw invalidField('panels', `this account has no gene panel called "${name}"`);
    panels.push(ordered ?? { name, version: saved!.version ?? null, genes: saved!.content });
  }
  const dropped = new Set(
    details.panels.filter((panel) => !panels.includes(panel)).flatMap(({ genes }) => genes),
  );
  const genes = [
    ...details.indication_genes.filter((gene) => !dropped.has(gene)),
    ...panels.flatMap((panel) => panel.genes),
  ];
  return { ...details, panels, indication_genes: [...new Set(genes)] };
}

/** Changes the fields that are given. With a `revision`, only if nobody has changed the case since. */
export async function changeCase(lab: Lab, caller: Caller, id: string, changes: CaseChanges): Promise<Case> {
  const {
    people: _people,
    ped: _ped,
    proband: _proband,
    revision,
    status,
    assignee,
    panels,
    ...stated
  } = changes;
  const store = new CaseStore(lab.database);
  for (let saved = false; !saved;) {
    const before = await findCase(lab, caller.account.id, id);
    if (revision !== undefined && revision !== before.revision) {
      const detail = `Someone has changed the case since revision ${revision}; it is now at ${before.revision}. Read it again, and repeat your change.`;
      throw new Problem('conflict', detail);
    }
    const people = peopleOf(changes, before.people) ?? before.people;
    const details = await withPanels(
      lab,
      caller.account.id,
      { ...detailsOf(before), ...stated, people },
      panels,
    );
    requireLinksKept(before, details);
    await requireFindingsKept(lab, before, { ...before, ...details }, caller);
    saved = await store.update(before, details, assignee === undefined ? before.assignee : assignee);
  }
  if (status !== undefined) await store.setStatus(id, status);
  return findCase(lab, caller.account.id, id);
}

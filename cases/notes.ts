import { invalidField, Problem } from '../common/problem.js';
import type { Caller } from '../storage/accounts/key-store.js';
import { NoteStore, type VariantNote } from '../storage/cases/note-store.js';
import { readIdentityOfRow, readRowsByIdentity, type RowName } from '../storage/variant-tables/identity.js';
import { type Case, currentJobs } from './case.js';
import { queryCase } from './case-table.js';
import { queryJob } from './job-table.js';
import type { Lab } from './lab.js';

export const MOST_NOTES = 5000;

/** `rows` are where the case has the variant now: one, unless a file repeats it or no job has it any more. */
export type PlacedNote = VariantNote & { rows: RowName[] };

export async function addNote(
  lab: Lab,
  caller: Caller,
  ofCase: Case,
  row: RowName,
  note: Pick<VariantNote, 'id' | 'tag' | 'text'>,
): Promise<PlacedNote> {
  if ((note.tag === null) === (note.text === null)) throw invalidField('tag', 'give either a tag or a text.');
  const job = currentJobs(ofCase).find((linked) => linked.job.id === row.job_id)?.job;
  if (!job) throw invalidField('job_id', "is not one of the jobs that hold the case's variants.");
  const allele = await queryJob(lab, job, (statement) => readIdentityOfRow(statement, row.row_id));
  if (allele === null) throw invalidField('row_id', 'is not a row of that job that names a variant.');
  const store = new NoteStore(lab.database, ofCase.id);
  if ((await store.count()) >= MOST_NOTES)
    throw new Problem('quota_exceeded', `A case may have ${MOST_NOTES} tags and notes. Remove one first.`);
  return {
    ...(await store.add({ ...note, allele, author: caller.holder ?? `key ${caller.keyId}` })),
    rows: [row],
  };
}

export async function listNotes(lab: Lab, ofCase: Case, signal?: AbortSignal): Promise<PlacedNote[]> {
  const notes = await new NoteStore(lab.database, ofCase.id).list();
  if (notes.length === 0) return [];
  const alleles = notes.map(({ allele }) => allele);
  const rows = await queryCase(lab, ofCase, (statement) => readRowsByIdentity(statement, alleles), signal);
  const byAllele = new Map(alleles.map((allele): [string, RowName[]] => [allele, []]));
  for (const { allele, ...row } of rows) byAllele.get(allele)!.push(row);
  return notes.map((note) => ({ ...note, rows: byAllele.get(note.allele)! }));
}

export async function removeNote(lab: Lab, ofCase: Case, id: string): Promise<void> {
  if (!(await new NoteStore(lab.database, ofCase.id).remove(id)))
    throw new Problem('not_found', 'The case has no such tag or note.');
}

import { z } from 'zod';
import { addNote, listNotes, type PlacedNote, removeNote } from '../../cases/notes.js';
import { TAGS } from '../../storage/variant-tables/filters/notes.js';
import { ok, type Route, route } from '../http/route.js';
import { ownCase } from './own-case.js';
import { CaseParams } from './schemas.js';
import { preparedTablePath } from './variant-routes.js';

const NoteRequest = z.strictObject({
  job_id: z.string().max(100),
  row_id: z.int().min(0),
  tag: z.enum(TAGS).optional(),
  text: z.string().trim().min(1).max(4000).optional().describe('A note, in place of a tag.'),
});

const NoteSchema = z
  .object({
    note_id: z.string(),
    allele: z.string().describe('The variant, as `chrom:pos:ref:alt`, with the end of a symbolic allele.'),
    rows: z
      .array(z.object({ job_id: z.string(), row_id: z.int() }))
      .describe('Where the case has it now. Empty once no job has it.'),
    tag: z.enum(TAGS).nullable(),
    text: z.string().nullable(),
    author: z.string(),
    created_at: z.iso.datetime(),
  })
  .meta({ id: 'VariantNote' });

export type NoteBody = z.input<typeof NoteRequest>;
export type NoteView = z.infer<typeof NoteSchema>;

function noteView({ id, allele, rows, tag, text, author, createdAt }: PlacedNote): NoteView {
  return { note_id: id, allele, rows, tag, text, author, created_at: createdAt.toISOString() };
}

const all = { path: '/cases/:id/notes', tag: 'Cases', params: CaseParams };

export const noteRoutes: Route[] = [
  route(
    {
      ...all,
      method: 'get',
      summary: "The tags and notes on a case's variants, oldest first",
      replies: { 200: z.object({ notes: z.array(NoteSchema) }) },
    },
    async (context) => {
      const ofCase = await ownCase(context, context.params.id);
      await preparedTablePath(context, ofCase);
      return ok({ notes: (await listNotes(context.services, ofCase, context.signal)).map(noteView) });
    },
  ),

  route(
    {
      ...all,
      method: 'post',
      summary: 'Tag a variant, or write a note on it',
      body: NoteRequest,
      replies: { 201: NoteSchema },
      audit: 'case.add_note',
    },
    async (context) => {
      const { tag = null, text = null, ...row } = context.body;
      const ofCase = await ownCase(context, context.params.id);
      const note = await addNote(context.services, context.caller, ofCase, row, {
        id: context.newId,
        tag,
        text,
      });
      return { status: 201, body: noteView(note) };
    },
  ),

  route(
    {
      ...all,
      method: 'delete',
      path: '/cases/:id/notes/:note_id',
      summary: 'Remove a tag or a note',
      params: CaseParams.extend({ note_id: z.string().max(100) }),
      replies: { 204: null },
      audit: 'case.remove_note',
    },
    async (context) => {
      await removeNote(context.services, await ownCase(context, context.params.id), context.params.note_id);
      return { status: 204 };
    },
  ),
];

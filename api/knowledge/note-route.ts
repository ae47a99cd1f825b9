import { z } from 'zod';
import { LONGEST_NOTE } from '../../genomics/phenotype/notes.js';
import { HpoTermSchema } from '../cases/schemas.js';
import { onWorker } from '../http/on-worker.js';
import { ok, route } from '../http/route.js';
import { WarningSchema } from '../jobs/schemas.js';

const NoteReadingSchema = z.object({
  terms: z.array(
    HpoTermSchema.extend({ excluded: z.boolean(), quote: z.string(), source: z.enum(['name', 'model']) }),
  ),
  model: z.string().nullable(),
  warnings: z.array(WarningSchema),
});

export type NoteReadingView = z.infer<typeof NoteReadingSchema>;

export const noteRoute = route(
  {
    method: 'post',
    path: '/api/phenotype/notes',
    tag: 'Knowledge',
    summary: 'Propose HPO terms, present or excluded, for a clinical note',
    description: 'Nothing is kept. The note goes to a model only where the operator has allowed that.',
    body: z.strictObject({ text: z.string().min(1).max(LONGEST_NOTE) }),
    replies: { 200: NoteReadingSchema },
    secret: true,
  },
  async (context) =>
    ok(
      (await onWorker(
        context,
        'readNote',
        { accountId: context.caller.account.id, text: context.body.text },
        'model',
      )) satisfies NoteReadingView,
    ),
);

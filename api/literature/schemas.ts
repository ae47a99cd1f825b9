import { z } from 'zod';
import { criterionChangesSchema } from '../../cases/reviews/review-request.js';
import { OBSERVATION_KINDS, OTHER_ALLELES } from '../../genomics/literature/observations.js';
import { DECISIONS, PAPER_SOURCES, PAPER_STATUSES } from '../../storage/literature/paper-store.js';
import { WarningSchema } from '../jobs/schemas.js';

const text = z.string().nullable();
const kind = z.enum(OBSERVATION_KINDS);

const ObservationSchema = z.object({
  observation_id: z.string(),
  kind,
  passage: z.int().describe("Its place in the paper's `passages`."),
  page: z.int(),
  quote: z.string(),
  family: text,
  count: z.int(),
  other_allele: z.enum(OTHER_ALLELES).nullable(),
  reported_before: z.boolean().describe('These people were published earlier, and are not counted here.'),
  decision: z.enum(DECISIONS).nullable(),
  decided_by: text,
});

const PaperSchema = z.object({
  paper_id: z.string(),
  source: z.enum(PAPER_SOURCES),
  pmid: text,
  title: z.string(),
  status: z.enum(PAPER_STATUSES),
  passages: z.array(z.object({ page: z.int(), text: z.string(), names: z.array(z.string()) })),
  observations: z.array(ObservationSchema),
  dropped: z.array(z.object({ kind, reason: z.string() })),
  model: text,
  warnings: z.array(WarningSchema),
});

export const LiteratureSchema = z
  .object({
    status: z.enum(['reading', 'done']),
    progress: z.number().describe('The share of the papers that are finished.'),
    may_search: z.boolean(),
    search: z
      .object({ status: z.enum(['queued', 'done', 'failed']), hits: z.int().nullable(), failure: text })
      .nullable(),
    papers: z.array(PaperSchema),
    criteria: criterionChangesSchema.describe(
      "From the accepted observations. Send them as a review's `changes`.",
    ),
    criteria_if_accepted: criterionChangesSchema.describe('The same from all that are not struck.'),
    warnings: z.array(WarningSchema),
  })
  .meta({ id: 'Literature' });

export type LiteratureView = z.infer<typeof LiteratureSchema>;
export type PaperView = z.infer<typeof PaperSchema>;

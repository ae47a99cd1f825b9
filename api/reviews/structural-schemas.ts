import { z } from 'zod';
import { rankSchema as rank, type structuralReviewSchema } from '../../cases/reviews/review-request.js';
import { structuralReviewOf } from '../../cases/reviews/structural-view.js';
import { ACMG_CLASSES } from '../../genomics/classification/codes.js';
import { SECTIONS, type StructuralVerdict, VERDICT_STATUSES } from '../../storage/reviews/verdict.js';
import { text, VariantSchema } from '../variants/row-schema.js';

export const SvVerdictSchema = z
  .object({
    job_id: z.string(),
    case_id: text,
    row_id: z.int(),
    revision: z.int(),
    status: z.enum(['approved', 'overridden']).describe("Whether `class` is the engine's rank."),
    class: rank,
    classification: z.enum(ACMG_CLASSES).describe('`class` in words.'),
    reason: text,
    section: z.enum(SECTIONS).optional().describe('Given, like `condition`, where a reviewer chose one.'),
    condition: z.string().optional(),
    reviewer: z.string(),
    reviewed_at: z.string(),
    engine: z
      .object({ rank, score: z.number(), rank_method: z.enum(['acmg_clingen', 'varloom']) })
      .nullable()
      .describe(
        'What the reviewer was shown. `score` is the sum of the points. Null for a record without a rank.',
      ),
    format_version: z.int(),
  })
  .meta({ id: 'SvVerdict' });

const SvReviewSchema = SvVerdictSchema.extend({
  status: z.enum(VERDICT_STATUSES),
  class: rank.nullable(),
  classification: z.enum(ACMG_CLASSES).nullable(),
});

export const SvReviewsSchema = z.object({
  revision: z.int().describe('The number of reviews so far.'),
  verdict: SvVerdictSchema.nullable().describe('The last review, unless that was a withdrawal.'),
  history: z.array(SvReviewSchema).describe('The oldest first.'),
});

export const SvVerdictListSchema = z.object({
  verdicts: z.array(SvVerdictSchema.extend({ variant: VariantSchema })).describe('The newest first.'),
});

export type SvReviewBody = z.input<typeof structuralReviewSchema>;
export type SvVerdictView = z.infer<typeof SvVerdictSchema>;
export type SvReviews = z.infer<typeof SvReviewsSchema>;
export type SvVerdictList = z.infer<typeof SvVerdictListSchema>;

export function svVerdictView(verdict: StructuralVerdict): SvVerdictView {
  return SvVerdictSchema.parse(structuralReviewOf(verdict, verdict));
}

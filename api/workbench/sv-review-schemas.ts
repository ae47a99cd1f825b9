import { z } from 'zod';
import { ACMG_CLASSES } from '../../genomics/classification/codes.js';
import { MAX_TEXT_LENGTH } from '../../storage/classification/review-request.js';
import { statusOf, type SvReview, type SvVerdict } from '../../storage/workbench/sv-review-store.js';
import { text, VariantSchema } from '../variants/row-schema.js';

const rank = z.literal([1, 2, 3, 4, 5], { error: 'expected a number from 1, benign, to 5, pathogenic' });

export const SvReviewRequest = z.strictObject({
  class: rank.nullable().describe('From 1, benign, to 5, pathogenic. Null withdraws the verdict.'),
  reason: z
    .string()
    .trim()
    .max(MAX_TEXT_LENGTH)
    .nullish()
    .describe("Required unless `class` is the engine's rank. The case report prints it."),
  revision: z
    .int()
    .min(0)
    .optional()
    .describe('The `revision` that was read. If another review has come since, this one is refused.'),
});

export const SvVerdictSchema = z
  .object({
    job_id: z.string(),
    row_id: z.int(),
    revision: z.int(),
    status: z.enum(['approved', 'overridden']).describe("Whether `class` is the engine's rank."),
    class: rank,
    classification: z.enum(ACMG_CLASSES).describe('`class` in words.'),
    reason: text,
    reviewer: z.string(),
    reviewed_at: z.string(),
    engine: z
      .object({ rank, score: z.number(), rank_method: z.enum(['acmg_clingen', 'varloom']) })
      .describe('What the reviewer was shown. `score` is the sum of the points.'),
    format_version: z.int(),
  })
  .meta({ id: 'SvVerdict' });

const SvReviewSchema = SvVerdictSchema.extend({
  status: z.enum(['approved', 'overridden', 'withdrawn']),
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

export type SvReviewBody = z.input<typeof SvReviewRequest>;
export type SvVerdictView = z.infer<typeof SvVerdictSchema>;
export type SvReviews = z.infer<typeof SvReviewsSchema>;
export type SvVerdictList = z.infer<typeof SvVerdictListSchema>;

export function svReviewView(review: SvReview): z.infer<typeof SvReviewSchema> {
  return SvReviewSchema.parse({
    ...review,
    status: statusOf(review),
    classification: review.class && ACMG_CLASSES[review.class - 1],
    reviewed_at: review.reviewed_at.toISOString(),
    engine: review.sv,
  });
}

export function svVerdictView(verdict: SvVerdict): SvVerdictView {
  return SvVerdictSchema.parse(svReviewView(verdict));
}

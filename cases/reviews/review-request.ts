import { z } from 'zod';
import { CRITERION_CODES, CRITERION_STATES, STRENGTHS } from '../../genomics/classification/codes.js';
import { conditionChoiceSchema } from '../../genomics/classification/request.js';
import { SECTIONS } from '../../storage/reviews/verdict.js';

const MAX_CHANGES = 100;
export const MAX_TEXT_LENGTH = 5000;

const FIELD_SYNONYMS = new Map([
  ['status', 'decision'],
  ['action', 'decision'],
  ['reason', 'comment'],
  ['note', 'comment'],
  ['notes', 'comment'],
  ['criteria', 'changes'],
]);
const DECISION_SYNONYMS = new Map<unknown, string>([
  ['approved', 'approve'],
  ['overridden', 'override'],
  ['withdrawn', 'withdraw'],
]);

const prose = z.string().trim().max(MAX_TEXT_LENGTH);

const section = z
  .enum(SECTIONS)
  .optional()
  .describe("Where the report prints it. Default: as before, or else by the case's indication.");

const revision = z
  .int()
  .min(0)
  .optional()
  .describe('The `revision` that was read. If another review has come since, this one is refused.');

export const criterionChangesSchema = z
  .array(
    z.strictObject({
      code: z.enum(CRITERION_CODES),
      state: z.enum(CRITERION_STATES).default('met'),
      strength: z
        .enum(STRENGTHS)
        .nullish()
        .describe("Default: the strength that it has, or else the code's own."),
      reason: prose.optional().describe("Default: the review's comment."),
      evidence_ids: z
        .array(z.string().max(200))
        .max(1000)
        .optional()
        .describe('Default: those that it cites.'),
    }),
  )
  .max(MAX_CHANGES);

/** A synonym given beside the field itself stays as it is, and so is refused. */
function withUsualSpellings(body: unknown): unknown {
  if (typeof body !== 'object' || body === null || Array.isArray(body)) return body;
  const fields: Record<string, unknown> = { ...body };
  for (const [synonym, field] of FIELD_SYNONYMS) {
    if (!(synonym in fields) || field in fields) continue;
    fields[field] = fields[synonym];
    delete fields[synonym];
  }
  const decision =
    fields.decision ??
    ((fields.changes ?? fields.condition ?? fields.inheritance) === undefined ? undefined : 'override');
  return { ...fields, decision: DECISION_SYNONYMS.get(decision) ?? decision };
}

/** The body of a review over HTTP, and the argument of the `review` signal. */
export const reviewRequestSchema = z.preprocess(
  withUsualSpellings,
  z
    .strictObject({
      decision: z.enum(['approve', 'override', 'withdraw']),
      changes: criterionChangesSchema
        .default([])
        .describe('For an override. They add to those of earlier reviews.'),
      comment: prose.nullish(),
      section,
      ...conditionChoiceSchema.shape,
      revision,
      reviewer: z
        .string()
        .max(200)
        .optional()
        .describe("Who signs a signal. Over HTTP it is always the key's holder."),
    })
    .superRefine(({ decision, changes, comment, condition, inheritance }, context) => {
      const refuse = (message: string, ...path: PropertyKey[]): void =>
        context.addIssue({ code: 'custom', message, path: ['changes', ...path] });
      if (decision === 'approve' && changes.length > 0)
        refuse('an approval changes nothing; send an override');
      if (decision === 'withdraw' && changes.length > 0) refuse('a withdrawal changes no criterion');
      if (decision === 'override' && changes.length === 0 && !condition && !inheritance)
        refuse('an override needs a change to a criterion, since the class follows from the criteria');
      changes.forEach(({ reason }, index) => reason || comment || refuse('is required', index, 'reason'));
    }),
);

export type ReviewRequest = z.output<typeof reviewRequestSchema>;

export const rankSchema = z.literal([1, 2, 3, 4, 5], {
  error: 'expected a number from 1, benign, to 5, pathogenic',
});

export const structuralReviewSchema = z.strictObject({
  class: rankSchema.nullable().describe('From 1, benign, to 5, pathogenic. Null withdraws the verdict.'),
  reason: prose.nullish().describe("Required unless `class` is the engine's rank. The report prints it."),
  case_id: z
    .string()
    .max(100)
    .nullish()
    .describe('The case that the verdict is for. Without it, it is for every case that holds the job.'),
  section,
  condition: z.string().trim().min(1).max(100).optional().describe("A disease's id. Default: as before."),
  revision,
});

export type StructuralReviewRequest = z.output<typeof structuralReviewSchema>;

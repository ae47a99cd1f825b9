import { z } from 'zod';
import { criterionChangesSchema } from '../../cases/reviews/review-request.js';
import { ASSEMBLIES } from '../../common/assembly.js';
import { CLASSIFICATION_TYPES } from '../../genomics/classification/codes.js';
import { classificationRequestSchema } from '../../genomics/classification/request.js';
import { REVIEW_STATUSES } from '../../storage/classification/classification.js';
import { SECTIONS } from '../../storage/reviews/verdict.js';
import { ProblemSchema } from '../http/problems.js';
import {
  AcmgResultSchema,
  AmpResultSchema,
  anyClass,
  CriterionChangeSchema,
  headlineFields,
} from './result-schema.js';

const reviewStatus = z.enum(REVIEW_STATUSES);
const verdictFields = {
  status: reviewStatus.exclude(['pending']),
  comment: z.string().nullable(),
  classification: z.string(),
  reviewed_at: z.iso.datetime(),
};

export const ClassificationParams = z.object({
  id: z.string().max(100).describe('The `classification_id`.'),
});

const jobIdField = z
  .string()
  .max(100)
  .nullish()
  .describe("One of the account's jobs. Its report then shows the verdict, and deleting it deletes this.");

export const ownerFields = {
  job_id: jobIdField,
  case_id: z
    .string()
    .max(100)
    .nullish()
    .describe("One of the account's cases. The rules read its data, and once reviewed this is its finding."),
};

export const ClassifyBodySchema = classificationRequestSchema.extend(ownerFields);

const placement = {
  section: z.enum(SECTIONS).nullable().describe("Null leaves it to the case's indication."),
  condition: z.string().nullable().describe('The id of the disease that was chosen, if one was.'),
};

const supersededBy = z
  .string()
  .nullable()
  .describe('The later classification of this variant whose verdict replaces this one in its case or job.');

const ReviewSchema = z
  .object({
    status: reviewStatus,
    revision: z.int().describe('How many reviews there have been.'),
    reviewer: z.string().nullable(),
    reviewed_at: z.iso.datetime().nullable(),
    comment: z.string().nullable(),
    ...placement,
    signers: z.array(z.string()).describe('Who has signed the verdict as it now stands.'),
    superseded_by: supersededBy,
    history: z
      .array(
        z.object({
          ...verdictFields,
          ...placement,
          revision: z.int(),
          reviewer: z.string(),
          via: z.enum(['http', 'signal']),
          changes: z.array(CriterionChangeSchema),
          classification_before: z.string(),
        }),
      )
      .describe('Oldest first.'),
    refused_signal: z
      .object({ at: z.iso.datetime(), detail: z.string() })
      .nullable()
      .describe('The last `review` signal since the last verdict that was not recorded, and why.'),
  })
  .meta({ id: 'Review' });

const EarlierVerdictSchema = z
  .object({
    ...verdictFields,
    status: z.enum([...verdictFields.status.options, 'imported']),
    reviewed_at: verdictFields.reviewed_at
      .nullable()
      .describe('Null for an imported verdict that had no date.'),
    imported: z.boolean().describe('It came from a table, and nobody has signed it here.'),
    condition: z.string().nullable(),
    reusable_changes: criterionChangesSchema.describe(
      "What its reviewers set that is not about their own patient. Send it as a review's `changes`.",
    ),
    classification_id: z.string().nullable(),
    job_id: z.string().nullable(),
    case_id: z.string().nullable(),
    classification_type: z.enum(CLASSIFICATION_TYPES),
    assembly: z.enum(ASSEMBLIES),
    reviewer: z.string().nullable(),
  })
  .meta({ id: 'EarlierVerdict' });

const earlierVerdicts = z
  .array(EarlierVerdictSchema)
  .describe(
    "The account's verdicts on its other classifications of this variant, on either assembly, newest first.",
  );

const ids = {
  classification_id: z.string(),
  job_id: z.string().nullable(),
  case_id: z.string().nullable(),
  batch_id: z.string().nullable(),
};
const identity = { ...ids, created_at: z.iso.datetime() };

const storedFields = {
  ...identity,
  status: z.literal('completed'),
  request: z.looseObject({}).describe('What was asked, with its defaults.'),
  review: ReviewSchema,
  earlier_verdicts: earlierVerdicts,
};

export const ClassificationSchema = z
  .discriminatedUnion('classification_type', [
    AcmgResultSchema.extend(storedFields),
    AmpResultSchema.extend(storedFields),
  ])
  .meta({ id: 'Classification' });

export const PreviewSchema = z
  .discriminatedUnion('classification_type', [AcmgResultSchema.extend(ids), AmpResultSchema.extend(ids)])
  .meta({ id: 'ClassificationPreview' });

export const AcceptedClassificationSchema = z
  .object({
    classification_id: z.string(),
    job_id: z.string().nullable(),
    status: z.enum(['queued', 'running']),
    message: z.string(),
  })
  .meta({ id: 'AcceptedClassification' });

const headline = z.object({
  classification_id: z.string(),
  classification_type: z.enum(CLASSIFICATION_TYPES),
  classification: anyClass,
  ...headlineFields,
  review: z.object({ status: reviewStatus }),
});

export const ClassificationPageSchema = z.object({
  classifications: z.array(
    headline
      .extend({ ...identity, review: z.object({ status: reviewStatus, superseded_by: supersededBy }) })
      .meta({ id: 'ListedClassification' }),
  ),
  total: z.int(),
  next_cursor: z.string().nullable(),
});

export const BatchSchema = z
  .object({
    batch_id: z.string(),
    job_id: z.string().nullable(),
    case_id: z.string().nullable(),
    status: z.enum(['queued', 'running', 'completed']),
    total: z.int(),
    done: z.int(),
    results: z
      .array(
        z.union([
          headline.extend({ index: z.int(), earlier_verdicts: earlierVerdicts }),
          z.object({ index: z.int(), error: ProblemSchema }),
        ]),
      )
      .describe('In the order sent, once the batch is completed. `index` counts from 0.'),
    created_at: z.iso.datetime(),
    disclaimer: z.string(),
  })
  .meta({ id: 'ClassificationBatch' });

export const ModelListSchema = z.object({ models: z.array(z.string()), default: z.string().nullable() });

export type ClassifyBody = z.input<typeof ClassifyBodySchema>;
export type ClassificationView = z.infer<typeof ClassificationSchema>;
export type ClassificationPreview = z.infer<typeof PreviewSchema>;
export type AcceptedClassification = z.infer<typeof AcceptedClassificationSchema>;
export type ClassificationPage = z.infer<typeof ClassificationPageSchema>;
export type BatchView = z.infer<typeof BatchSchema>;
export type EarlierVerdict = z.infer<typeof EarlierVerdictSchema>;
export type ModelList = z.infer<typeof ModelListSchema>;

import { z } from 'zod';
import { THERAPY_EFFECTS } from '../../genomics/classification/amp/therapies.js';
import { AMP_TIERS, ONCOGENICITY_CLASSES } from '../../genomics/classification/codes.js';
import { variantDataSchema } from '../../genomics/classification/request.js';
import { TumourTypeSchema } from '../classification/result-schema.js';
import { WarningSchema } from '../jobs/schemas.js';

const level = z.enum(['A', 'B', 'C', 'D']);
const texts = z.array(z.string());
const oncogenicity = z.object({ classification: z.enum(ONCOGENICITY_CLASSES), points: z.number() });

export const TherapySchema = z
  .object({
    name: z.string(),
    effect: z.enum(THERAPY_EFFECTS),
    level: level.describe("AMP's level in this tumour type."),
    variants: texts,
    citations: texts,
    contrary: z
      .array(
        z.object({
          effect: z.enum(['sensitive', 'resistant']),
          level,
          variant: z.string(),
          citations: texts,
        }),
      )
      .describe('The evidence that points the other way.'),
    note: z.string().nullable().describe('How evidence in both directions was weighed.'),
  })
  .meta({ id: 'Therapy' });

export const BurdenSchema = z
  .object({
    status: z.enum(['assessed', 'not_assessed']),
    mutations_per_mb: z.number().nullable(),
    mutations: z.int().nullable(),
    territory_mb: z.number().nullable(),
    method: z.string().describe('How it was measured, or why it was not.'),
  })
  .meta({ id: 'MutationalBurden' });

export const TherapiesSchema = z.object({
  therapies: z.array(TherapySchema),
  tumour_type: TumourTypeSchema.nullable(),
  variants: z
    .array(z.object({ name: z.string(), tier: z.enum(AMP_TIERS), signed: z.boolean() }))
    .describe('Those that were weighed.'),
  mutational_burden: BurdenSchema,
  warnings: z.array(WarningSchema),
});

export type Therapies = z.infer<typeof TherapiesSchema>;

/** What only a tumour's candidate has. */
export const somaticCandidateFields = z
  .object({
    name: z.string().nullable(),
    tier: z.enum(AMP_TIERS).nullable().describe('By the rules alone, unreviewed.'),
    level: level.nullable(),
    oncogenicity: oncogenicity.nullable(),
    notes: z.array(WarningSchema),
    variant_data: variantDataSchema.nullable().describe('What to send to classify it.'),
  })
  .partial().shape;

export const SomaticDetailsSchema = z.object({
  level: level.nullable(),
  tumour_type: TumourTypeSchema.nullable(),
  oncogenicity: oncogenicity
    .extend({
      criteria: z
        .array(
          z.object({
            code: z.string(),
            strength: z.string().nullable(),
            source: z.string(),
            reason: z.string(),
          }),
        )
        .describe('Those that are met.'),
    })
    .nullable(),
  implications: z
    .array(
      z.object({ kind: z.string(), significance: z.string(), disease: z.string(), level, citations: texts }),
    )
    .describe('For the diagnosis and the prognosis, in this tumour type.'),
  notes: texts,
});

export const tumourReportFields = {
  tumour_type_match: TumourTypeSchema.nullable(),
  therapies: z
    .array(TherapySchema)
    .nullable()
    .describe('Judged on the signed findings together. Null without a tumour.'),
  mutational_burden: BurdenSchema.nullable(),
};

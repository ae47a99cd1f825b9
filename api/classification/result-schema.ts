import { z } from 'zod';
import { ASSEMBLIES } from '../../common/assembly.js';
import { VALIDITIES } from '../../common/gene-validity.js';
import { INHERITANCE_MODES } from '../../common/inheritance.js';
import {
  ACMG_CLASSES,
  AMP_TIERS,
  CRITERION_CODES,
  CLASS_BASES,
  CRITERION_STATES,
  ONCOGENICITY_CLASSES,
  STRENGTHS,
  VUS_LEVELS,
} from '../../genomics/classification/codes.js';
import { ATTEMPT_OUTCOMES, OPTIONAL_PARAMETERS } from '../../genomics/classification/model/types.js';
import { ALTERATION_TYPES } from '../../genomics/classification/result.js';
import { WarningSchema } from '../jobs/schemas.js';

const code = z.enum(CRITERION_CODES).meta({ id: 'CriterionCode' });
const acmgClass = z.enum(ACMG_CLASSES);
const ampLevel = z.enum(['A', 'B', 'C', 'D']).nullable();
const strength = z.enum(STRENGTHS).nullable();
const validity = z
  .enum(VALIDITIES)
  .nullable()
  .describe("ClinGen's class for the link between the gene and the disease.");
const clinvarVerdict = z.object({ classification: acmgClass, evidence_id: z.string() }).nullable();
const evidenceIds = z.array(z.string());
const coordinates = { chrom: z.string(), pos: z.int(), ref: z.string(), alt: z.string() };
const assessment = {
  state: z.enum(CRITERION_STATES),
  strength,
  reason: z.string(),
  evidence_ids: evidenceIds,
};
const claim = { code, reason: z.string(), evidence_ids: evidenceIds, quote: z.string().nullish() };
const usage = z.object({ prompt_tokens: z.int(), completion_tokens: z.int() });

export const anyClass = z.enum([...ACMG_CLASSES, ...AMP_TIERS]);

export const CriterionChangeSchema = z
  .object({ code, ...assessment })
  .partial({ strength: true, evidence_ids: true })
  .meta({ id: 'CriterionChange' });

const ConditionSchema = z
  .object({
    name: z.string(),
    id: z.string().nullable(),
    inheritance: z.string().nullable(),
    basis: z.string(),
    validity: validity.optional(),
  })
  .meta({ id: 'Condition' });

export const AlterationSchema = z
  .object({ type: z.enum(ALTERATION_TYPES), genes: z.array(z.string()), name: z.string() })
  .meta({ id: 'Alteration' });

export const TumourTypeSchema = z
  .object({
    entered: z.string(),
    understood: z.boolean(),
    name: z.string().nullable(),
    oncotree_code: z.string().nullable(),
    doid: z.string().nullable(),
  })
  .meta({ id: 'TumourType' });

const VariantInfoSchema = z
  .object({
    ...coordinates,
    gene: z.string().describe('Empty between genes.'),
    assembly: z.enum(ASSEMBLIES),
    normalized: z.object(coordinates).describe('Trimmed and left-aligned: the same for every spelling.'),
    transcript: z.string().nullable(),
    consequence: z.array(z.string()),
    hgvsc: z.string().nullable(),
    hgvsp: z.string().nullable(),
    alteration: AlterationSchema.optional().describe(
      'Where it was named by its genes, and so has no coordinates of its own.',
    ),
  })
  .meta({ id: 'VariantInfo' });

const ModelReportSchema = z
  .object({
    requested: z.string(),
    attempts: z.array(
      z.object({
        outcome: z.enum(ATTEMPT_OUTCOMES),
        prompt_version: z.int(),
        http_status: z.int().optional(),
        retry_after_ms: z.number().optional(),
        served_model: z.string().optional(),
        reply: z.string().optional(),
        usage: usage.optional(),
        refused_parameters: z.array(z.enum(OPTIONAL_PARAMETERS)).optional(),
      }),
    ),
    usage: usage.nullable(),
    summary: z
      .string()
      .nullable()
      .describe("The model's own words, unchecked. Never show them without `evidence_summary`."),
    classification_by_rules: anyClass,
    dropped: z.array(
      z.object({ kind: z.enum(['proposal', 'dispute']), code: z.string(), reason: z.string() }),
    ),
  })
  .meta({ id: 'ModelReport' });

const FindingSchema = z
  .object({
    evidence_id: z.string(),
    kind: z.enum(['therapy', 'resistance', 'diagnosis', 'prognosis', 'unspecified']),
    significance: z.string(),
    supports: z.boolean(),
    therapies: z.array(z.string()),
    disease: z.string(),
    variant: z.string(),
    variant_match: z.enum(['exact', 'codon', 'category', 'gene']),
    civic_level: z.string().nullable(),
    asserted_level: ampLevel,
    rating: z.number().nullable(),
    citation: z.string(),
    model_labelled: z.literal(true).optional().describe("From Varloom's own table of diagnostic markers."),
    in_tumour_type: z.boolean(),
    level: ampLevel,
  })
  .meta({ id: 'Finding' });

/** What a result and a line of a list have in common, but for the type and the class. */
export const headlineFields = {
  criteria_applied: z.array(code),
  variant_info: VariantInfoSchema,
  model: z.string().nullable().describe('Null where none took part.'),
  reference: z.object({ id: z.string(), assembly: z.enum(ASSEMBLIES), synthetic: z.boolean() }),
  warnings: z.array(WarningSchema),
};

const commonFields = {
  ...headlineFields,
  format_version: z.int(),
  evidence_summary: z.string(),
  condition: ConditionSchema.nullable(),
  criteria: z.array(
    z
      .object({
        code,
        ...assessment,
        source: z.enum(['rule', 'model', 'reviewer']),
        rule_assessment: z
          .object(assessment)
          .optional()
          .describe('What the rules said, where it was replaced.'),
      })
      .meta({ id: 'Criterion' }),
  ),
  evidence: z.array(
    z.object({
      id: z.string(),
      source: z.string(),
      release: z.string().nullable(),
      summary: z.string(),
      url: z.string().optional(),
    }),
  ),
  conflicts: z.array(z.string()),
  amendments: z.object({
    proposals: z.array(z.object({ ...claim, strength: strength.optional() })),
    disputes: z.array(z.object(claim)),
    changes: z.array(CriterionChangeSchema),
  }),
  ignored_proposals: z.array(z.object({ code, reason: z.string() })),
  model_report: ModelReportSchema.optional().describe('There where a model was asked, even in vain.'),
  disclaimer: z.string(),
};

export const AcmgResultSchema = z.object({
  classification_type: z.literal('acmg'),
  classification: acmgClass,
  ...commonFields,
  points: z.number(),
  classification_2015: acmgClass.nullable().describe('Null where the table of 2015 gives the same class.'),
  classification_without_clinvar: acmgClass,
  clinvar_conflict: z.boolean(),
  expert_verdict: clinvarVerdict,
  reviewed_record: clinvarVerdict.optional().describe("ClinVar's record, where it has two stars or more."),
  class_basis: z.enum(CLASS_BASES).optional().describe('What set the class.'),
  vus_level: z.enum(VUS_LEVELS).nullish(),
  risk_allele: z
    .object({
      kind: z.enum(['risk_allele', 'low_penetrance']),
      description: z.string(),
      evidence_id: z.string(),
    })
    .nullish(),
  conditions: z
    .array(
      z.object({
        id: z.string(),
        name: z.string(),
        inheritance: z.enum(INHERITANCE_MODES).nullable(),
        validity,
      }),
    )
    .optional()
    .describe("The gene's diseases, from which `condition` and `inheritance` can be chosen."),
});

export const AmpResultSchema = z.object({
  classification_type: z.literal('amp'),
  classification: z.enum(AMP_TIERS),
  ...commonFields,
  level: ampLevel,
  rule_condition: ConditionSchema.nullable(),
  findings: z.array(FindingSchema),
  tumour_type: TumourTypeSchema.nullish(),
  oncogenicity: z
    .object({
      classification: z.enum(ONCOGENICITY_CLASSES),
      points: z.number(),
      criteria: commonFields.criteria,
    })
    .nullish()
    .describe('Null for an amplification or a fusion, which the ClinGen/CGC/VICC procedure does not cover.'),
  partial_profiles: z
    .array(
      z.object({
        name: z.string(),
        part_count: z.int(),
        parts_met: z.array(z.int()),
        findings: z.array(FindingSchema),
      }),
    )
    .optional()
    .describe('Profiles of several variants. Their findings hold only where the tumour has every part.'),
});

import { z } from 'zod';
import { ASSEMBLIES } from '../../common/assembly.js';
import { ReferenceSchema, WarningSchema } from '../jobs/schemas.js';
import { decimal, GenotypeSchema, StructuralSchema, text, whole } from '../variants/row-schema.js';
import { HpoTermSchema, PedigreeSchema, VerdictSchema } from './schemas.js';
import { SvVerdictSchema } from '../reviews/structural-schemas.js';

const ofAnyFinding = {
  chrom: z.string(),
  pos: z.int(),
  ref: z.string(),
  alt: z.string(),
  gene: text,
  consequence: z.array(z.string()),
  filter: text.describe("The call's FILTER."),
  low_confidence: z.literal(true).nullable(),
  reporting_condition: text.describe('Of a secondary finding: what else the gene list asks for.'),
};

const SmallFindingSchema = VerdictSchema.extend({
  ...ofAnyFinding,
  transcript: text,
  hgvsc: text,
  hgvsp: text,
  condition: z.object({ name: z.string(), id: text, inheritance: text }).nullable(),
  criteria: z
    .array(z.object({ code: z.string(), strength: text, source: z.string(), reason: z.string() }))
    .describe('Those that are met.'),
  evidence_summary: z.string(),
  model: text,
  row_id: whole.describe("Null, like `genotypes`, where the job's file lacks the allele."),
  genotypes: z.record(z.string(), GenotypeSchema).nullable(),
}).meta({ id: 'SmallFinding' });

const SvFindingSchema = SvVerdictSchema.extend({
  classification_type: z.literal('sv'),
  ...ofAnyFinding,
  genes: z.array(z.string()).describe('All that it harms or, if there is none, all that it touches.'),
  genotypes: z.record(z.string(), GenotypeSchema),
  sv: StructuralSchema,
}).meta({ id: 'SvFinding' });

const FindingSchema = z
  .discriminatedUnion('classification_type', [SmallFindingSchema, SvFindingSchema])
  .meta({ id: 'ReportFinding' });

export const UncoveredSchema = z.object({
  sample: z.string(),
  below_depth: z.int(),
  bases: z.int(),
  region_count: z.int(),
  regions: z
    .array(z.object({ chrom: z.string(), start: z.int(), end: z.int(), mean_depth: decimal }))
    .describe('The first of `region_count`.'),
});

export const ReportSchema = z.object({
  job_id: z.string(),
  sample_name: z.string(),
  sample_type: text,
  assembly: z.enum(ASSEMBLIES),
  samples: z
    .array(z.string())
    .describe("The pedigree's members, or else all. Findings give only their calls."),
  pedigree: PedigreeSchema.nullable(),
  phenotype_terms: z.array(z.string()),
  hpo_terms: z.array(HpoTermSchema),
  indication_genes: z.array(z.string()),
  findings: z
    .array(FindingSchema)
    .describe("The job's reviewed classifications and structural variants, the gravest first."),
  secondary_findings: z
    .object({ gene_list: z.string(), findings: z.array(FindingSchema) })
    .nullable()
    .describe('Null unless the case opts in.'),
  methods: z.array(z.string()),
  limitations: z.array(z.string()),
  reference: ReferenceSchema.nullable(),
  sources: z.array(z.object({ layer: z.string(), name: z.string(), release: text })),
  uncovered_regions: z
    .array(UncoveredSchema)
    .nullable()
    .describe('Null, for unknown, unless the variants were called here from reads.'),
  reviewers: z.array(z.string()),
  disclaimer: z.string(),
  created_at: z.string(),
  warnings: z.array(WarningSchema).describe('For the laboratory, and not to be printed.'),
});

export type Report = z.infer<typeof ReportSchema>;
export type SmallFinding = z.infer<typeof SmallFindingSchema>;
export type SvFinding = z.infer<typeof SvFindingSchema>;
export type ReportFinding = z.infer<typeof FindingSchema>;

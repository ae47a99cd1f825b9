import { z } from 'zod';
import type { Observations } from '../../cases/allele-index/search.js';
import type { ClinvarClass } from '../../genomics/reference/layers/clinvar/record.js';
import { CLINVAR_BY_GRAVITY } from '../../genomics/reference/layers/clinvar/row-fields.js';
import { ROW_FIELDS } from '../../genomics/rows/row.js';
import { decimal, GenotypeSchema, text, VariantSchema } from '../variants/row-schema.js';
import { warnings } from '../variants/schemas.js';

export const ObservationSchema = z
  .object({
    job_id: z.string(),
    job_name: z.string(),
    case_id: text.describe('The first case in which the sample is linked to a person.'),
    case_name: text,
    person: text,
    patient_id: text,
    affected: z.boolean().nullable(),
    sample: text.describe('Null for a file without sample columns.'),
    zygosity: GenotypeSchema.shape.zygosity,
    genotype: GenotypeSchema,
    variant: VariantSchema.pick({
      ...{ row_id: true, chrom: true, pos: true, ref: true, alt: true, filter: true, gene: true },
      ...{ consequence: true, impact: true, hgvsc: true, hgvsp: true, sv: true },
    })
      .extend({
        gnomad: z.object({ af: decimal }).nullable(),
        clinvar: z.object({ classification: z.enum(CLINVAR_BY_GRAVITY) }).nullable(),
      })
      .describe("Part of the job's row, as that job spelled and annotated it."),
  })
  .meta({ id: 'Observation' });

export const SearchResultSchema = z.object({
  observations: z.array(ObservationSchema),
  next_cursor: text,
  jobs_searched: z.int(),
  warnings,
});

export type Observation = z.infer<typeof ObservationSchema>;
export type SearchResult = z.infer<typeof SearchResultSchema>;

export function observationView(found: Observations['observations'][number]): Observation {
  const { job, member, sample, genotype, filter, cells } = found;
  const { chrom, pos, ref, alt, gene, impact, hgvsc, hgvsp, consequence, sv, gnomad_af, clinvar_class } =
    cells;
  return {
    job_id: job.id,
    job_name: job.name,
    case_id: member?.caseId ?? null,
    case_name: member?.caseName ?? null,
    person: member?.person.id ?? null,
    patient_id: member?.person.patient_id ?? null,
    affected: member?.person.affected ?? null,
    sample,
    zygosity: genotype.zygosity,
    genotype,
    variant: {
      ...{ row_id: found.order.rowId, chrom, pos, ref, alt, filter, gene, impact, hgvsc, hgvsp },
      consequence: consequence === null ? null : ROW_FIELDS.consequence.decode!(consequence),
      sv: sv === null ? null : JSON.parse(sv),
      gnomad: gnomad_af === null ? null : { af: gnomad_af as number },
      clinvar: clinvar_class === null ? null : { classification: clinvar_class as ClinvarClass },
    },
  };
}

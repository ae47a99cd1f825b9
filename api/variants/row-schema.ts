import { z } from 'zod';
import { ORIGINS } from '../../genomics/inheritance/origin.js';
import { ALLELIC_STATES } from '../../genomics/inheritance/row-inheritance.js';
import type { Field, Fields, Group, RowOf } from '../../genomics/rows/field.js';
import { CALL_FIELDS } from '../../genomics/rows/fields/calls.js';
import { ROW_FIELDS } from '../../genomics/rows/row.js';

export const text = z.string().nullable();
export const whole = z.int().nullable();
export const decimal = z.number().nullable();

type ShapeOf<Row> = { [Name in keyof Row]: z.ZodType<Row[Name]> };

function schemaOf(field: Field | Group): z.ZodType {
  if ('members' in field) return z.object(shapeOf(field.members)).nullable();
  const { schema, always, label: title, description } = field;
  return (always ? schema(z) : schema(z).nullable()).meta({ title, description });
}

function shapeOf<Declared extends Fields>(fields: Declared): ShapeOf<RowOf<Declared>> {
  const shown = Object.entries(fields).filter(([, field]) => !('hidden' in field));
  return Object.fromEntries(shown.map(([name, field]) => [name, schemaOf(field)])) as ShapeOf<
    RowOf<Declared>
  >;
}

export const GenotypeSchema = z.object(shapeOf(CALL_FIELDS)).meta({ id: 'Genotype' });

export const InheritanceSchema = z
  .object({
    origin: z.enum(ORIGINS).describe("By the parents' genotypes and reads. A failed check makes it unknown."),
    reason: z.string(),
    zygosity: z
      .enum(ALLELIC_STATES)
      .nullable()
      .describe('By the number of copies that the patient has there.'),
  })
  .meta({ id: 'Inheritance' });

const InHouseSchema = z
  .object({
    carriers: z.int().describe('People, and not files. Homozygotes are among them.'),
    homozygotes: z.int(),
    samples: z
      .int()
      .describe(
        'The people with a file on this assembly. Those without the variant are not known to be reference there.',
      ),
  })
  .meta({ id: 'InHouse' });

export const VariantSchema = z
  .object({
    ...shapeOf(ROW_FIELDS),
    genotypes: z.record(z.string(), GenotypeSchema),
    in_house: InHouseSchema.nullish().describe(
      "Among the account's people, less those of the same case or job.",
    ),
    lab_verdict: z
      .object({
        classification: z.string(),
        reviewed_at: z.string().nullable(),
        imported: z.boolean(),
        conflicting: z.boolean(),
      })
      .nullish()
      .describe(
        "The laboratory's latest class for the variant, and whether another of its verdicts disagrees.",
      ),
    inheritance: InheritanceSchema.nullish().describe('Given with the `inheritance` filter.'),
  })
  .meta({ id: 'Variant' });

export const StructuralSchema = ROW_FIELDS.sv.schema(z);

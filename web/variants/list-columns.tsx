import type { FieldList } from '../../api/variants/fields-route.js';
import type { Variant } from '../../client/variants.js';
import type { Scope } from '../app/scope.js';
import { ClinvarCell, GnomadCell } from './cells.js';
import type { OptionalColumn } from './ColumnChooser.js';
import { type Column, CONSEQUENCE_COLUMN, fieldColumn, sampleColumns, scoreFields } from './columns.js';
import { LABORATORY_COLUMN } from './laboratory-columns.js';

/** One entry of the column chooser. */
export interface ListColumn extends OptionalColumn {
  /** The fields that it shows, for an export. */
  fields: string[];
  /** The first row says whose calls the rows have. */
  columns(first: Variant): Column[];
}

/** What the first column, the variant's name, shows. */
export const NAME_FIELDS = ['chrom', 'pos', 'ref', 'alt', 'gene', 'transcript', 'hgvsc', 'filter'];

/** Too much for a cell, or nothing to a reader. */
const NOT_OFFERED = ['row_id', 'sv', 'joint_effects', 'consequence'];

/** The columns that put several fields together, and then one for each field that the API declares. */
export function listColumns(scope: Scope, declared: FieldList, subject?: string): ListColumn[] {
  const structural = (...fields: string[]): string[] =>
    scope.jobs.some((job) => job.sv_annotation) ? fields : [];
  const combined = (column: Column, fields: string[]): ListColumn => ({
    id: column.heading,
    label: column.heading,
    byDefault: true,
    fields,
    columns: () => [column],
  });
  const scores = scope.jobs.some((job) => job.enable_pathogenicity_scoring) ? scoreFields(declared) : [];
  const usual = [...scores, ...declared.fields.filter(({ name }) => name === 'qual')];
  const others = declared.fields.filter(
    (field) => field.path && !usual.includes(field) && !NOT_OFFERED.includes(field.name),
  );
  return [
    combined(CONSEQUENCE_COLUMN, [
      'consequence',
      'impact',
      'hgvsp',
      ...structural('sv_type', 'sv_end', 'sv_length', 'sv_rank'),
    ]),
    {
      id: 'Calls',
      label: 'Calls',
      byDefault: true,
      fields: ['zygosity', 'ad_alt', 'dp'],
      columns: (first) => sampleColumns(first, scope.patient, subject),
    },
    combined({ heading: 'gnomAD', sort: 'af', cell: ({ variant }) => <GnomadCell variant={variant} /> }, [
      'gnomad_status',
      'gnomad_af',
      ...structural('sv_gnomad_status', 'sv_gnomad_af', 'sv_dgv_af'),
    ]),
    combined(
      { heading: 'ClinVar', sort: '-clinvar', cell: ({ variant }) => <ClinvarCell variant={variant} /> },
      ['clinvar_status', 'clinvar_significance', 'clinvar_stars', ...structural('sv_clinvar_count')],
    ),
    combined(LABORATORY_COLUMN, []),
    ...[...usual, ...others].map((field): ListColumn => ({
      id: field.name,
      label: field.label,
      byDefault: usual.includes(field),
      fields: [field.name],
      columns: () => [fieldColumn(field)],
    })),
  ];
}

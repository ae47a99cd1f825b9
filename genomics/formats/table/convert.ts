import { type Assembly, otherAssembly } from '../../../common/assembly.js';
import { Problem } from '../../../common/problem.js';
import { readSettings } from '../../../common/settings.js';
import type { Warning } from '../../../common/warning.js';
import type { Bundle } from '../../reference/bundle.js';
import { assemblyInText } from '../../variant/assembly-names.js';
import { excerpt } from '../../variant/hgvs/name.js';
import { EXPECTED_HEADERS, type Role } from './headers.js';
import { cellOf, findLayout, type Layout } from './layout.js';
import { RowConverter } from './row-converter.js';
import { RowVariants } from './row-variants.js';
import { type TableLimits, tableSettings } from './settings.js';
import { openTable, type Table } from './table.js';
import { VcfOutput } from './vcf-output.js';
import { LineWarnings } from './line-warnings.js';

export interface ConvertOptions {
  assembly: Assembly;
  /** Completes `-` alleles and resolves names. Give it whenever one is installed, annotation or not. */
  bundle: Bundle | null;
  /** Annotation was asked for, so a table without variant columns, or of the other assembly, is refused. */
  requireVariants: boolean;
  /** Default: read from the environment. */
  limits?: TableLimits;
  signal?: AbortSignal;
}

export interface TableSummary {
  rows: number;
  /** Rows that were kept without an allele. */
  unresolved_rows: number;
  /** The header that served each role, as in `{ chrom: 'Chr', pos: 'Start' }`. Empty if none names variants. */
  columns_used: Record<string, string>;
  /** The table names its assembly, or gives names that were placed on it. */
  assembly_is_known: boolean;
  warnings: Warning[];
}

const LISTED_HEADERS = 40;
const COORDINATE_ROLES: Role[] = [
  'chrom',
  'pos',
  'end',
  'location',
  'ref',
  'alt',
  'sv_type',
  'copy_number',
  'build',
];

/**
 * Writes a table as an uncompressed VCF, in the table's order. `input` is the file's inflated bytes, in
 * any encoding. The work is done on the calling thread, which it yields every few rows.
 */
export async function convertTable(
  input: AsyncIterable<Buffer>,
  outputVcf: string,
  options: ConvertOptions,
): Promise<TableSummary> {
  const bytes = input[Symbol.asyncIterator]();
  try {
    const tally = new LineWarnings();
    const limits = options.limits ?? readSettings(tableSettings);
    const table = await openTable({ [Symbol.asyncIterator]: () => bytes }, limits, tally);
    return await writeTable(table, outputVcf, options, tally);
  } finally {
    await bytes.return?.();
  }
}

async function writeTable(
  table: Table,
  path: string,
  options: ConvertOptions,
  tally: LineWarnings,
): Promise<TableSummary> {
  const layout = findLayout(table.headers, table.preview, options.assembly, options.bundle?.genome ?? null);
  layout.assembly ??= table.declaredAssembly;
  const warnings = [...layout.warnings];
  const variants = variantsOf(table, layout, options, ({ code, message }) => {
    if (options.requireVariants) throw new Problem(code, message);
    warnings.push({ code, message });
  });
  const converter = new RowConverter(table.headers, layout, variants, tally);
  const output = await VcfOutput.open(path, converter.carriedHeaders, converter.samples);
  try {
    for await (const batch of table.batches) {
      options.signal?.throwIfAborted();
      await output.write(batch.map((record) => converter.convert(record)));
    }
    if (!(await output.finish(options.signal))) {
      const message =
        'The table names too many samples to give each a genotype column. Their names are in extra.';
      warnings.push({ code: 'samples_not_separated', message });
    }
  } finally {
    await output.close();
  }
  return {
    rows: converter.rows,
    unresolved_rows: converter.unresolvedRows,
    columns_used: variants ? columnsUsed(table.headers, layout, variants, converter.samples === null) : {},
    assembly_is_known: !isPositional(layout) || (layout.assembly ?? layout.columns.build ?? null) !== null,
    warnings: [...warnings, ...tally.list()],
  };
}

type Obstacle = { code: 'no_variant_columns' | 'assembly_mismatch'; message: string };

/** The reader of the rows' variants, if there are any. `report` hears what stands in the way of annotation. */
export function variantsOf(
  { headers, preview }: Table,
  layout: Layout,
  { assembly, bundle }: Pick<ConvertOptions, 'assembly' | 'bundle'>,
  report: (obstacle: Obstacle) => void,
): RowVariants | null {
  if (!layout.hasCoordinates && layout.names.length === 0) {
    const more = headers.length > LISTED_HEADERS ? ` and ${headers.length - LISTED_HEADERS} more` : '';
    const found = headers.slice(0, LISTED_HEADERS).map(excerpt).join(', ') + more;
    report({
      code: 'no_variant_columns',
      message: `No columns identify variants. Found: ${found}. Expected: ${EXPECTED_HEADERS}.`,
    });
    return null;
  }
  const other = otherAssembly(assembly);
  const builds = preview.map((cells) => layout.assembly ?? assemblyInText(cellOf(layout, cells, 'build')));
  if (!isPositional(layout) || !builds.includes(other) || builds.includes(assembly))
    return new RowVariants(layout, assembly, bundle);
  report({
    code: 'assembly_mismatch',
    message: `The table says that its positions are on ${other}, but the assembly is ${assembly}. Send it with assembly ${other}.`,
  });
  return new RowVariants(layout, other, null);
}

function isPositional({ hasCoordinates, names }: Layout): boolean {
  return hasCoordinates || names[0]?.kind === 'coordinates';
}

function columnsUsed(
  headers: string[],
  layout: Layout,
  { namesUsed }: RowVariants,
  namesSamples: boolean,
): Record<string, string> {
  const names = layout.hasCoordinates || namesUsed.size > 0 ? [...namesUsed] : layout.names.slice(0, 1);
  const roles = [
    ...(layout.hasCoordinates ? COORDINATE_ROLES : []),
    ...(names.some(({ kind }) => kind === 'change') ? (['transcript', 'gene'] as const) : []),
    ...(namesSamples ? (['sample'] as const) : []),
  ];
  const used = [
    ...roles.map((role) => [role, layout.columns[role]] as const),
    ...names.map(({ kind, index }) => [kind, index] as const),
  ];
  return Object.fromEntries(
    used.flatMap(([role, index]) => (index === undefined ? [] : [[role, headers[index]]])),
  );
}

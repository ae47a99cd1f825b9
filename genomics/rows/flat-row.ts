import { invalidField } from '../../common/problem.js';
import type { FlatCell, NamedField } from './field.js';
import type { TableDescription } from './table-description.js';
import { CALL_FIELD_LIST, fieldReader, ROW_FIELD_LIST, type StoredRow } from './row.js';

export interface FlatColumn {
  name: string;
  /** The name of its field, which asks for the columns of all samples, tracks or extra cells at once. */
  field: string;
  exported?: true | 'last';
  cell(row: StoredRow): FlatCell;
}

/** Every column that a spreadsheet of the table can have. */
function possibleColumns(table: TableDescription, undeclared: readonly string[]): FlatColumn[] {
  const columnOf = (field: NamedField, name = field.column, sample = 0): FlatColumn => {
    const [read, flat] = [fieldReader(field), field.flat ?? plain];
    const cell = (row: StoredRow): FlatCell => {
      const value = read(row, table, sample);
      return value == null ? null : flat(value, row);
    };
    return { name, field: field.column, exported: field.exported, cell };
  };
  const entries = (column: string, names: readonly string[]): FlatColumn[] => {
    const field = ROW_FIELD_LIST.find((one) => one.column === column)!;
    return names.map((name) =>
      columnOf(
        { ...field, exported: true, flat: (values: Record<string, FlatCell>) => values[name] },
        `${column}.${name}`,
      ),
    );
  };
  return [
    ...ROW_FIELD_LIST.filter(isExportable).map((field) => columnOf(field)),
    ...table.samples.flatMap((name, sample) =>
      CALL_FIELD_LIST.filter(isExportable).map((field) => columnOf(field, `${name}.${field.column}`, sample)),
    ),
    ...entries('tracks', table.track_columns),
    ...entries('extra', table.extra_columns ?? []),
    ...undeclared.map((name): FlatColumn => ({
      name,
      field: name,
      exported: true,
      cell: (row) => row[name] as FlatCell,
    })),
  ];
}

export function isExportable({ exported, hidden }: NamedField): boolean {
  return exported !== undefined || !hidden;
}

/** The columns that are asked for by name, in that order, or else the default ones. `undeclared` columns are shown as they are. */
export function flatColumns(
  table: TableDescription,
  names?: readonly string[],
  undeclared: readonly string[] = [],
): FlatColumn[] {
  const possible = possibleColumns(table, undeclared);
  if (!names) return [true, 'last'].flatMap((place) => possible.filter(({ exported }) => exported === place));
  const chosen = names.flatMap((wanted) => {
    const named = possible.filter(({ name, field }) => name === wanted || field === wanted);
    if (named.length > 0 || CALL_FIELD_LIST.some(({ column }) => column === wanted)) return named;
    throw invalidField('columns', `there is no column "${wanted}". GET /api/fields lists them.`);
  });
  return [...new Set(chosen)];
}

function plain(value: unknown): FlatCell {
  return typeof value === 'string' || typeof value === 'number' ? value : JSON.stringify(value);
}

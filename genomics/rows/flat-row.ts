import type { FlatCell, NamedField } from './field.js';
import type { TableDescription } from './row-file.js';
import { CALL_FIELD_LIST, fieldReader, ROW_FIELD_LIST, type StoredRow } from './row.js';

export interface FlatColumn {
  name: string;
  exported?: true | 'last';
  cell(row: StoredRow): FlatCell;
}

/** Every column that a spreadsheet of the table can have, with the calls of the samples at these places. */
export function flatColumns(table: TableDescription, samples: readonly number[]): FlatColumn[] {
  const columnOf = (field: NamedField, name = field.column, sample = 0): FlatColumn => {
    const [read, flat] = [fieldReader(field), field.flat ?? plain];
    const cell = (row: StoredRow): FlatCell => {
      const value = read(row, table, sample);
      return value == null ? null : flat(value, row);
    };
    return { name, exported: field.exported, cell };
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
    ...samples.flatMap((sample) =>
      CALL_FIELD_LIST.filter(isExportable).map((field) =>
        columnOf(field, `${table.samples[sample]}.${field.column}`, sample),
      ),
    ),
    ...entries('tracks', table.track_columns),
    ...entries('extra', table.extra_columns ?? []),
  ];
}

export function isExportable({ exported, hidden }: NamedField): boolean {
  return exported !== undefined || !hidden;
}

export function defaultColumns(columns: readonly FlatColumn[]): FlatColumn[] {
  return [true, 'last'].flatMap((place) => columns.filter(({ exported }) => exported === place));
}

function plain(value: unknown): FlatCell {
  return typeof value === 'string' || typeof value === 'number' ? value : JSON.stringify(value);
}

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NumberColumn, packNumbers } from '../../genomics/reference/table/number-column.js';
import { TableWriter } from '../../genomics/reference/table/table-writer.js';
import { Table } from '../../genomics/reference/table/table.js';
import { decodeFraction, encodeFraction } from '../../genomics/reference/table/values.js';
import { temporaryDirectory } from '../support/temporary.js';

const anyWidth = fc.integer({ min: 0, max: 32 }).chain((bits) => fc.integer({ min: 0, max: 2 ** bits - 1 }));
const mostlySmall = fc.oneof({ arbitrary: fc.nat(3), weight: 6 }, { arbitrary: anyWidth, weight: 1 });

test('a number column gives back every value, whatever their spread', () => {
  const lists = fc.oneof(
    ...[anyWidth, mostlySmall, fc.constant(7)].map((value) =>
      fc.array(value, { minLength: 1, maxLength: 200, size: 'max' }),
    ),
  );
  fc.assert(
    fc.property(lists, (values) => {
      const column = new NumberColumn(Buffer.from(packNumbers(Uint32Array.from(values))), values.length);
      expect(values.map((_, row) => column.at(row))).toEqual(values);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a few large values do not widen the small ones', () => {
  const values = Uint32Array.from({ length: 8000 }, (_, row) => (row % 100 === 0 ? 1_000_000 : row % 2));
  expect(packNumbers(values).length).toBeLessThan((8000 * 2.5) / 8);
});

test('a fraction of up to six digits is stored exactly', () => {
  fc.assert(
    fc.property(fc.nat(999_999), fc.integer({ min: 6, max: 15 }), (digits, places) => {
      const fraction = Number(`${digits}e-${places}`);
      expect(decodeFraction(encodeFraction(fraction))).toBe(fraction);
    }),
    { seed: 1 },
  );
  expect([0, 1, NaN, -0.1, 1.5].map((value) => decodeFraction(encodeFraction(value)))).toEqual([
    0,
    1,
    null,
    null,
    null,
  ]);
});

test.each([
  ['sorted', (row) => row >> 1],
  ['nearly sorted', (row) => (row % 7 === 0 ? Math.max(0, row - 5) : row)],
  ['reversed', (row) => 2000 - row],
  ['shuffled', (row) => (row * 7919) % 1201],
])('%s rows come back by key, and equal keys in their order of arrival', async (_order, keyOf) => {
  // Blocks this small make more runs than one merge takes.
  const directory = temporaryDirectory();
  const writer = new TableWriter(directory, { numberColumns: 2, textColumns: 1, blockRows: 1 });
  const rows = Array.from({ length: 1600 }, (_, row) => ({
    partition: row % 10 === 0 ? 5 : 0,
    key: keyOf(row),
    row,
    text: row % 3 ? '' : `é${row}`,
  }));
  for (const { partition, key, row, text } of rows) {
    writer.add(partition, key);
    writer.setNumber(1, row);
    writer.setText(0, text);
  }
  await writer.finish(new AbortController().signal);

  const table = new Table(directory);
  const read = (partition, first, last) =>
    Array.from(table.rows(partition, first, last), ([block, at]) => ({
      partition,
      key: block.keys[at],
      row: block.number(1, at),
      text: block.text(0, at),
    }));
  const sorted = rows.toSorted((a, b) => a.partition - b.partition || a.key - b.key);
  expect([...read(0, 0, 9999), ...read(3, 0, 9999), ...read(5, 0, 9999)]).toEqual(sorted);
  for (const key of [1100, 1003, 1002, 1200]) {
    expect(read(0, key, key)).toEqual(sorted.filter((row) => row.partition === 0 && row.key === key));
  }
});

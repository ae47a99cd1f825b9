import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { ParquetWriter } from '../../genomics/formats/parquet/writer.js';
import { startEngine } from '../../storage/variant-tables/duckdb.js';
import { temporaryDirectory } from '../support/temporary.js';

// DuckDB is the judge: what it reads must be what was written, also where it skips row groups by their statistics.

const engine = await startEngine({ threads: 1, megabytes: 512, spillDirectory: null });
const connection = await engine.connect();
afterAll(() => engine.closeSync());
const directory = temporaryDirectory();
let files = 0;

const text = fc.oneof(
  fc.constantFrom('A', 'a', 'é', '1', '10'),
  fc.string({ unit: 'grapheme', maxLength: 40 }),
);
const whole = fc.oneof(fc.integer(), fc.nat(3)).filter((value) => value > -(2 ** 31));
const decimal = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value || 0);
const COLUMNS = [
  [{ name: 'text', type: 'VARCHAR' }, text],
  [{ name: 'whole', type: 'INTEGER' }, whole],
  [{ name: 'long', type: 'BIGINT' }, fc.maxSafeInteger()],
  [{ name: 'fraction', type: 'DOUBLE' }, fc.oneof(decimal, fc.constantFrom(0, 0.5))],
  [{ name: 'flag', type: 'BOOLEAN' }, fc.boolean()],
  [
    { name: 'texts', type: 'VARCHAR', separator: ';'.charCodeAt(0) },
    fc.array(
      text.map((item) => item.replaceAll(';', '')),
      { minLength: 1, maxLength: 4 },
    ),
  ],
  [
    { name: 'wholes', type: 'INTEGER', length: 3 },
    fc.array(fc.option(whole), { minLength: 3, maxLength: 3 }),
  ],
];
const SCHEMAS = COLUMNS.map(([schema]) => schema);

function write(rows, rowsPerGroup, schemas = SCHEMAS) {
  const path = join(directory, `${files++}.parquet`);
  const file = new ParquetWriter(path, schemas, rowsPerGroup);
  for (const cells of rows) {
    for (const [at, cell] of cells.entries()) {
      const column = file.columns[at];
      if (cell === null) continue;
      if (column.schema.type === 'VARCHAR') {
        const bytes = Buffer.from([cell].flat().join(';'));
        column.addText(file.row, bytes, 0, bytes.length);
      } else for (const item of [cell].flat()) column.addNumber(file.row, Number(item ?? NaN));
    }
    file.endRow();
  }
  expect(file.close({ note: 'kept' })).toBe(rows.length);
  return path;
}

async function read(sql, values) {
  const rows = (await connection.runAndReadAll(sql, values)).getRowsJS();
  return rows.map((cells) => cells.map((cell) => (typeof cell === 'bigint' ? Number(cell) : cell)));
}

/** Rows come in runs, as variants' cells do, so that both kinds of encoding and their joints are met. */
const rowsInRuns = fc
  .array(
    fc.tuple(
      fc.tuple(...COLUMNS.map(([, value]) => fc.option(value, { freq: 3 }))),
      fc.constantFrom(1, 1, 7, 16, 41),
    ),
  )
  .map((runs) => runs.flatMap(([cells, length]) => Array(length).fill(cells)));

test('any rows read back as they were written, whatever the size of the row groups', async () => {
  await fc.assert(
    fc.asyncProperty(rowsInRuns, fc.constantFrom(5, 64, 1000), async (rows, rowsPerGroup) => {
      expect(await read(`FROM '${write(rows, rowsPerGroup)}'`)).toEqual(rows);
    }),
    { seed: 20, numRuns: 150 },
  );
});

test('the statistics never hide a row from a filter', async () => {
  await fc.assert(
    fc.asyncProperty(rowsInRuns, fc.nat(), async (rows, choice) => {
      fc.pre(rows.length > 0);
      const path = write(rows, 9);
      for (const [at, { name, type }] of SCHEMAS.slice(0, 5).entries()) {
        const wanted = rows[choice % rows.length][at];
        const found = await read(
          `SELECT count(*) FROM '${path}' WHERE ${name} ${wanted === null ? 'IS NULL' : `= $1::${type}`}`,
          wanted === null ? [] : [String(wanted)],
        );
        expect(found).toEqual([[rows.filter((cells) => cells[at] === wanted).length]]);
      }
    }),
    { seed: 20, numRuns: 60 },
  );
});

test('a row group with more distinct values than a dictionary takes', async () => {
  const rows = Array.from({ length: 70_000 }, (_, row) => [
    `c.${row}A>G`,
    row % 4097,
    row * 2 ** 20 - 2 ** 35,
    row / 7,
    row % 3 === 0,
    [`${row}`, ''],
    [row, null, row % 5],
  ]);
  expect(JSON.stringify(await read(`FROM '${write(rows, 66_000)}'`))).toBe(JSON.stringify(rows));
});

test('each row group states its range, and the file keeps its notes', async () => {
  const schemas = SCHEMAS.slice(0, 2);
  const path = write(
    [
      ['b', 7],
      ['a', -2],
      [null, null],
      ['c', 0],
    ],
    3,
    schemas,
  );
  expect(
    await read(`SELECT stats_min_value, stats_max_value, stats_null_count FROM parquet_metadata('${path}')`),
  ).toEqual([
    ['a', 'b', 1],
    ['-2', '7', 1],
    ['c', 'c', 0],
    ['0', '0', 0],
  ]);
  expect(await read(`SELECT decode(key), decode(value) FROM parquet_kv_metadata('${path}')`)).toEqual([
    ['note', 'kept'],
  ]);
});

test('a number too large for its column is an error, and never another number', () => {
  expect(() => write([[2 ** 31]], 8, [SCHEMAS[1]])).toThrow('The column whole cannot hold');
});

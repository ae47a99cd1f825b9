import { rmSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { messageOf, Problem } from '../../../../common/problem.js';
import { lines, wholeLineChunks } from '../../../formats/text/lines.js';
import type { BuildContext, Source } from '../../layer.js';

/** Takes the gzipped matrix of the protein with this MD5. */
export type MatrixSink = (source: Source, md5: string, matrix: Uint8Array) => void;

const DUMP_TABLES = ['protein_function_predictions', 'translation_md5', 'attrib'] as const;
const [TAB, NEWLINE, BACKSLASH] = Buffer.from('\t\n\\');
const ESCAPED_BYTES = new Map(
  Object.entries({ '0': 0, b: 8, t: 9, n: 10, r: 13, Z: 26 }).map(([letter, byte]) => [
    letter.charCodeAt(0),
    byte,
  ]),
);

/** Reads the matrices of the wanted proteins from SQLite files and from the three tables of the MySQL dump. */
export async function readMatrices(
  context: BuildContext,
  wanted: Set<string>,
  sink: MatrixSink,
): Promise<void> {
  const dump = DUMP_TABLES.map((table) => context.sources.find(({ name }) => name.includes(`${table}.txt`)));
  const [predictions, md5s, attributes] = dump;
  if (dump.some(Boolean) && !(predictions && md5s && attributes)) {
    const files = DUMP_TABLES.map((table) => `${table}.txt.gz`).join(', ');
    throw new Problem('invalid_reference_source', `SIFT from Ensembl's MySQL dump needs all of ${files}.`);
  }
  for (const source of context.sources) {
    if (source === predictions) await readDump(source, md5s!, attributes!, wanted, sink);
    else if (!dump.includes(source)) await readSqlite(context, source, wanted, sink);
  }
}

async function readSqlite(
  context: BuildContext,
  source: Source,
  wanted: Set<string>,
  sink: MatrixSink,
): Promise<void> {
  const { default: sqlite } = await import('node-sqlite3-wasm');
  // The library locks a database by making a folder beside it, and the source's folder is not ours to write in.
  const link = join(context.directory, 'source.db');
  symlinkSync(resolve(await source.localFile()), link);
  const database = new sqlite.Database(link, { readOnly: true });
  try {
    // Some files name the analysis, and some give Ensembl's attribute number for it.
    const statement = database.prepare("SELECT md5, matrix FROM predictions WHERE analysis IN ('sift', 267)");
    try {
      for (const { md5, matrix } of statement.iterate()) {
        await setImmediate(undefined, { signal: context.signal });
        if (wanted.has(md5 as string)) sink(source, md5 as string, matrix as Uint8Array);
      }
    } finally {
      statement.finalize();
    }
  } catch (error) {
    if (!(error instanceof sqlite.SQLite3Error)) throw error;
    throw new Problem(
      'invalid_reference_source',
      `${source.name} is not Ensembl's SQLite file of SIFT matrices (${messageOf(error)}).`,
    );
  } finally {
    database.close();
    rmSync(link);
  }
}

async function readDump(
  predictions: Source,
  md5s: Source,
  attributes: Source,
  wanted: Set<string>,
  sink: MatrixSink,
): Promise<void> {
  const siftIds = new Set<string>();
  for await (const line of lines(attributes)) {
    const [id, , value] = line.split('\t');
    if (value === 'sift') siftIds.add(id);
  }
  const md5ById = new Map<string, string>();
  for await (const line of lines(md5s)) {
    const [id, md5] = line.split('\t');
    if (wanted.has(md5)) md5ById.set(id, md5);
  }
  for await (const row of dumpRows(predictions)) {
    const firstTab = row.indexOf(TAB);
    const secondTab = row.indexOf(TAB, firstTab + 1);
    const md5 = md5ById.get(row.toString('latin1', 0, firstTab));
    if (md5 && siftIds.has(row.toString('latin1', firstTab + 1, secondTab))) {
      sink(predictions, md5, unescaped(row.subarray(secondTab + 1)));
    }
  }
}

/** A newline after an odd number of backslashes is part of a blob, and does not end the row. */
async function* dumpRows(source: Source): AsyncGenerator<Buffer> {
  let unfinished: Buffer = Buffer.alloc(0);
  for await (const chunk of wholeLineChunks(source)) {
    const bytes = unfinished.length > 0 ? Buffer.concat([unfinished, chunk]) : chunk;
    let start = 0;
    for (
      let end = bytes.indexOf(NEWLINE, unfinished.length);
      end >= 0;
      end = bytes.indexOf(NEWLINE, end + 1)
    ) {
      let backslashes = 0;
      while (bytes[end - 1 - backslashes] === BACKSLASH) backslashes++;
      if (backslashes % 2 === 1) continue;
      yield bytes.subarray(start, end);
      start = end + 1;
    }
    unfinished = bytes.subarray(start);
  }
}

function unescaped(field: Buffer): Buffer {
  const bytes = Buffer.allocUnsafe(field.length);
  let length = 0;
  for (let at = 0; at < field.length; at++) {
    bytes[length++] = field[at] === BACKSLASH ? (ESCAPED_BYTES.get(field[++at]) ?? field[at]) : field[at];
  }
  return bytes.subarray(0, length);
}

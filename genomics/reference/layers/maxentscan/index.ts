import { posix } from 'node:path';
import { buffer, text } from 'node:stream/consumers';
import { extract } from 'tar-stream';
import { Problem } from '../../../../common/problem.js';
import { JsonFile } from '../../json-file.js';
import type { BuildContext, Layer, Source, SourceReport } from '../../layer.js';
import { download } from './download.js';
import { ACCEPTOR_WORDS, DONOR_WORD_LENGTH, type MotifTables, wordIndex } from './motifs.js';
import { SplicePredictor } from './predictor.js';

const TABLES = new JsonFile<MotifTables>('tables.json');
const TABLE_NAME = /^(me2x5|splice5sequences|me2x3acc[1-9])$/;

/** The tables that a source holds, by name: the authors' archive, or one file out of it. */
async function tablesIn(source: Source): Promise<Map<string, string>> {
  if (!/\.(tar(\.gz)?|tgz)$/.test(source.name)) return new Map([[source.name, await text(source.stream())]]);
  const tables = new Map<string, string>();
  const archive = extract();
  archive.end(await buffer(source.stream()));
  for await (const entry of archive) {
    const name = posix.basename(entry.header.name);
    if (TABLE_NAME.test(name)) tables.set(name, await text(entry));
    else entry.resume();
  }
  return tables;
}

function refuse(name: string, expected: string): never {
  throw new Problem(
    'invalid_reference_source',
    `The maxentscan layer needs the table ${name}, with ${expected}. List fordownload.tar.gz, or all eleven of its tables.`,
  );
}

function motifTables(files: Map<string, string>): MotifTables {
  const linesOf = (name: string) => files.get(name)?.trim().split(/\s+/) ?? [];
  const bitsOf = (name: string, wordLength: number): number[] => {
    const bits = linesOf(name).map((line) => Number(Math.log2(Number(line)).toFixed(4)));
    const isWhole = bits.length === 4 ** wordLength && bits.every(Number.isFinite);
    return isWhole ? bits : refuse(name, `${4 ** wordLength} positive numbers`);
  };
  const bits = bitsOf('me2x5', DONOR_WORD_LENGTH);
  const words = linesOf('splice5sequences').filter((word) => /^[ACGT]{7}$/.test(word));
  if (new Set(words).size !== bits.length) refuse('splice5sequences', 'every word of seven bases');
  const donor = new Array<number>(bits.length);
  words.forEach((word, line) => (donor[wordIndex(word)] = bits[line]));
  return { donor, acceptor: ACCEPTOR_WORDS.map(([, length], at) => bitsOf(`me2x3acc${at + 1}`, length)) };
}

async function build({ sources, directory }: BuildContext): Promise<SourceReport[]> {
  const files = new Map<string, string>();
  const reports: SourceReport[] = [];
  for (const source of sources) {
    const tables = await tablesIn(source);
    for (const [name, content] of tables) if (!files.has(name)) files.set(name, content);
    reports.push({ release: 'Yeo and Burge 2004', records: tables.size });
  }
  await TABLES.write(directory, motifTables(files));
  return reports;
}

/** MaxEntScan's models of splice sites. Scores are computed from the genome, so any change can have one. */
export const maxentscanLayer: Layer<SplicePredictor> = {
  name: 'maxentscan',
  version: 1,
  download,
  build,
  open: ({ directory, genome }) =>
    new SplicePredictor(
      genome,
      TABLES.lazily(directory, (tables) => tables),
    ),
};

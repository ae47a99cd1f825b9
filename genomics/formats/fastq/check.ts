import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { Problem } from '../../../common/problem.js';
import type { WorkOptions } from '../../../common/work.js';
import { decompressed } from '../text/decompress.js';
import { wholeLineChunks } from '../text/lines.js';
import { FastqScanner, type RecordMark } from './scanner.js';

export interface FastqFile {
  path: string;
  /** What errors call it. */
  name: string;
}

export interface FastqSummary {
  /** Both mates of a pair count. */
  reads: number;
  bases: number;
  q20Bases: number;
  q30Bases: number;
  /** 64 in files of Illumina's pipelines before 1.8. */
  qualityOffset: 33 | 64;
}

/** Real mates can be alike by chance, as in a run of failed clusters, but not for this long. */
const IDENTICAL_RUN_LIMIT = 1000;

/** Reads one file, or two of mates, to the end. It throws at the first fault, naming the record. */
export async function checkFastq(files: FastqFile[], options: WorkOptions = {}): Promise<FastqSummary> {
  const scanners = files.map(({ name }) => new FastqScanner(name));
  const [first, second] = files.map((file, index) =>
    recordBatches(file, scanners[index], index === 0 ? options : { signal: options.signal }),
  );
  try {
    if (files.length === 2) await compareMates(files, first, second);
    else while (!(await first.next()).done);
  } finally {
    await first.return(null);
    await second?.return(null);
  }
  return summarizeFastq(scanners);
}

type Batches = AsyncGenerator<RecordMark[], null>;

async function* recordBatches(
  file: FastqFile,
  scanner: FastqScanner,
  { signal, onProgress }: WorkOptions,
): Batches {
  const { size } = await stat(file.path);
  const input = createReadStream(file.path, { highWaterMark: 256 * 1024 });
  const chunks = wholeLineChunks({ name: file.name, stream: () => decompressed(input, file.name) });
  try {
    for await (const chunk of chunks) {
      signal?.throwIfAborted();
      const marks = scanner.scan(chunk);
      onProgress?.(input.bytesRead / size);
      if (marks.length > 0) yield marks;
    }
  } catch (error) {
    if (!(error instanceof Problem) || error.code === 'invalid_reads') throw error;
    throw scanner.fault('the file is cut short or corrupt from about here');
  }
  scanner.finish();
  return null;
}

async function compareMates(files: FastqFile[], firsts: Batches, seconds: Batches): Promise<void> {
  let mates: RecordMark[] = [];
  let mateIndex = 0;
  let record = 0;
  let identicalRun = 0;
  const mismatch = (at: number, cause: string): Problem =>
    new Problem(
      'invalid_reads',
      `${files[0].name} and ${files[1].name}, record ${at}: ${cause}. Send the R1 and R2 files of the same run, with lanes joined in the same order.`,
      { line: 4 * at - 3, extensions: { record: at } },
    );
  const sameFile = (): Problem =>
    mismatch(record - identicalRun + 1, 'from here on both files hold the very same reads');

  for await (const batch of firsts) {
    for (const read of batch) {
      record++;
      if (mateIndex === mates.length) {
        mates = (await seconds.next()).value ?? [];
        mateIndex = 0;
        if (mates.length === 0)
          throw mismatch(record, `"${read.name}" has no mate, as the second file has ended`);
      }
      const mate = mates[mateIndex++];
      if (pairName(read.name) !== pairName(mate.name)) {
        throw mismatch(record, `the mates are out of step, "${read.name}" against "${mate.name}"`);
      }
      identicalRun = read.fingerprint === mate.fingerprint ? identicalRun + 1 : 0;
      if (identicalRun === IDENTICAL_RUN_LIMIT) throw sameFile();
    }
  }
  const surplus = mates[mateIndex] ?? (await seconds.next()).value?.[0];
  if (surplus) throw mismatch(record + 1, `"${surplus.name}" has no mate, as the first file has ended`);
  if (identicalRun === record) throw sameFile();
}

/** Aligners drop a final `/1` or `/2`, and nothing else. */
function pairName(name: string): string {
  return name.at(-2) === '/' && /\d$/.test(name) ? name.slice(0, -2) : name;
}

export function summarizeFastq(scanners: FastqScanner[]): FastqSummary {
  const total = (value: (scanner: FastqScanner) => number): number =>
    scanners.reduce((sum, scanner) => sum + value(scanner), 0);
  const basesFrom = (byte: number): number =>
    total(({ qualityCounts }) => qualityCounts.subarray(byte).reduce((sum, count) => sum + count, 0));
  const bases = total((scanner) => scanner.bases);
  // Offset 64 spans "@" to "j". Offset 33 has lower qualities, or stays below "`", or (HiFi) reaches "~".
  const qualityOffset = basesFrom(64) === bases && basesFrom(96) > 0 && basesFrom(107) === 0 ? 64 : 33;
  return {
    reads: total((scanner) => scanner.records),
    bases,
    q20Bases: basesFrom(qualityOffset + 20),
    q30Bases: basesFrom(qualityOffset + 30),
    qualityOffset,
  };
}

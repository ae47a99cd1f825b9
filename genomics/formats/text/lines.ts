import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import { Problem } from '../../../common/problem.js';
import { decodeText } from '../../../common/text.js';
import { decompressed } from './decompress.js';
import { unzipped } from './zip.js';

/** Anything that can be read as bytes, any number of times. */
export interface TextSource {
  readonly name: string;
  stream(): AsyncIterable<Buffer>;
}

const NEWLINE = 10;
export const MAX_LINE_BYTES = 64 * 2 ** 20;

/** A local file, plain, gzipped or zipped. */
export function textFile(path: string): TextSource {
  const name = basename(path);
  return {
    name,
    stream: () =>
      decompressed(
        unzipped(createReadStream(path), name, async () => path),
        name,
      ),
  };
}

/** The bytes in pieces that each end with a newline. One is added where the source lacks the last. */
export async function* wholeLineChunks(source: TextSource): AsyncGenerator<Buffer> {
  let unfinished: Buffer[] = [];
  let unfinishedBytes = 0;
  for await (const chunk of source.stream()) {
    const end = chunk.lastIndexOf(NEWLINE) + 1;
    if (end > 0) {
      yield unfinishedBytes === 0
        ? chunk.subarray(0, end)
        : Buffer.concat([...unfinished, chunk.subarray(0, end)]);
      unfinished = [];
      unfinishedBytes = 0;
    }
    unfinished.push(chunk.subarray(end));
    unfinishedBytes += chunk.length - end;
    if (unfinishedBytes > MAX_LINE_BYTES) throw lineTooLong(source);
  }
  if (unfinishedBytes > 0) yield Buffer.concat([...unfinished, Buffer.of(NEWLINE)]);
}

export function lineTooLong({ name }: TextSource): Problem {
  return new Problem('invalid_reference_source', `${name} has a line of over 64 MB. Is it a text file?`);
}

/** Lines without their endings or a byte-order mark, many at a time. */
export async function* lineBatches(source: TextSource): AsyncGenerator<string[]> {
  for await (const chunk of wholeLineChunks(source)) {
    const text = decodeText(chunk);
    const batch = text.split(text.includes('\r') ? /\r?\n/ : '\n');
    batch.pop();
    yield batch;
  }
}

export async function* lines(source: TextSource): AsyncGenerator<string> {
  for await (const batch of lineBatches(source)) for (const line of batch) yield line;
}

/** The first lines, to tell one layout from another. */
export async function firstLines(source: TextSource, count: number): Promise<string[]> {
  const found: string[] = [];
  for await (const line of lines(source)) if (found.push(line) >= count) break;
  return found;
}

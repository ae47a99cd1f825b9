import { Problem } from '../../../common/problem.js';
import { decodeText, textDecoder } from '../../../common/text.js';
import { notAVariantFile, sniff, SNIFF_BYTES } from '../sniff.js';

const UTF8_MARK = Buffer.from('\ufeff');
const HIGH_BYTE = /[\x80-\xff]/;

export interface Peeked {
  head: Buffer;
  /** Everything, the head included. */
  all: AsyncGenerator<Buffer>;
}

/** Reads at least `length` bytes ahead, where there are so many. */
export async function peek(input: AsyncIterable<Buffer>, length: number): Promise<Peeked> {
  const iterator = input[Symbol.asyncIterator]();
  const chunks: Buffer[] = [];
  for (let read = 0; read < length; read += chunks.at(-1)!.length) {
    const next = await iterator.next();
    if (next.done) break;
    chunks.push(next.value);
  }
  const head = Buffer.concat(chunks);
  async function* all(): AsyncGenerator<Buffer> {
    try {
      yield head;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return { head, all: all() };
}

/** The file without its byte-order mark, and with UTF-16 turned into UTF-8. Other bytes stay for `decodeCell`. */
export async function* narrowBytes(input: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const { head, all } = await peek(input, SNIFF_BYTES);
  const sniffed = sniff(head);
  if (sniffed.kind === 'empty') throw noHeader();
  if (!('encoding' in sniffed)) throw notAVariantFile(sniffed);
  if (sniffed.encoding === 'utf-16') {
    const decode = textDecoder(sniffed.encoding);
    for await (const chunk of all) yield Buffer.from(decode(chunk));
    return;
  }
  for await (const chunk of all) {
    yield chunk === head && head.subarray(0, 3).equals(UTF8_MARK) ? head.subarray(3) : chunk;
  }
}

/** Takes a cell read as Latin-1. Judged cell by cell, since the first accent may come anywhere in a file. */
export function decodeCell(cell: string): string {
  return (HIGH_BYTE.test(cell) ? decodeText(Buffer.from(cell, 'latin1')) : cell).trim();
}

export function noHeader(): Problem {
  return new Problem(
    'invalid_file',
    'The file has no header row and no data. Check that the export finished.',
  );
}

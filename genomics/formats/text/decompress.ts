import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { messageOf, Problem } from '../../../common/problem.js';

const OUTPUT_CHUNK_BYTES = 256 * 1024;

/** The bytes as they are, or inflated where they begin like gzip. */
export async function* decompressed(input: AsyncIterable<Buffer>, name: string): AsyncGenerator<Buffer> {
  const iterator = input[Symbol.asyncIterator]();
  try {
    let head: Buffer = Buffer.alloc(0);
    while (head.length < 2) {
      const next = await iterator.next();
      if (next.done) break;
      head = Buffer.concat([head, next.value]);
    }
    const whole = (async function* () {
      yield head;
      yield* { [Symbol.asyncIterator]: () => iterator };
    })();
    if (head[0] !== 0x1f || head[1] !== 0x8b) yield* whole;
    else yield* pipeline(Readable.from(whole), createGunzip({ chunkSize: OUTPUT_CHUNK_BYTES }), () => {});
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).code?.startsWith?.('Z_')) throw error;
    throw new Problem('invalid_reference_source', `${name} is cut short or corrupt (${messageOf(error)}). Fetch it again.`);
  } finally {
    await iterator.return?.();
  }
}

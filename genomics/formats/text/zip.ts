import { crc32 } from 'node:zlib';
import { messageOf } from '../../../common/problem.js';
import { damagedFile, peek } from './decompress.js';

const SIGNATURE = 'PK\x03\x04';
/** Folders, and what macOS adds to an archive. */
const NO_DATA = /\/$|^__MACOSX\/|(^|\/)\.DS_Store$/;

/** The bytes as they are or, of a zip archive, its first file. An archive lists its files at its end, so it needs a path. */
export async function* unzipped(
  input: AsyncIterable<Buffer>,
  name: string,
  localPath: () => Promise<string>,
): AsyncGenerator<Buffer> {
  const chunks = input[Symbol.asyncIterator]();
  const { head, whole } = await peek({ [Symbol.asyncIterator]: () => chunks }, SIGNATURE.length);
  if (head.toString('latin1', 0, SIGNATURE.length) !== SIGNATURE) return yield* whole;
  await chunks.return?.();
  const path = await localPath();
  try {
    yield* firstFile(path);
  } catch (error) {
    throw damagedFile(name, messageOf(error));
  }
}

async function* firstFile(path: string): AsyncGenerator<Buffer> {
  const { openPromise } = await import('yauzl');
  const archive = await openPromise(path);
  for await (const entry of archive.eachEntry()) {
    if (NO_DATA.test(entry.fileName)) continue;
    let checksum = 0;
    for await (const chunk of await archive.openReadStreamPromise(entry)) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
    if (checksum === entry.crc32) return;
    throw new Error(`${entry.fileName} differs from its checksum`);
  }
  throw new Error('the archive holds no file');
}

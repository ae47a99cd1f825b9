import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import sqlite from 'node-sqlite3-wasm';
import { expect, it } from 'vitest';
import { temporaryDirectory } from '../support/temporary.js';
import { PLUS, toyAnnotator } from './toy.js';

const MD5 = createHash('md5').update('MKQQQWPEEY').digest('hex');

/** Scores only Pro7Ser. It is stored uncompressed, so that the bytes which a dump must escape are in it. */
function matrix(value) {
  const cells = Buffer.alloc(10 * 20 * 2, 0xff);
  cells.writeUInt16LE(value, 2 * (6 * 20 + 'ACDEFGHIKLMNPQRSTVWY'.indexOf('S')));
  cells.write('\\\n\t\\');
  return gzipSync(Buffer.concat([Buffer.from('VEP'), cells]), { level: 0 });
}
const SIFT = matrix((3 << 14) | 10);
const POLYPHEN = matrix(999);

async function expectSift(sift) {
  const { annotate } = await toyAnnotator({ P: PLUS }, [{ id: 't', exons: [[1, 53]], cds: [11, 43] }], {
    sift,
  });
  expect(annotate('P 29 C T').sift).toEqual({
    prediction: 'deleterious_low_confidence',
    score: 0.01,
    source: 'ensembl',
  });
  expect(annotate('P 29 C A').sift).toBeNull();
}

it('reads Ensembl’s SQLite file', async () => {
  const path = join(temporaryDirectory(), 'predictions.db');
  const database = new sqlite.Database(path);
  database.run('CREATE TABLE predictions(md5, analysis, matrix)');
  database.run('INSERT INTO predictions VALUES (?, ?, ?)', [MD5, 'polyphen_humvar', POLYPHEN]);
  database.run('INSERT INTO predictions VALUES (?, ?, ?)', [MD5, 'sift', SIFT]);
  database.close();
  await expectSift({ path });
});

it('reads Ensembl’s MySQL dump', async () => {
  const escaped = (blob) =>
    blob
      .toString('latin1')
      .replace(/[\\\n\t]/g, '\\$&')
      .replaceAll('\0', '\\0');
  const rows = Buffer.from(`5\t268\t${escaped(POLYPHEN)}\n5\t267\t${escaped(SIFT)}\n`, 'latin1');
  await expectSift([
    { name: 'protein_function_predictions.txt.gz', text: gzipSync(rows) },
    { name: 'translation_md5.txt', text: `4\t${'0'.repeat(32)}\n5\t${MD5}\n` },
    { name: 'attrib.txt', text: '267\t476\tsift\n268\t476\tpolyphen_humvar\n' },
  ]);
});

it('says what is wrong with any other source', async () => {
  await expect(expectSift('some text\n'.repeat(200))).rejects.toThrow(/not Ensembl's SQLite file/);
  await expect(expectSift({ name: 'attrib.txt', text: '' })).rejects.toThrow(/needs all of/);
});

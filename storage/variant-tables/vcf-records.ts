import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { TabixIndexedFile } from '@gmod/tabix';
import { blockSize } from '../../genomics/formats/bgzf/block.js';
import { textFile, wholeLineChunks } from '../../genomics/formats/text/lines.js';
import { HASH, NEWLINE } from '../../genomics/formats/vcf/bytes.js';
import { VcfHeader } from '../../genomics/formats/vcf/header.js';
import { VcfRecord } from '../../genomics/formats/vcf/record.js';
import type { BlobStore } from '../blobs/blob-store.js';
import { checkedPath, damagedBlob } from '../blobs/checked.js';
import { type Job, type JobFile, mainFile } from '../jobs/job.js';
import type { Statement } from './statement.js';
import type { StoredRow } from './stored-row.js';

const LARGEST_BLOCK = 1 << 16;

/** A stretch of the VCF that starts at a block. The reader asks for up to a block too much, which goes unchecked. */
async function readBlocks(blobs: BlobStore, vcf: JobFile, length: number, start: number): Promise<Buffer> {
  const end = Math.min(start + length, vcf.bytes);
  const stream = await blobs.read(vcf.blobKey, { start, end: end - 1 }).catch(async (error) => {
    throw (await blobs.exists(vcf.blobKey)) ? error : damagedBlob(vcf, 'is missing');
  });
  const bytes = await buffer(stream);
  try {
    for (let at = 0; at <= length - LARGEST_BLOCK && start + at < end;) {
      const size = blockSize(bytes, at);
      if (size === null) throw new Error('No block starts here.');
      gunzipSync(bytes.subarray(at, (at += size)));
    }
  } catch {
    throw damagedBlob(vcf);
  }
  return bytes;
}

/** The records of the job's VCF that have the row's allele in its place, by ranged reads. Nearly always there is one. */
export async function recordsLike(
  blobs: BlobStore,
  job: Job,
  { chrom, pos, ref, alt, alt_index }: StoredRow,
): Promise<VcfRecord[]> {
  if (chrom === null || pos === null) return [];
  const [vcf, index] = [
    mainFile(job, 'vcf')!,
    job.files.find(({ kind, sample }) => kind === 'index' && sample === null)!,
  ];
  const indexPath = await checkedPath(blobs, index);
  const file = new TabixIndexedFile({
    // Only `read` is ever called.
    filehandle: { read: (length: number, start: number) => readBlocks(blobs, vcf, length, start) } as never,
    ...(indexPath.endsWith('.csi') ? { csiPath: indexPath } : { tbiPath: indexPath }),
  });
  const header = VcfHeader.parse(await file.getHeader());
  const alike: VcfRecord[] = [];
  await file.getLines(chrom, Math.max(pos - 1, 0), pos + 1, (line) => {
    const record = VcfRecord.fromLine(line, header);
    if (record.pos === pos && record.ref === ref && record.alts[alt_index] === alt) alike.push(record);
  });
  return alike;
}

/** Which of the records like it the row came from, counted from 0. */
export async function placeAmongAlike(statement: Statement, row: StoredRow): Promise<number> {
  const [{ earlier }] = await statement.all<{ earlier: number }>(`
    SELECT count(*) AS earlier FROM ${statement.source}
    WHERE chrom = ${statement.text(row.chrom!)} AND pos = ${row.pos} AND ref = ${statement.text(row.ref!)}
      AND alt = ${statement.text(row.alt!)} AND alt_index = ${row.alt_index} AND row_id < ${row.row_id}`);
  return earlier;
}

/** The header and the wanted records, byte for byte. `isWanted` is asked by a record's place, from 0. */
export async function* selectedRecords(
  path: string,
  isWanted: (record: number) => boolean,
): AsyncGenerator<Buffer> {
  let record = 0;
  let inHeader = true;
  for await (const chunk of wholeLineChunks(textFile(path))) {
    const kept: Buffer[] = [];
    for (let start = 0, end = 0; start < chunk.length; start = end) {
      end = chunk.indexOf(NEWLINE, start) + 1;
      inHeader &&= chunk[start] === HASH;
      if (inHeader || isWanted(record++)) kept.push(chunk.subarray(start, end));
    }
    yield Buffer.concat(kept);
  }
}

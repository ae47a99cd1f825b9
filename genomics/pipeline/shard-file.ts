import { closeSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { Problem } from '../../common/problem.js';

/** The input's header, which every shard needs. */
export const HEADER_FILE = 'header.vcf';

/** A shard's share of the variant table. */
export const tablePartFile = (index: number): string => `table-${index}.parquet`;

/** Of the shard files and of the summaries of their parts. */
export const SHARD_FORMAT = 1;

/** Which stretch of the payload's text is the shard's own. BGZF blocks are copied whole, so there is more. */
export interface ShardLayout {
  gzipped: boolean;
  start: number;
  end: number;
}

/** A shard file is one line of JSON, then the payload. */
export function writeShardFile(path: string, layout: ShardLayout, payload: Buffer[]): void {
  const file = openSync(path, 'w');
  try {
    writeFileSync(file, `${JSON.stringify({ format: SHARD_FORMAT, ...layout })}\n`);
    for (const piece of payload) writeFileSync(file, piece);
  } finally {
    closeSync(file);
  }
}

/** The shard's lines. They may end with carriage returns or be blank, and the last may lack its newline. */
export function readShardFile(path: string): Buffer {
  const bytes = readFileSync(path);
  const payloadStart = bytes.indexOf('\n') + 1;
  const { gzipped, start, end } = parseVersioned<ShardLayout>(bytes.toString('utf8', 0, payloadStart));
  const payload = bytes.subarray(payloadStart);
  const text = gzipped ? gunzipSync(payload, { chunkSize: end + 2 ** 19 }) : payload;
  if (text.length < end) throw new Error(`The shard file ${path} is incomplete.`);
  return text.subarray(start, end);
}

export function parseVersioned<Content>(json: string): Content {
  const { format, ...content } = JSON.parse(json);
  if (format === SHARD_FORMAT) return content;
  throw new Problem(
    'invalid_configuration',
    `A shard has format ${format}, and this worker reads format ${SHARD_FORMAT}. Run one version of Varloom on all workers, then retry the job.`,
  );
}
